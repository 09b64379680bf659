{% macro export(fitted, spec) %}
    {% do dbt_encoders._check_relation('export', 'fitted', fitted) %}
    {% set sql = dbt_encoders._export(fitted, dbt_encoders._read_spec(spec)) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
