{% macro point_in_time(relation, spec, events) %}
    {% do dbt_encoders._check_relation('point_in_time', 'relation', relation) %}
    {% do dbt_encoders._check_relation('point_in_time', 'events', events) %}
    {% set sql = dbt_encoders._point_in_time(relation, dbt_encoders._read_spec(spec), events) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
