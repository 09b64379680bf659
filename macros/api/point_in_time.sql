{% macro point_in_time(relation, spec, events) %}
    {% do dbt_encoders._check_relation('point_in_time', 'relation', relation) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% if not read.events and dbt_encoders._named_events(events) is none %}
        {% do dbt_encoders._check_relation('point_in_time', 'events', events) %}
        {% set read, events = dbt_encoders._with_one_table(read), {'events': events} %}
    {% endif %}
    {% do dbt_encoders._check_events('point_in_time', read, events | default(none)) %}
    {% do dbt_encoders._refuse(dbt_encoders._point_in_time_problems(read)) %}
    {{ return(dbt_encoders._query(dbt_encoders._point_in_time(relation, read, events))) }}
{% endmacro %}
