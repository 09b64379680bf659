{#- `array_compact` drops NULLs. sqlfluff takes no lambda whose parameter starts with an underscore. -#}
{% macro snowflake__encoders_tokens(column, kind, delimiter_sql) %}
    {% set text, delimiter = dbt_encoders._text_to_split(column, kind, delimiter_sql) %}
    {% set join -%}
    cross join lateral flatten(input => array_distinct(array_compact(transform(
        split({{ text }}, {{ delimiter }}),
        enc_item -> {{ dbt_encoders._token_in('cast(enc_item as varchar)', kind) }}
    ))), outer => true) as _enc_tokens
    {%- endset %}
    {{ return({'join': join, 'token': 'cast(_enc_tokens.value as varchar)'}) }}
{% endmacro %}

{% macro snowflake__encoders_array_text(column) %}
    array_to_string(array_compact(transform(
        as_array(to_variant({{ column }})),
        enc_item -> {{ dbt_encoders._escape(dbt_encoders._text('enc_item') | indent(4)) }} || '|'
    )), '')
{% endmacro %}

{% macro snowflake__encoders_replace_all(text, pattern, replacement) %}
    {{ dbt_encoders._replace_with_backslash(text, pattern, replacement) }}
{% endmacro %}

{% macro snowflake__encoders_element_family(column) %}
    {% set first = 'get(array_compact(to_array({})), 0)'.format(column) %}
    case when {{ first }} is not null then {{ dbt_encoders._family(first) }} end
{% endmacro %}
