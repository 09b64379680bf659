{% macro _fit_from_summary(summary, spec, as_of) %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec) + dbt_encoders._as_of_problems(spec, as_of)) %}
    {% set plan = dbt_encoders._plan(spec, 'fit_from_summary', as_of) %}
    {% set sql %}
with
{{ dbt_encoders._summary_rows(plan, summary) }}
{{ dbt_encoders._summary_facts(plan) }}
{{ dbt_encoders._summary_checks(plan) }}
{{ dbt_encoders._learn(plan) }}
{{ dbt_encoders._fitted_table(plan) }}
{{ dbt_encoders._marked_rows(plan) }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
