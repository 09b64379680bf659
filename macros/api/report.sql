{% macro report(relation, spec) %}
    {% do dbt_encoders._check_relation('report', 'relation', relation) %}
    {% set sql = dbt_encoders._report(relation, dbt_encoders._read_spec(spec)) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
