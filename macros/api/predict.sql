{% macro predict(relation, spec, estimator, terms, part=1, parts=1) %}
    {% do dbt_encoders._check_relation('predict', 'relation', relation) %}
    {% set sql = dbt_encoders._predict(relation, dbt_encoders._read_spec(spec), estimator, terms, part, parts) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
