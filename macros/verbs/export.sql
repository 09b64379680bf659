{% macro _export(fitted, spec) %}
    {% set plan = dbt_encoders._plan(spec, 'transform') %}
    {% set checks = [dbt_encoders._stored_check(), dbt_encoders._lost_column_check(plan)] %}
    {% set sql %}
with
{{ dbt_encoders._fitted_source(plan, fitted) }}
{{ dbt_encoders._fitted_facts() }}
{{ dbt_encoders._fitted_checks(plan) }}
{{ dbt_encoders._checks(plan, checks, ['_enc_stored_checks', '_enc_fitted_columns']) }}
{{ dbt_encoders._export_table(plan) }}
select * from _enc_export
where {{ dbt_encoders._guard() }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
