{% macro fit_transform(relation, spec, events=none, previous=none, sums=none) %}
    {% do dbt_encoders._check_relation('fit_transform', 'relation', relation) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% do dbt_encoders._check_sums('fit_transform', read, sums) %}
    {% do dbt_encoders._check_events('fit_transform', read, events) %}
    {% set kept = dbt_encoders._read_previous('fit_transform', read, previous) %}
    {{ return(dbt_encoders._query(dbt_encoders._fit_transform(relation, read, events, kept, sums=sums))) }}
{% endmacro %}
