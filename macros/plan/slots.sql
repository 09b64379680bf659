{#- A slot is one recipe in one lookup. These plan its columns for each verb. -#}

{% macro _training_slot(plan, lookup, need) %}
    {% set value = dbt_encoders._plan_formula(plan, lookup, need, 'value', need.value) %}
    {% set without_own = dbt_encoders._plan_without_own(plan, lookup, need, value) if 'without_own' in need else none %}
    {{ return({'value': value, 'without_own': without_own}) }}
{% endmacro %}

{% macro _fit_slot(plan, lookup, need) %}
    {{ return({
        'train_rows': dbt_encoders._plan_term(plan, lookup, need, 'train_rows'),
        'total_rows': dbt_encoders._plan_term(plan, lookup, need, 'total_rows'),
        'value': dbt_encoders._plan_formula(plan, lookup, need, 'value', need.value),
        'unseen': dbt_encoders._plan_formula(plan, lookup, need, 'unseen', need.recipe.formula.unseen),
    }) }}
{% endmacro %}

{% macro _served_slot(plan, lookup, need) %}
    {{ return({}) }}
{% endmacro %}
