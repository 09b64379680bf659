{#- Snowflake takes 95 KB in a view. A long query is shortened early, to leave room for the rest of its model. -#}
{% macro snowflake__encoders_finish(sql) %}
    {% set quoted = "//[^\\n]*|[$][$].*?[$][$]|'(?:[^'\\\\]|\\\\.)*'|" ~ '"[^"]*"' %}
    {% set sql = dbt_encoders._shortened(sql, quoted) if sql | length > 80000 else sql %}
    {% set size = dbt_encoders._bytes_in(sql) if dbt_encoders._is_view() else 0 %}
    {% do dbt_encoders._refuse([
        'the query has {} bytes, and Snowflake takes 95 KB in a view. Make the model a table'.format(size),
    ] if size > 95 * 1024 else []) %}
    {{ return(sql) }}
{% endmacro %}
