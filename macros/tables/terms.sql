{#- The named numbers between the sums and a value. Each becomes a column of a lookup. `stage` says what its `sql`
    reads:

    totals   the measures of all levels together
    figure   its `parts`, which are aggregates over the levels of a key, and terms of the totals
    level    the level's measures, and terms of the two stages above
    rank     nothing: it is the level's position, from 0, in the order `by`
    isotonic as level, and the result is then made monotonic over the bins, in the direction `by`

    `column` names it where its own name is a keyword in some engine. -#}
{% macro _terms() %}
    {% set mean = {'stage': 'totals', 'sql': '{s} / nullif({n}, 0)'} %}
    {{ return({
        'mean': mean,
        'prior': dict(mean, column='prior_mean'),
        'fixed_prior': {'stage': 'totals', 'column': 'fixed_prior', 'sql': '{given_prior}'},
        'total_rows': {'stage': 'totals', 'sql': 'nullif({train_rows}, 0)'},
        'total_n': {'stage': 'totals', 'sql': '{n}'},
        'total_s': {'stage': 'totals', 'sql': '{s}'},
        'unit': {'stage': 'totals', 'column': 'weight_unit', 'sql': dbt_encoders._weight_unit()},
        'last_seen': {'stage': 'totals', 'sql': '{latest}'},
        'total_fingerprint': {'stage': 'totals', 'sql': '{fingerprint}'},
        'variance': {'stage': 'totals', 'sql': 'case when {low} < {high} then {squares} / {n} end'},
        'total_squares': {'stage': 'totals', 'sql': 'case when {low} < {high} then {squares} end'},
        'largest': {'stage': 'figure', 'parts': {'largest': 'max(case when {is_ranked} then {train_rows} end)'}},
        'levels': {'stage': 'figure', 'parts': {'levels': 'count(case when {is_ranked} then 1 end)'}},
        'distinct_counts': {'stage': 'figure',
            'parts': {'distinct_counts': 'count(distinct case when {is_ranked} then {train_rows} end)'}},
        'moved': {'stage': 'figure', 'parts': {'moved': 'abs(sum({fingerprint}) - max({total_fingerprint}))'}},
        'text_rank': {'stage': 'rank', 'by': ['text']},
        'value_rank': {'stage': 'rank', 'by': ['value']},
        'count_rank': {'stage': 'rank', 'by': ['count', 'text']},
        'shared_rank': {'stage': 'rank', 'by': ['count']},
    }) }}
{% endmacro %}

{#- What one row weighs, for smoothing. Weights that average less than 1 are no counts of rows. -#}
{% macro _weight_unit() %}
    {{ return('case when {n} > 0 and {n} < {weighed_rows} then {n} / nullif({weighed_rows}, 0) else 1 end') }}
{% endmacro %}

{#- Each smoothing rule is a way to find the term m: how many rows the prior is worth. Where m is NULL the key says
    nothing, and the value is the prior. An `estimated` rule reads every level of the key.
    `weighed` is the rule for weighted rows, which counts them in units of `_weight_unit`.

    auto is MSW * n0 / (MSB - MSW) from a one-way analysis of variance, with its fractions cleared. Its squares are
    shares of the total, and `+ 3 - 3` rounds them to 2^-51, so that they add up exactly in any order.
    A sum of weights, which may have any size, has an `order by`: see `_sorted_sum`.
    The sigmoid's exponent stops at 100, since Postgres raises an error where exp overflows. -#}
{% macro _smoothing_rules() %}
    {% set offset = '({s} / nullif({n}, 0) - {mean})' %}
    {% set sigmoid = '{n} * exp(least(greatest({inflection} - {rows}, -100 * {steepness}),\n'
        ~ '    100 * {steepness}) / {steepness})' %}
    {% set per_level = '{squares} / nullif({n}, 0) / nullif({variance}, 0)' %}
    {% set analysis = {
        'df_between': 'count(nullif({n}, 0)) - 1',
        'df_within': 'sum({n}) - count(nullif({n}, 0))',
        'n_spread': 'sum({n}) - sum({n} * {n}) / nullif(sum({n}), 0)',
        'ss_between': 'sum(power({s} - {n} * {mean}, 2) / nullif({n} * {total_squares}, 0) + 3 - 3)',
        'ss_total': '1',
    } %}
    {% set total = 'sum({n} order by {n})' %}
    {% set weighed = dict(analysis,
        ss_between='sum({n} * ' ~ offset ~ ' * ' ~ offset ~ ' order by {n}, {s})',
        df_within=total ~ ' / max({unit}) - count(nullif({n}, 0))',
        n_spread=total ~ ' - sum({n} * {n} order by {n}) / nullif(' ~ total ~ ', 0)',
        ss_total='max({variance}) * ' ~ total) %}
    {{ return({
        'fixed': {
            'stage': 'totals', 'sql': '{smoothing}', 'weighed': {'sql': '{smoothing} * ' ~ dbt_encoders._weight_unit()},
        },
        'sigmoid': {
            'stage': 'level',
            'sql': sigmoid.replace('{rows}', '{n}'),
            'weighed': {'sql': sigmoid.replace('{rows}', '{n} / {unit}')},
        },
        'per_level': {
            'stage': 'level', 'sql': per_level, 'weighed': {'sql': '{unit} * ' ~ per_level}, 'estimated': true,
        },
        'auto': {
            'stage': 'figure',
            'parts': analysis,
            'weighed': {'parts': weighed},
            'sql': 'case when {df_between} > 0 and {df_within} > {df_between} * 1e-12'
                ~ '\n    and {ss_between} * {df_within} > ({ss_total} - {ss_between}) * {df_between}'
                ~ '\n    then greatest({ss_total} - {ss_between}, 0) * {n_spread}'
                ~ '\n        / ({ss_between} * {df_within} - ({ss_total} - {ss_between}) * {df_between})\nend',
            'estimated': true,
        },
    }) }}
{% endmacro %}
