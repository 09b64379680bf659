{#- A fit made in the same query need not be `checked`. -#}
{% macro _transform(relation, spec, fitted, checked=true) %}
    {% set plan = dbt_encoders._plan(spec, 'transform') %}
    {% set sql %}
with
{{ dbt_encoders._rows_beside_fitted(plan, relation, fitted, checked) }}
{{ dbt_encoders._look_up_and_attach(plan, ['_enc_checks'] if checked else []) }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}

{#- The fitted table, the rows to score, and the checks of both. -#}
{% macro _rows_beside_fitted(plan, relation, fitted, checked=true) %}
{{ dbt_encoders._fitted_source(plan, fitted, checked) }}
{{ dbt_encoders._rows(plan, relation) }}
    {% if checked %}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._fitted_checks(plan) }}
{{ dbt_encoders._column_facts(plan) }}
{{ dbt_encoders._checks(dict(plan, facts='_enc_column_facts'),
    [dbt_encoders._stored_check()] + dbt_encoders._input_checks(plan) + dbt_encoders._fitted_type_checks(plan),
    ['_enc_stored_checks']) }}
    {% endif %}
{% endmacro %}
