{% macro _sums(relation, spec) %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec) + dbt_encoders._sums_problems('sums', spec)) %}
    {% set plan = dbt_encoders._plan(spec, 'sums') %}
    {% set sql %}
with
{{ dbt_encoders._rows(plan, relation) }}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan)) }}
{{ dbt_encoders._spread_sources(plan) }}
{{ dbt_encoders._sums_table(plan) }}
where {{ dbt_encoders._guard() }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
