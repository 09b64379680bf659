{% macro drift(relation, spec, fitted, events=none) %}
    {% do dbt_encoders._check_relation('drift', 'relation', relation) %}
    {% do dbt_encoders._check_relation('drift', 'fitted', fitted) %}
    {% set sql = dbt_encoders._drift(relation, dbt_encoders._read_spec(spec), fitted, events,
        ['unseen_share', 'psi']) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
