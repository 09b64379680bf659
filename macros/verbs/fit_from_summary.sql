{% macro _fit_from_summary(summary, spec, as_of, previous) %}
    {% set problems = dbt_encoders._learning_problems(spec)
        + dbt_encoders._as_of_problems(spec, as_of, has_periods=true) %}
    {% do dbt_encoders._refuse(problems) %}
    {% set plan = dbt_encoders._plan(spec, 'fit_from_summary', as_of, previous=previous) %}
    {% if dbt_encoders._while_parsing(summary) %}
        {{ return(dbt_encoders._while_parsing(summary)) }}
    {% endif %}
with
{{ dbt_encoders._previous_source(plan) }}
{{ dbt_encoders._summary_rows(plan, summary) }}
{{ dbt_encoders._summary_facts(plan) }}
{{ dbt_encoders._summary_checks(plan) }}
{{ dbt_encoders._learned_table(plan, dbt_encoders._sample_rows(plan).rows, ['_enc_checks']) }}
{% endmacro %}
