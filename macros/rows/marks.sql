{#- {family: column} for the columns whose family and spelling are read from a mark. See dialect/marks.sql. -#}
{% macro _marked_columns(plan) %}
    {% set columns = {} %}
    {% for column in (dbt_encoders._spelled_columns(plan) if dbt_encoders._type_mark('any') else [])
        if not dbt_encoders._is_array(plan, column) %}
        {% do columns.update({column.family: dict(column, mark='_enc_mark_' ~ column.label)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{#- The facts of `table`, with the family and the spelling of each of the `marked` columns. -#}
{% macro _facts_from_marks(plan, table, marked) %}
    {% set types = dbt_encoders._marked_types(marked | map(attribute='mark') | list) %}
-- Checks: the same facts, with what each column's mark tells of its type.
{{ plan.facts }} as (
    select
        *,
        {% for column in marked %}
        {{ types.family.format(loop.index0) }} as {{ column.family }},
        {{ types.spelling.format(loop.index0) }} as {{ dbt_encoders._spelling_name(column) }},
        {% endfor %}
    from (
        select
            *,
            {{ types.item | indent(8) }},
        from {{ table }}
    ) as marks
),
{% endmacro %}
