{% macro _export(fitted, spec) %}
    {% set plan = dbt_encoders._plan(spec, 'transform') %}
with
{{ dbt_encoders._fitted_source(plan, fitted) }}
    {% if plan.outputs %}
{{ dbt_encoders._fitted_checks(plan) }}
{{ dbt_encoders._checks_of_fitted_alone(plan, [dbt_encoders._lost_column_check(plan)], ['_enc_fitted_columns']) }}
    {% endif %}
{{ dbt_encoders._export_table(plan) }}
select * from _enc_export
{{ 'where ' ~ dbt_encoders._guard() if plan.outputs }}
{% endmacro %}
