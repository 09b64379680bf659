{#- A summary's cells take the place of rows. -#}
{% macro _summary_rows(plan, summary) %}
-- The summary.
_enc_summary as {{ plan.traits.inline_hint }}(
    {{ dbt_encoders._read_stored(plan, dbt_encoders._summary_layout(plan.traits), summary) }}
),
{{ dbt_encoders._as_of(plan) }}
-- Its cells, which take the place of rows.
_enc_rows as {{ plan.traits.inline_hint }}(
    select
        _enc_summary.*,
        partition_key as _enc_part,
        key_id as _enc_key,
        level_key as _enc_level,
        {{ '_enc_now, _enc_now_unit,' if dbt_encoders._has_as_of(plan) }}
    from _enc_summary
    {{ 'cross join _enc_as_of' if dbt_encoders._has_as_of(plan) }}
),
{% endmacro %}

{#- What `_facts` would find in the rows. Any row at all makes the count positive, so that a summary which has lost its
    totals is checked too. -#}
{% macro _summary_facts(plan) %}
-- Checks: the types of the columns over all periods, and the classes that occur.
_enc_facts as (
    select
        case when count(*) > 0 then coalesce(sum(counted_rows), 1) else 0 end as _enc_count,
        {% for column in plan.typed %}
            {% set family %}case when row_kind = 'column' and encoding = {{ dbt_encoders._literal(column.id, plan.traits) }} then signature end{% endset %}
        max({{ family }}) as {{ column.family }},
        min({{ family }}) as {{ column.family }}_other,
        {% endfor %}
        {% for column in dbt_encoders._spelled_columns(plan) %}
            {% set spelling %}case when row_kind = 'column' and encoding = {{ dbt_encoders._literal(column.id, plan.traits) }} then level_key end{% endset %}
        max({{ spelling }}) as {{ dbt_encoders._spelling_name(column) }},
        min({{ spelling }}) as {{ dbt_encoders._spelling_name(column) }}_other,
        {% endfor %}
        {% for input in plan.inputs.values() if input.kind == 'class' %}
        max(case when target_id = {{ input.tally_id }} and target_max = 1 then 1 else 0 end) as {{ input.name }}_matches,
        {% endfor %}
    from _enc_summary
    where coalesce(key_id, 0) = 0
),
{% endmacro %}

{% macro _summary_checks(plan) %}
    {% set checks = [dbt_encoders._stored_check()] %}
    {% set spelled = dbt_encoders._spelled_columns(plan) %}
    {% for column in plan.typed %}
        {#- On DuckDB, periods of format 1 gave an array of decimals or timestamps the family of its elements. -#}
        {% set is_old_array = "\nand not ({0}_other = 'array'\n    and coalesce({1}, '') like replace({0}, 'number', 'decimal') || '%]')".format(
            column.family, dbt_encoders._spelling_name(column)) if column in spelled else '' %}
        {% do checks.append(dbt_encoders._check(plan.traits, dbt_encoders._families_differ(column.family, column.family ~ '_other') ~ is_old_array,
            'the summary table was learned from another family of type for the column {} in some periods. Cast it as before, or rebuild with --full-refresh. It holds ',
            [column.name], [column.family, "' and '", column.family ~ '_other'])) %}
    {% endfor %}
    {% for column in spelled %}
        {% set name = dbt_encoders._spelling_name(column) %}
        {% do checks.append(dbt_encoders._spelling_check(plan.traits, column, [['Some periods of the summary have', name], ['others', name ~ '_other']],
            'Summarize those periods again with the earlier type and settings, or rebuild with --full-refresh')) %}
    {% endfor %}
{{ dbt_encoders._stored_checks(plan, {
    'name': '_enc_summary', 'kind': 'summary', 'remedy': 'Rebuild it with --full-refresh',
    'doubled': 'a period was appended again. Replace periods, by microbatch or delete+insert on period',
    'periods': ['period'], 'sections': ['key_id', 'target_id'], 'facts': {},
    'uncounted': "train_rows is null or (counted_rows is null and row_kind = 'cell')",
}, dbt_encoders._summary_signature) }}
{{ dbt_encoders._checks(plan, checks + dbt_encoders._level_checks(plan) + dbt_encoders._time_checks(plan) + dbt_encoders._match_checks(plan), ['_enc_stored_checks']) }}
{% endmacro %}
