{% macro export(fitted, spec) %}
    {% do dbt_encoders._check_relation('export', 'fitted', fitted) %}
    {{ return(dbt_encoders._export(fitted, dbt_encoders._read_spec(spec))) }}
{% endmacro %}
