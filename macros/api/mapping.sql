{% macro mapping(fitted, spec) %}
    {% do dbt_encoders._check_relation('mapping', 'fitted', fitted) %}
    {% set sql = dbt_encoders._mapping(fitted, dbt_encoders._read_spec(spec)) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
