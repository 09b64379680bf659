{% macro fit(relation, spec, as_of=none, events=none, previous=none) %}
    {% do dbt_encoders._check_relation('fit', 'relation', relation) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% do dbt_encoders._check_events('fit', read, events) %}
    {% set sql = dbt_encoders._fit(relation, read, as_of, events, dbt_encoders._read_previous('fit', read, previous)) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
