{% macro fit_from_summary(summary, spec, as_of=none) %}
    {% do dbt_encoders._check_relation('fit_from_summary', 'summary', summary) %}
    {% set sql = dbt_encoders._fit_from_summary(summary, dbt_encoders._read_spec(spec), as_of) %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
