{% macro transform(relation, spec, fitted, events=none, allow_leak=false) %}
    {% do dbt_encoders._check_relation('transform', 'relation', relation) %}
    {% do dbt_encoders._check_relation('transform', 'fitted', fitted) %}
    {% do dbt_encoders._check_arguments('transform', {'allow_leak': allow_leak}) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% do dbt_encoders._check_events('transform', read, events) if events is not none %}
    {{ return(dbt_encoders._query(dbt_encoders._transform(relation, read, fitted, events, allow_leak))) }}
{% endmacro %}
