{% macro _fit_transform(relation, spec) %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec)) %}
    {% set plan = dbt_encoders._plan(spec, 'fit_transform') %}
    {% set again = dbt_encoders._second_read(plan) %}
    {% set sql %}
with
{{ dbt_encoders._rows(plan, relation) }}
{{ dbt_encoders._facts(plan) }}
{{ again.cte }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan) + again.checks, again.tables) }}
{{ dbt_encoders._learn_and_attach(plan) }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
