{#- The method `number`: a column of any type as a float. -#}
{% macro _as_number(column, decimal, traits) -%}
    {%- set text, elapsed = 'cast({} as {})'.format(column, traits.text), dbt_encoders._elapsed(column) -%}
case
    when {{ text }} like '%infinity' then null
    when {{ dbt_encoders._family(column) | indent(4) }} <> 'text' then coalesce(
        {{ dbt_encoders._number(column) | indent(4) }},
        {{ dbt_encoders._instant(column) | indent(4) }} / 86400000000e0)
    {% if elapsed %}
    when {{ elapsed.is_one }}
        then cast({{ elapsed.microseconds | indent(8) }} as {{ traits.float }}) / 1e6
    {% endif %}
    else {{ dbt_encoders._number_in_text(text, decimal, traits) | indent(4) }}
end
{%- endmacro %}

{#- The one number in a text, or NULL. -#}
{% macro _number_in_text(text, decimal, traits) %}
    {% set rule = dbt_encoders._number_rule(decimal) %}
    {% set plain = "translate({},\n    {}, '{}') || '|'".format(
        dbt_encoders._exact(text), dbt_encoders._literal(rule['from'], traits), rule.to) %}
    {% set pattern = "\n    ('" ~ rule.pattern | join("'\n    || '") ~ "')" %}
    {% set digits = dbt_encoders._replace_all(plain, pattern, '$' ~ rule.groups | join('$')) %}
    {{ return("cast(nullif(replace(translate(" ~ digits ~ ",\n    ', ', ''), '--', '-'), '') as "
        ~ traits.float ~ ')') }}
{% endmacro %}

{#- What that float counts: 'days', 'seconds', or else it is 'plain'. NULL for NULL. -#}
{% macro _number_unit(column) -%}
    {%- set elapsed = dbt_encoders._elapsed(column) -%}
    case
        when {{ column }} is null then null
        when {{ dbt_encoders._family(column) | indent(4) }} in ('date', 'timestamp') then 'days'
        {{ "when {} then 'seconds'".format(elapsed.is_one) if elapsed }}
        else 'plain'
    end
{%- endmacro %}
