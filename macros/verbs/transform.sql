{#- A fit made in the same query need not be `checked`. -#}
{% macro _transform(relation, spec, fitted, events=none, allow_leak=false, checked=true) %}
    {% if events and not spec.numbers and not spec.outputs | rejectattr('recipe.table') | list %}
        {{ return(dbt_encoders._point_in_time(relation, spec, events)) }}
    {% endif %}
    {% set plan = dbt_encoders._plan(spec, 'transform', has_events=events is not none) %}
    {% set plan = dict(plan, guards_leaks=checked and not allow_leak) %}
    {% if dbt_encoders._while_parsing(relation) %}
        {{ return(dbt_encoders._while_parsing(relation)) }}
    {% endif %}
with
{{ dbt_encoders._fitted_source(plan, fitted, checked) }}
{{ dbt_encoders._rows(plan, relation, events) }}
{{ dbt_encoders._attach(plan, dbt_encoders._serving_checks(plan, allow_leak) if checked else '') }}
{% endmacro %}

{#- The checks of the fitted table and of the rows to score. -#}
{% macro _serving_checks(plan, allow_leak=true) %}
    {% set served = dict(plan, outputs=plan.outputs | rejectattr('key.events') | list) %}
    {% set guards = dbt_encoders._with_unit_guards(plan, dbt_encoders._row_guards(served, allow_leak)) %}
{{ dbt_encoders._facts(plan) }}
{{ guards.ctes }}
    {% if served.outputs %}
{{ dbt_encoders._fitted_checks(served) }}
{{ dbt_encoders._column_facts(served) }}
{{ dbt_encoders._checks(dict(plan, facts='_enc_column_facts'),
    [dbt_encoders._stored_check()] + dbt_encoders._input_checks(plan) + dbt_encoders._fitted_type_checks(plan)
        + guards.checks,
    ['_enc_stored_checks'] + guards.tables) }}
    {% else %}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan) + guards.checks, guards.tables) }}
    {% endif %}
{% endmacro %}
