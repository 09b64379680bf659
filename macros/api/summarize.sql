{% macro summarize(relation, spec, period) %}
    {% do dbt_encoders._check_relation('summarize', 'relation', relation) %}
    {% do dbt_encoders._check_arguments('summarize', {'period': period | default(none)}) %}
    {% set sql = dbt_encoders._summarize(relation, dbt_encoders._read_spec(spec), period) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
