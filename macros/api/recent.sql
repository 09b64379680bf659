{% macro recent(relation, spec, log, period, periods=7) %}
    {% do dbt_encoders._check_relation('recent', 'relation', relation) %}
    {% do dbt_encoders._check_arguments('recent', {'period': period | default(none), 'periods': periods}) %}
    {% set sql = dbt_encoders._recent(relation, dbt_encoders._read_spec(spec), dbt_encoders._built_table(log), period,
        periods) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
