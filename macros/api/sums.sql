{% macro sums(relation, spec) %}
    {% do dbt_encoders._check_relation('sums', 'relation', relation) %}
    {{ return(dbt_encoders._query(dbt_encoders._sums(relation, dbt_encoders._read_spec(spec)))) }}
{% endmacro %}
