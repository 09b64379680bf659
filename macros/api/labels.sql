{% macro labels(events, question) %}
    {% do dbt_encoders._check_relation('labels', 'events', events) %}
    {{ return(dbt_encoders._query(dbt_encoders._labels(events, dbt_encoders._read_question(question)))) }}
{% endmacro %}
