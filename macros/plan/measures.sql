{#- One of `_measures` for a need's tally, added to a chain: a lookup or its totals. cells/origins.sql gives it its SQL.

    reads       the helper columns behind the {names} in its `sql`
    weight      the helper column of a row's weight, if any
    bounds      what a row's target must be for the row to count: 'binary', 'finite', both or neither
    timing      when a row can be seen, and for how long in `lookback`. None where it is seen at any time
    fraction    for a quantile, which one
    exact       for squares, whether the statistic asks for exact ones
    sums        for squares that are merged over folds, the columns n and s that give each cell's mean -#}
{% macro _plan_measure(plan, chain, need, kind) %}
    {% set row, tally = plan.tables.measures[kind], need.tally %}
    {% set measure = dbt_encoders._place_in_summary(plan, chain, need, row) if plan.origin.is_stored
        else dbt_encoders._place_in_rows(need, row) %}
    {% do measure.update({'fraction': need.recipe.quantile} if row.merge == 'quantile' else {}) %}
    {% do measure.update({'exact': 'exact' in need.recipe.formula} if row.merge == 'squares' else {}) %}
    {% set timing = tally.timing if 'plain' not in row and '_enc_known' not in chain.view.units else none %}
    {% set lookback = dbt_encoders._lookback(need.recipe, 'level' if chain.level else 'totals') if timing else none %}
    {% set refresh = tally.timing.refresh if '{now}' in row.sql else none %}
    {% set id = [kind, measure, timing.number if timing else none, lookback, refresh] | string %}
    {% if id not in chain.measures %}
        {% if row.merge == 'squares' and 'fold' in chain.view %}
            {% do measure.update({'sums': [
                dbt_encoders._plan_measure(plan, chain, need, 'n').column,
                dbt_encoders._plan_measure(plan, chain, need, 's').column,
            ]}) %}
        {% endif %}
        {% do chain.measures.update({id: dict(measure,
            kind=kind, merge=row.merge, column=dbt_encoders._new_name(chain.names, kind), stage='measure',
            of_totals=not chain.level, by_fold='plain' not in row, timing=timing, lookback=lookback, tally=tally,
        )}) %}
    {% endif %}
    {{ return(chain.measures[id]) }}
{% endmacro %}

{#- A row whose target is wrong counts for nothing: the checks must name it before a logarithm trips on it. -#}
{% macro _place_in_rows(need, row) %}
    {% set tally, is_plain = need.tally, 'plain' in row %}
    {% set is_target = tally.y and tally.y.kind == 'target' and not is_plain %}
    {{ return({
        'reads': [
            tally.y.name if 'y}' in row.sql else none,
            tally.counted.name if '{counted}' in row.sql else none,
            tally.get('time_unit') if '{time_unit}' in row.sql else none,
        ],
        'weight': tally.weight.name if tally.weight and not is_plain else none,
        'bounds': (['binary'] if is_target and 'binary' in need.recipe.formula and not need.get('keeps_all') else [])
            + (['finite'] if row.merge == 'squares' else []),
    }) }}
{% endmacro %}
