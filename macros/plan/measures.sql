{#- One of `_measures` for a need's tally, added to a chain: a lookup or its totals.

    sql, merge  its value in a row of the input, and its row in `_merges`
    when        the conditions under which a row has it
    weight      what a row weighs, if not 1
    timing       when a row can be seen, as SQL in `known`, and for how long in `lookback`
    sums        for squares, the columns n and s that give each cell's mean
    exact       for squares, whether the statistic asks for exact ones -#}
{% macro _plan_measure(plan, chain, need, kind) %}
    {% set row, tally = plan.tables.measures[kind], need.tally %}
    {% set measure = (dbt_encoders._measure_of_cells if 'summary' in plan.verb else dbt_encoders._measure_of_rows)(plan, chain, need, row) %}
    {% do measure.update({'fraction': need.recipe.quantile} if row.merge == 'quantile' else {}) %}
    {% do measure.update({'exact': 'exact' in need.recipe.formula} if row.merge == 'squares' else {}) %}
    {% set timing = tally.timing if 'plain' not in row and '_enc_known' not in chain.view.units else none %}
    {% set lookback = dbt_encoders._lookback(need.recipe, 'level' if chain.level else 'totals') if timing else none %}
    {% set id = [kind, measure, timing.number if timing else none, lookback] | string %}
    {% if id not in chain.measures %}
        {% if row.merge == 'squares' %}
            {% do measure.update({'sums': [dbt_encoders._plan_measure(plan, chain, need, 'n').column, dbt_encoders._plan_measure(plan, chain, need, 's').column]}
                if 'fold' in chain.view else {}) %}
        {% endif %}
        {% do chain.measures.update({id: dict(measure,
            kind=kind, column=dbt_encoders._new_name(chain.names, kind), stage='measure', of_totals=not chain.level,
            by_fold='plain' not in row, timing=timing, lookback=lookback,
            known='known_time' if 'summary' in plan.verb else timing.known if timing else none)}) %}
    {% endif %}
    {{ return(chain.measures[id]) }}
{% endmacro %}

{#- A row whose weight or target is wrong counts for nothing: the checks must name it before a logarithm trips on it. -#}
{% macro _measure_of_rows(plan, chain, need, row) %}
    {% set tally = need.tally %}
    {% set y, weight = tally.y.name if tally.y else none, tally.weight.name if tally.weight and 'plain' not in row else none %}
    {% set known = tally.timing.known if tally.timing else none %}
    {{ return({
        'sql': row.sql.format(
            y=y, weighed_y='{} * {}'.format(weight, y) if weight else y, known=known, counted=tally.counted.name if tally.counted else none,
            now=tally.timing.now if tally.timing else none, time_unit=tally.get('time_unit', '_enc_now_unit')),
        'merge': row.merge,
        'when': [] if 'plain' in row else [
            '{} in (0, 1)'.format(y) if 'binary' in need.recipe.formula and tally.y.kind == 'target' and not need.get('keeps_all'),
            'abs({}) <= 1e100'.format(y) if row.merge == 'squares' and tally.y.kind == 'target',
            '{0} > 0 and {0} <= 1e100'.format(weight) if weight,
        ] | select | list,
        'weight': none if 'unweighed' in row else weight,
    }) }}
{% endmacro %}

{#- A summary's totals hold no squares, so those are merged from the cells of any one key with the same tally. -#}
{% macro _measure_of_cells(plan, chain, need, row) %}
    {% set tally, is_squares = need.tally, row.merge == 'squares' %}
    {% set key_id = none if chain.level else plan.spread_keys.setdefault('{} {}'.format(chain.source.id, tally.id), need.key.id) if is_squares else chain.source.id %}
    {% if key_id is not none and key_id not in chain.key_ids %}
        {% do chain.key_ids.append(key_id) %}
    {% endif %}
    {{ return({
        'sql': row.summary.format(now=tally.timing.now if tally.timing else none, time_unit='_enc_now_unit'),
        'merge': {'rows': 'counted_rows', 'count': 'sum'}.get(row.merge, row.merge),
        'when': [
            'key_id = {}'.format(key_id) if key_id is not none,
            'target_id = {}'.format(tally.id) if 'plain' not in row,
        ] | select | list,
        'weight': 'target_n' if is_squares else none,
        'inner_squares': 'target_m2' if is_squares else none,
        'distance': row.get('distance'),
    }) }}
{% endmacro %}
