{#- A slot is one recipe in one lookup. These plan its columns for each verb. -#}

{% macro _training_slot(plan, lookup, need) %}
    {% set value = dbt_encoders._plan_formula(plan, lookup, need, 'value', need.value) %}
    {% set without_own = dbt_encoders._plan_without_own(plan, lookup, need, value) if 'without_own' in need else none %}
    {{ return({'value': value, 'without_own': without_own}) }}
{% endmacro %}

{#- `behind` has the terms that explain a target's mean, and `last_seen` the latest time of a row that is seen. -#}
{% macro _fit_slot(plan, lookup, need) %}
    {% set names = dbt_encoders._terms_behind(need.recipe) %}
    {% set behind = dict(zip(names, dbt_encoders._each(dbt_encoders._plan_term, names, before=[plan, lookup, need]))) %}
    {{ return({
        'behind': behind, 'timing': need.tally.timing, 'tally_id': need.tally.id,
        'last_seen': dbt_encoders._plan_term(plan, lookup, need, 'last_seen') if need.tally.timing else none,
        'train_rows': dbt_encoders._plan_term(plan, lookup, need, 'train_rows'),
        'total_rows': dbt_encoders._plan_term(plan, lookup, need, 'total_rows'),
        'value': dbt_encoders._plan_formula(plan, lookup, need, 'value', need.value),
        'unseen': dbt_encoders._plan_formula(plan, lookup, need, 'unseen', need.recipe.formula.unseen),
    }) }}
{% endmacro %}

{#- A monotonic value is not its own level's smoothed mean, so m and the prior would not give it. -#}
{% macro _terms_behind(recipe) %}
    {% set value = recipe.formula.value %}
    {% if not recipe.target or ('{s}' not in value and '{smoothed}' not in value) %}
        {{ return([]) }}
    {% endif %}
    {% set is_smoothed = '{smoothed}' in value and not recipe.monotonic %}
    {{ return(['n', 's'] + (['prior', 'm'] if is_smoothed else ['m'] if '{m}' in value else [])) }}
{% endmacro %}
