{% macro fit_transform(relation, spec) %}
    {% do dbt_encoders._check_relation('fit_transform', 'relation', relation) %}
    {% set sql = dbt_encoders._fit_transform(relation, dbt_encoders._read_spec(spec)) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
