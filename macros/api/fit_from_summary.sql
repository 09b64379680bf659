{% macro fit_from_summary(summary, spec, as_of=none, previous=none) %}
    {% do dbt_encoders._check_relation('fit_from_summary', 'summary', summary) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {% do dbt_encoders._refuse_events('fit_from_summary', read) %}
    {% set kept = dbt_encoders._read_previous('fit_from_summary', read, previous) %}
    {{ return(dbt_encoders._query(dbt_encoders._fit_from_summary(summary, read, as_of, kept))) }}
{% endmacro %}
