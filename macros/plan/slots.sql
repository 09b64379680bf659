{#- A slot is one recipe in one lookup. These plan its columns for each verb. -#}

{% macro _training_slot(plan, lookup, need) %}
    {% set value = dbt_encoders._plan_formula(plan, lookup, need, 'value', need.value) %}
    {{ return({'value': value, 'without_own': dbt_encoders._plan_without_own(plan, lookup, need, value) if 'without_own' in need else none}) }}
{% endmacro %}

{% macro _fit_slot(plan, lookup, need) %}
    {{ return({
        'train_rows': dbt_encoders._plan_term(plan, lookup, need, 'train_rows'),
        'total_rows': dbt_encoders._plan_term(plan, lookup, need, 'total_rows'),
        'value': dbt_encoders._plan_formula(plan, lookup, need, 'value', need.value),
        'unseen': dbt_encoders._plan_formula(plan, lookup, need, 'unseen', need.recipe.formula.unseen),
    }) }}
{% endmacro %}

{#- A summary holds the spread whatever the smoothing, so that it can be chosen later. Each chain's `tallies` has the
    measure behind each of the summary's columns. Tokens store the totals of the rows beside their own.
    Of the recipes that share a tally, one that needs exact squares decides. -#}
{% macro _summary_slot(plan, lookup, need) %}
    {% set need, tally = dict(need, keeps_all=true), need.tally %}
    {% set sums = {'target_n': 'n', 'target_sum': 's_rest', 'target_sum_big': 's_big'} %}
    {% set totals = [dbt_encoders._plan_totals(plan, lookup, need)] + ([dbt_encoders._totals_chain(plan, need.totals)] if lookup.source.id else []) %}
    {% for chain in [lookup] + totals %}
        {% set stored = dict(sums, target_min='low', target_max='high') if not chain.level else sums if tally.timing else dict(sums, target_m2='squares') %}
        {% do chain.methods.append(need.recipe.method) %}
        {% do dbt_encoders._plan_measure(plan, chain, need, 'train_rows') %}
        {% for column, kind in stored.items() if tally.y and ('exact' in need.recipe.formula or column not in chain.tallies.get(tally.id, {})) %}
            {% do chain.tallies.setdefault(tally.id, {}).update({column: dbt_encoders._plan_measure(plan, chain, need, kind).column}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'tally_id': tally.id, 'totals': totals}) }}
{% endmacro %}

{% macro _served_slot(plan, lookup, need) %}
    {{ return({}) }}
{% endmacro %}
