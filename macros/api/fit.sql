{% macro fit(relation, spec, as_of=none) %}
    {% do dbt_encoders._check_relation('fit', 'relation', relation) %}
    {% set sql = dbt_encoders._fit(relation, dbt_encoders._read_spec(spec), as_of) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
