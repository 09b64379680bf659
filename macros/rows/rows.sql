{#- Each input under one name, the tables of `events` with their helper columns and checks, and then the rows with
    theirs, in `_enc_rows`. -#}
{% macro _rows(plan, relation, events=none) %}
    {#- A result that is read from the input itself must find the folds that the rows had. -#}
    {% set is_held = plan.inputs.values() | selectattr('kind', 'eq', 'fold') | list and 'attaches' in plan.verb
        and not plan.keeps_columns %}
    {% if plan.recalled %}
{{ dbt_encoders._recalled_source(plan, relation) }}
    {% else %}
-- The input, under one name.
{{ plan.source }} as {{ plan.traits.store_hint if is_held else plan.traits.inline_hint }}(
    select * from {{ relation }}
),
    {% endif %}
    {% for name, table in plan.events.items() %}
-- The events {{ dbt_encoders._label(name) }}, under one name.
{{ table.source }} as {{ plan.traits.inline_hint }}(
    select * from {{ events[name] }}
),
    {% endfor %}
    {% for column in plan.dated %}
-- The type of any one value of {{ column.label }}, which tells a date from a timestamp.
_enc_any_{{ column.label }} as (
    select {{ dbt_encoders._family('_enc_value') | indent(4) }} as _enc_family
    from (
        select (
            select {{ column.sql }} from {{ column.source_name }}
            where {{ column.sql }} is not null
            limit 1
        ) as _enc_value
    ) as any_one
),
    {% endfor %}
{{ dbt_encoders._as_of(plan) }}
    {% for table in plan.events.values() %}
{{ dbt_encoders._with_helpers(dbt_encoders._events_plan(plan, table)) }}
    {% endfor %}
    {% for latest in plan.latest.values() %}
{{ dbt_encoders._latest_values(plan, latest) }}
    {% endfor %}
{{ dbt_encoders._with_helpers(plan) }}
{{ dbt_encoders._event_checks(plan) }}
{% endmacro %}

{#- The rows that are checked: all of them, where `as_of` lets only some teach. -#}
{% macro _all_rows(plan) %}
    {{ return(plan.rows ~ ('_uncut' if dbt_encoders._is_kept(plan) else '')) }}
{% endmacro %}

{% macro _with_helpers(plan) %}
    {% set traits, helpers, source = plan.traits, dbt_encoders._helper_columns(plan), plan.source %}
    {% set folds = plan.inputs.values() | selectattr('kind', 'eq', 'fold') | map(attribute='name') | list %}
    {% set held = (folds if plan.materializes == 'folds' else []) + dbt_encoders._columns_before_bins(plan) %}
    {% set prepared = plan.rows ~ '_prepared' %}
    {% if held %}
-- What is worked out once for each row: {{ 'its fold' if plan.materializes == 'folds'
    else 'what levels are derived from' }}.
{{ prepared }} as {{ traits.store_hint if plan.materializes == 'folds' else traits.inline_hint }}(
    select
        {{ source }}.*,
        {% for name in held %}
        {{ helpers[name] | indent(8) }} as {{ name }},
        {% endfor %}
    from {{ source }}
    {{ 'cross join _enc_precision' if dbt_encoders._reads_precision(plan) }}
    {{ traits.fence }}
),
{{ dbt_encoders._edges(plan, prepared) }}
    {% endif %}
-- Type handling: levels as text, and targets and times as floats, whatever the types of their columns.
{{ dbt_encoders._all_rows(plan) }} as {{ traits.store_hint if plan.materializes in ['helpers', 'numbered']
    else traits.inline_hint }}(
    select
        {{ source ~ '.*,' if plan.keeps_columns else dbt_encoders._listed(held) }}
        {{ dbt_encoders._listed(plan.latest.values() | map(attribute='name') | list) }}
        {% set repeats = dbt_encoders._repeated_parts(plan) %}
        {% for name, sql in repeats.items() | list | reverse | list
            + dict(helpers, **dbt_encoders._columns_to_check(plan)).items() | list if name not in held %}
            {% set item = namespace(sql=sql) %}
            {% for part, repeated in repeats.items() if part != name %}
                {% set item.sql = item.sql.replace(repeated, part) %}
            {% endfor %}
        {{ item.sql | indent(8) }} as {{ name }},
        {% endfor %}
        {{ 'row_number() over () as _enc_row_number,' if plan.materializes == 'numbered' }}
        {{ dbt_encoders._listed(dbt_encoders._as_of_columns(plan)) }}
    from {{ dbt_encoders._named(prepared if held else source, source) }}
    {{ dbt_encoders._join_edges(plan, source) }}
    {{ dbt_encoders._join_latest(plan) }}
    {{ 'cross join _enc_as_of' if plan.as_of is not none }}
),
    {% if dbt_encoders._is_kept(plan) %}
-- The rows from before as_of.
{{ plan.rows }} as {{ traits.inline_hint }}(
    select * from {{ dbt_encoders._all_rows(plan) }}
    where {{ dbt_encoders._broad_filter(dbt_encoders._is_kept(plan)) }}
),
    {% endif %}
{% endmacro %}

{#- {name: SQL} for what the engine's expressions repeat. -#}
{% macro _repeated_parts(plan) %}
    {% set parts = {} %}
    {% for column in (dbt_encoders._text_columns(plan) if dbt_encoders._repeats('any') else []) %}
        {% for word, sql in dbt_encoders._repeats(column.sql).items() if not dbt_encoders._is_array(plan, column) %}
            {% do parts.update({'_enc_{}_of_{}'.format(word, column.label): sql}) %}
        {% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}

{#- The helper columns that other ones are made from, and those that edges are learned with. -#}
{% macro _columns_before_bins(plan) %}
    {% set names = [plan.edge_weight, '_enc_part', plan.cut.time.name if plan.cut] if plan.learned else [] %}
    {% set found = [] %}
    {% for input in plan.inputs.values() if input.kind in dbt_encoders._derived_from() or input.name in names %}
        {% do found.append(input.name) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{#- The names of all the columns that `_rows` adds. -#}
{% macro _added_columns(plan) %}
    {{ return((plan.inputs.values() | list + plan.latest.values() | list) | map(attribute='name') | list
        + dbt_encoders._recalled_columns(plan)
        + dbt_encoders._repeated_parts(plan) | list + dbt_encoders._columns_to_check(plan) | list
        + (['_enc_row_number'] if plan.materializes == 'numbered' else [])) }}
{% endmacro %}
