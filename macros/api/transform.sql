{% macro transform(relation, spec, fitted) %}
    {% do dbt_encoders._check_relation('transform', 'relation', relation) %}
    {% do dbt_encoders._check_relation('transform', 'fitted', fitted) %}
    {% set sql = dbt_encoders._transform(relation, dbt_encoders._read_spec(spec), fitted) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
