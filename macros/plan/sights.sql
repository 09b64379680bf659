{#- Which sight serves a recipe's measures, and the problems where none does. -#}

{#- The first of `candidates` that serves every one of `measures`, or none. -#}
{% macro _first_sight(plan, candidates, measures) %}
    {% for name in candidates %}
        {% set sight, unserved = plan.tables.sights[name], [] %}
        {% for kind in measures %}
            {% set merge = plan.tables.measures[kind].get('needs', plan.tables.measures[kind].merge) %}
            {% set is_served = merge in sight.only if 'only' in sight
                else 'cells' in plan.tables.merges.get(merge, {}) or merge in sight.get('also', []) %}
            {% do unserved.extend([] if is_served else [kind]) %}
        {% endfor %}
        {% if not unserved %}
            {{ return(sight.get('is', name)) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{#- Those of `measures` whose merge lacks `ability`. A plain one is never faded or taken away. -#}
{% macro _lacking(plan, measures, ability) %}
    {% set lacking = [] %}
    {% for kind in measures if 'plain' not in plan.tables.measures[kind] %}
        {% do lacking.extend([] if ability in plan.tables.merges[plan.tables.measures[kind].merge] else [kind]) %}
    {% endfor %}
    {{ return(lacking) }}
{% endmacro %}

{% macro _unserved_problems(plan, needs) %}
    {% set problems, checked = [], {} %}
    {% for output in plan.outputs if 'reads' in needs[output.recipe.id] and output.recipe.id not in checked %}
        {% do checked.update({output.recipe.id: true}) %}
        {% set need, recipe = needs[output.recipe.id], output.recipe %}
        {% set title, level = 'the statistic ' ~ recipe.statistic, need.reads.level %}
        {% do problems.extend(dbt_encoders._problems_found(output.place, [
            [not (need.view.sight and need.totals.sight) and not recipe.last_rows,
                title ~ ' cannot be worked out over the rows that this entry sees. Use another method or window'],
            [recipe.holdout == 'row' and dbt_encoders._lacking(plan, level + need.reads.totals, 'subtracts'),
                'a row cannot be taken out of ' ~ title ~ '. Use out_of_fold'],
            [recipe.last_rows and (recipe.counted or not need.view.sight),
                title ~ ' takes no window of `rows`. Use a duration'],
            [recipe.half_life and dbt_encoders._lacking(plan, level, 'weighed'),
                title ~ ' takes no `half_life`. Remove one of the two'],
        ])) %}
    {% endfor %}
    {{ return(problems + dbt_encoders._summary_problems(plan, needs)) }}
{% endmacro %}
