{#- A caller that checks the same rows itself may turn `checked` off. -#}
{% macro _fit(relation, spec, as_of=none, checked=true) %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec) + dbt_encoders._as_of_problems(spec, as_of)) %}
    {% set plan = dbt_encoders._plan(spec, 'fit', as_of) %}
    {% set sql %}
with
{{ dbt_encoders._rows(plan, relation) }}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan)) if checked }}
{{ dbt_encoders._learn(plan) }}
{{ dbt_encoders._fitted_table(plan) }}
{{ dbt_encoders._marked_rows(plan) if checked else 'select * from _enc_fitted' }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
