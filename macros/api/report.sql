{% macro report(relation, spec, events=none) %}
    {% do dbt_encoders._check_relation('report', 'relation', relation) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% do dbt_encoders._check_events('report', read, events) %}
    {{ return(dbt_encoders._query(dbt_encoders._report(relation, read, events))) }}
{% endmacro %}
