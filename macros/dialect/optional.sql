{#- A select from `table`, a CTE's name, of its columns `required` and of the `optional` ones, which it may lack.
    Each of those is {name, type, alias}, and is a NULL of that type where it is absent.
    No catalog is read: the name also stands for a NULL, in a place where the engine looks only after the table. -#}
{% macro _optional_columns(table, required, optional) %}
    {{ return(adapter.dispatch('encoders_optional_columns', 'dbt_encoders')(table, required, optional) | trim) }}
{% endmacro %}

{#- A column comes before an earlier item of the same select. -#}
{% macro default__encoders_optional_columns(table, required, optional) %}
    select
        {{ required | join(', ') ~ ',' if required }}
        {% for column in optional %}
        cast(null as {{ column.type }}) as {{ column.name }}, {{ column.name }} as {{ column.alias }},
        {% endfor %}
    from {{ table }} as _enc_table
{% endmacro %}

{% macro _absent_columns(optional) -%}
    cross join (
        select
            {% for column in optional %}
            cast(null as {{ column.type }}) as {{ column.name }}{{ ',' if not loop.last }}
            {% endfor %}
    ) as _enc_absent
{%- endmacro %}

{#- A subquery's own row comes before the tables around it. -#}
{% macro _optional_columns_by_lateral(table, required, optional) %}
    select
        {{ required | join(', ') ~ ',' if required }}
        _enc_found.*,
    from {{ table }} as _enc_table
    {{ dbt_encoders._absent_columns(optional) }}
    cross join lateral (
        select
            {% for column in optional %}
            {{ column.name }} as {{ column.alias }},
            {% endfor %}
        from (select _enc_table.*) as _enc_own
    ) as _enc_found
{% endmacro %}

{% macro postgres__encoders_optional_columns(table, required, optional) %}
    {{ return(dbt_encoders._optional_columns_by_lateral(table, required, optional)) }}
{% endmacro %}

{% macro trino__encoders_optional_columns(table, required, optional) %}
    {{ return(dbt_encoders._optional_columns_by_lateral(table, required, optional)) }}
{% endmacro %}

{% macro redshift__encoders_optional_columns(table, required, optional) %}
    {{ return(dbt_encoders.default__encoders_optional_columns(table, required, optional)) }}
{% endmacro %}

{% macro bigquery__encoders_optional_columns(table, required, optional) %}
    select
        {{ required | join(', ') ~ ',' if required }}
        {% for column in optional %}
        (select {{ column.name }} from (select _enc_table.*)) as {{ column.alias }},
        {% endfor %}
    from {{ table }} as _enc_table
    {{ dbt_encoders._absent_columns(optional) }}
{% endmacro %}
