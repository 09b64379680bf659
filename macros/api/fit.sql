{% macro fit(relation, spec, as_of=none, events=none, previous=none, sums=none) %}
    {% do dbt_encoders._check_relation('fit', 'relation', relation) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% do dbt_encoders._check_sums('fit', read, sums, as_of) %}
    {% do dbt_encoders._check_events('fit', read, events) %}
    {% set kept = dbt_encoders._read_previous('fit', read, previous) %}
    {{ return(dbt_encoders._query(dbt_encoders._fit(relation, read, as_of, events, kept, sums=sums))) }}
{% endmacro %}
