{#- Snowflake takes 95 KB in a view. A long query is shortened early, to leave room for the rest of its model. -#}
{% macro snowflake__encoders_finish(sql) %}
    {% set quoted = "//[^\\n]*|[$][$].*?[$][$]|'(?:[^'\\\\]|\\\\.)*'|" ~ '"[^"]*"' %}
    {{ return(dbt_encoders._shortened(sql, quoted) if sql | length > 80000 else sql) }}
{% endmacro %}
