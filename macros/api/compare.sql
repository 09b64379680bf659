{% macro compare(relation, spec, reference) %}
    {% do dbt_encoders._check_relation('compare', 'relation', relation) %}
    {% do dbt_encoders._check_relation('compare', 'reference', reference) %}
    {% set sql = dbt_encoders._compare(relation, dbt_encoders._read_spec(spec), reference) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
