{#- A summary's cells take the place of rows. -#}
{% macro _summary_rows(plan, summary) %}
-- The summary.
_enc_summary as {{ plan.traits.inline_hint }}(
    {{ dbt_encoders._read_stored(plan, dbt_encoders._summary_layout(plan.traits), summary) }}
),
{{ dbt_encoders._as_of(plan) }}
{{ dbt_encoders._period_times(plan) if plan.as_of is not none }}
-- Its cells, which take the place of rows.
_enc_rows as {{ plan.traits.inline_hint }}(
    select
        _enc_summary.*,
        partition_key as _enc_part,
        key_id as _enc_key,
        level_key as _enc_level,
        {{ dbt_encoders._listed(dbt_encoders._as_of_columns(plan)) }}
    from _enc_summary
    {% if plan.as_of is not none %}
    inner join _enc_period_times
        on _enc_summary.period = _enc_period_times._enc_period
    where _enc_is_kept
    {% endif %}
),
{% endmacro %}

{#- _enc_period_times: where each period lies against `as_of`. A period notes its rows' first and last time. Where the
    spec has no time, or the period is older than such notes, its cells' times or else its own value stand for them. -#}
{% macro _period_times(plan) %}
    {% set traits, time = plan.traits, plan.cut.time.columns[0] if plan.cut else none %}
    {% set timed = [] %}
    {% for slot in plan.slots if slot.timing and slot.timing.time.name == (plan.cut.time.name if plan.cut)
        and not slot.timing.known_may_be_null %}
        {% do timed.append('case when key_id = 0 and target_id = {} then known_time - {} end'.format(
            slot.tally_id, dbt_encoders._float(slot.timing.delay))) %}
    {% endfor %}
    {% set is_timed = not plan.outputs | rejectattr('recipe.time') | list %}
    {% set now = plan.cut.now if plan.cut else '_enc_now' %}
-- Each period's first and last time, and the family of each column of times.
_enc_period_ranges as (
    select
        period as _enc_period,
        {% for name, aggregate in [['first', 'min'], ['last', 'max']] %}
        coalesce(
            {% if time %}
            max(case when row_kind = 'range' and encoding = {{ dbt_encoders._literal(time.id, traits) }}
                then target_{{ aggregate }} end),
            {% endif %}
            {% for sql in timed[:1] %}
            {{ aggregate }}({{ sql }}),
            {% endfor %}
            {% if not is_timed %}
            max(case when ({{ dbt_encoders._time_unit('period') | indent(12) }}) = _enc_now_unit
                then {{ dbt_encoders._time_value('period') | indent(12) }} end),
            {% endif %}
            cast(null as {{ traits.float }}), null
        ) as _enc_{{ name }},
        {% endfor %}
        {% for column in plan.nows.values() | map(attribute='dated') | sum(start=[]) | unique(attribute='family') %}
        max(case when row_kind = 'column' and encoding = {{ dbt_encoders._literal(column.id, traits) }}
            then signature end) as {{ column.family }}_held,
        {% endfor %}
    from _enc_summary
    cross join _enc_as_of
    where {{ dbt_encoders._broad_filter('coalesce(key_id, 0) = 0') }}
    group by 1
),
-- Where each period lies against as_of.
_enc_period_times as (
    select
        _enc_period,
        {{ dbt_encoders._listed(dbt_encoders._as_of_columns(plan)) }}
        {{ 'true' if is_timed and not time else 'coalesce(_enc_first < {}, true)'.format(now) }} as _enc_is_kept,
        case when _enc_first < {{ now }} and _enc_last >= {{ now }} then 1 else 0 end as _enc_lies_across,
        case when _enc_first is null then 1 else 0 end as _enc_is_timeless,
    from (
        select
            *,
            {{ dbt_encoders._rounded_nows(plan) | trim | indent(4) }}
        from _enc_period_ranges
        cross join _enc_as_of
    ) as periods
),
{% endmacro %}

{#- What `_facts` would find in the rows. Any row at all makes the count positive, so that a summary which has lost its
    totals is checked too. -#}
{% macro _summary_facts(plan) %}
-- Checks: the types of the columns over all periods, and the classes that occur.
_enc_facts as (
    select
        case when count(*) > 0 then coalesce(sum(counted_rows), 1) else 0 end as _enc_count,
        {% if plan.as_of is not none %}
        coalesce(sum(case when _enc_is_kept then counted_rows end), 0) as _enc_kept,
        max(case when _enc_lies_across = 1 then cast(period as {{ plan.traits.text }}) end) as _enc_period_across,
        max(_enc_is_timeless) as _enc_is_timeless,
        {% endif %}
        {% for input in plan.inputs.values() if input.kind == 'bits' %}
            {% set of_column = 'encoding = ' ~ dbt_encoders._literal(input.columns[0].id, plan.traits) %}
            {% set bits = "case when row_kind = 'precision' and {} then signature end".format(of_column) %}
        min({{ bits }}) as {{ input.name }}_noted,
        case when count({{ bits }}) >= count(case when row_kind = 'column' and {{ of_column }} then 1 end)
            then min({{ bits }}) end as {{ input.name }},
        {% endfor %}
        min(case when row_kind = 'engine' then signature end) as _enc_first_engine,
        max(case when row_kind = 'engine' then signature end) as _enc_engine,
        {% for column in plan.typed %}
            {% set family %}case when row_kind = 'column'
                and encoding = {{ dbt_encoders._literal(column.id, plan.traits) }} then signature end{% endset %}
        max({{ family }}) as {{ column.family }},
        min({{ family }}) as {{ column.family }}_other,
        {% endfor %}
        {% for column in dbt_encoders._spelled_columns(plan) %}
            {% set spelling %}case when row_kind = 'column'
                and encoding = {{ dbt_encoders._literal(column.id, plan.traits) }} then level_key end{% endset %}
        max({{ spelling }}) as {{ dbt_encoders._spelling_name(column) }},
        min({{ spelling }}) as {{ dbt_encoders._spelling_name(column) }}_other,
        {% endfor %}
        {% for input in plan.inputs.values() if input.kind == 'class' %}
        max(case when target_id = {{ input.tally_id }} and target_max = 1 then 1 else 0 end)
            as {{ input.name }}_matches,
        {% endfor %}
    from _enc_summary
    {% if plan.as_of is not none %}
    left join _enc_period_times
        on _enc_summary.period = _enc_period_times._enc_period
    {% endif %}
    where {{ dbt_encoders._broad_filter('coalesce(key_id, 0) = 0') }}
),
{% endmacro %}

{#- The methods over time cut a period by its cells' times. No other can, nor can `unseen`. -#}
{% macro _period_checks(plan) %}
    {% set checks, untimed = [], plan.outputs | rejectattr('recipe.time') | list %}
    {% if plan.as_of is not none and (untimed or plan.outputs | rejectattr('recipe.unseen', 'none') | list) %}
        {% do checks.append(dbt_encoders._check(plan.traits, '_enc_period_across is not null',
            'as_of lies inside a period of the summary, whose rows cannot be told apart. Choose an as_of between two '
            ~ 'periods, or use fit on the rows. The period is ', [], ['_enc_period_across'])) %}
    {% endif %}
    {% if plan.as_of is not none and untimed %}
        {% do checks.append(dbt_encoders._check(plan.traits, '_enc_is_timeless = 1',
            'the summary does not tell which periods come before as_of. Set `time` in the spec, '
            'and rebuild it with --full-refresh')) %}
    {% endif %}
    {% for column in plan.columns.values() if 'bits' in column and dbt_encoders._depends_on_precision(column.rule) %}
        {% do checks.append(dbt_encoders._check(plan.traits, "{0} is null and {0}_noted = '32'".format(column.bits),
            'periods of the summary from before 0.2.0 compared the edges of {} in another precision than later ones. '
            ~ 'Rebuild it with --full-refresh', [column.name])) %}
    {% endfor %}
    {% for column in dbt_encoders._spelled_columns(plan) %}
        {% do checks.append(dbt_encoders._check(plan.traits,
            "{} like '%float%' and (_enc_engine <> {} or _enc_first_engine <> _enc_engine)".format(
                dbt_encoders._spelling_name(column), dbt_encoders._engine_name(plan.traits)),
            'the levels of {} are floats, and another engine wrote them in the summary. Rebuild it here',
                [column.name])) %}
    {% endfor %}
    {{ return(checks + dbt_encoders._kept_checks(plan)) }}
{% endmacro %}

{% macro _summary_checks(plan) %}
    {% set checks = [dbt_encoders._stored_check()] %}
    {% set spelled = dbt_encoders._spelled_columns(plan) %}
    {% for column in plan.typed %}
        {#- On DuckDB, periods of format 1 gave an array of decimals or timestamps the family of its elements. -#}
        {% set is_old_array = "\nand not ({0}_other = 'array'\n    and coalesce({1}, '') like "
            "replace({0}, 'number', 'decimal') || '%]')".format(
            column.family, dbt_encoders._spelling_name(column)) if column in spelled else '' %}
        {% do checks.append(dbt_encoders._check(plan.traits,
            dbt_encoders._families_differ(column.family, column.family ~ '_other') ~ is_old_array,
            'the summary table was learned from another family of type for the column {} in some periods. '
            'Cast it as before, or rebuild with --full-refresh. It holds ',
            [column.name], [column.family, "' and '", column.family ~ '_other'])) %}
    {% endfor %}
    {% for column in spelled %}
        {% set name = dbt_encoders._spelling_name(column) %}
        {% do checks.append(dbt_encoders._spelling_check(plan.traits, column,
            [['Some periods of the summary have', name], ['others', name ~ '_other']],
            'Summarize those periods again with the earlier type and settings, or rebuild with --full-refresh')) %}
    {% endfor %}
{{ dbt_encoders._stored_checks(plan, {
    'name': '_enc_summary', 'kind': 'summary', 'remedy': 'Rebuild it with --full-refresh',
    'doubled': 'a period was appended again. Replace periods, by microbatch or delete+insert on period',
    'periods': ['period'], 'sections': ['key_id', 'target_id'], 'facts': {},
    'uncounted': "train_rows is null or (counted_rows is null and row_kind = 'cell')",
}, dbt_encoders._summary_signature) }}
{{ dbt_encoders._checks(plan, checks + dbt_encoders._level_checks(plan) + dbt_encoders._time_checks(plan)
    + dbt_encoders._match_checks(plan) + dbt_encoders._period_checks(plan), ['_enc_stored_checks']) }}
{% endmacro %}
