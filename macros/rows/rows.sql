{#- The input under one name, and its rows with their helper columns. -#}
{% macro _rows(plan, relation) %}
    {% set traits, helpers = plan.traits, dbt_encoders._helper_columns(plan) %}
    {% set folds = plan.inputs.values() | selectattr('kind', 'eq', 'fold') | map(attribute='name') | list %}
    {% set held = (folds if plan.materializes == 'folds' else []) + dbt_encoders._columns_before_bins(plan) %}
    {% set prepared = plan.rows ~ '_prepared' %}
    {#- A result that is read from the input itself must find the folds that the rows had. -#}
    {% set holds_source = folds and not plan.keeps_columns %}
-- The input, under one name.
{{ plan.source }} as {{ traits.store_hint if holds_source else traits.inline_hint }}(
    select * from {{ relation }}
),
{{ dbt_encoders._as_of(plan) }}
    {% if held %}
-- What is worked out once for each row: {{ 'its fold' if plan.materializes == 'folds' else 'what levels are derived from' }}.
{{ prepared }} as {{ traits.store_hint if plan.materializes == 'folds' else traits.inline_hint }}(
    select
        _enc_source.*,
        {% for name in held %}
        {{ helpers[name] | indent(8) }} as {{ name }},
        {% endfor %}
    from {{ dbt_encoders._named(plan.source, '_enc_source') }}
    {{ traits.fence }}
),
{{ dbt_encoders._edges(plan, prepared) }}
    {% endif %}
-- Type handling: levels as text, and targets and times as floats, whatever the types of their columns.
{{ plan.rows }} as {{ traits.store_hint if plan.materializes in ['helpers', 'numbered'] else traits.inline_hint }}(
    select
        {{ '_enc_source.*,' if plan.keeps_columns else dbt_encoders._listed(held) }}
        {% for name, sql in dict(helpers, **dbt_encoders._columns_to_check(plan)).items() if name not in held %}
        {{ sql | indent(8) }} as {{ name }},
        {% endfor %}
        {{ 'row_number() over () as _enc_row_number,' if plan.materializes == 'numbered' }}
        {{ '_enc_now, _enc_now_unit,' if dbt_encoders._has_as_of(plan) }}
    from {{ dbt_encoders._named(prepared if held else plan.source, '_enc_source') }}
    {{ dbt_encoders._join_edges(plan, '_enc_source') }}
    {{ 'cross join _enc_as_of' if dbt_encoders._has_as_of(plan) }}
),
{% endmacro %}

{#- The helper columns that other ones are made from, and those that edges are learned with. -#}
{% macro _columns_before_bins(plan) %}
    {% set kinds = dbt_encoders._derived_from() + (['part'] if plan.learned else []) %}
    {{ return(plan.inputs.values() | selectattr('kind', 'in', kinds) | map(attribute='name') | list) }}
{% endmacro %}

{#- The names of all the columns that `_rows` adds. -#}
{% macro _added_columns(plan) %}
    {{ return(plan.inputs.values() | map(attribute='name') | list + dbt_encoders._columns_to_check(plan) | list
        + (['_enc_row_number'] if plan.materializes == 'numbered' else [])) }}
{% endmacro %}

{#- Under point_in_time: the events, which ask at no time, and the rows, which are never known. -#}
{% macro _events_and_rows(plan, events, rows) %}
-- The events that are looked back on, and the rows that look back.
{{ plan.learns_from }} as {{ plan.traits.inline_hint }}(
    {% for side in [events, rows] %}
        {% set is_events = loop.first %}
    select
        {% for input in plan.inputs.values() %}
            {% set is_absent = input.kind == 'time' if is_events else not input.asks %}
        {{ 'cast(null as {}) as '.format(plan.traits.text if input.kind == 'counted' else plan.traits.float) if is_absent }}{{ input.name }},
        {% endfor %}
    from {{ side.rows }}
    {{ 'union all' if is_events }}
    {% endfor %}
),
{% endmacro %}
