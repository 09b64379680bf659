{#- What the methods compute. An output takes the first row of its method that its options fit. Every row names
    the choices that it is for, so a new choice is refused until it has a row.

    when      the options' values that the row is for; 'set' stands for any value
    value     its formula. Each {name} is a term, a measure or a constant, and the plan provides just those
    unseen    the formula for a level absent from training
    type      'bigint', or else a float
    empty     its value in a partition absent from training, if not NULL
    unlearned it is the level's own number, which a level absent from training gets too
    codes     it is a code that is learned, which `codes: kept` carries from one fit to the next
    picked    it is one row's own value, which a refit does not move a little
    refuses   options that cannot stand beside it
    ignores   options that it is computed without, defaults included
    binary    the target must be 0 or 1
    exact     its squares are worth a second pass over the rows: see cells/squares.sql
    trained   its formula on training rows, where that differs
    terms     its own rows of `_terms`
    defaults, rules, format  as in `_options`
    holdouts  the only holdouts that it goes with
    title     what a message calls it
    only_stored  why nothing learns it any more, though fitted tables that hold it are read

    {smoothed} is the smoothed mean. -ln(1 / x - 1) is logit(x), with x written once. -#}
{% macro _statistics() %}
    {% set since = {'unseen': 'null', 'ignores': ['window'], 'refuses': ['half_life']} %}
    {% set code, of_values = {'type': 'bigint', 'codes': true}, {'unseen': 'null', 'refuses': ['half_life']} %}
    {% set counts = [] %}
    {% for scale, formula in [
        ['max', 'cast({count} as {float}) / {largest}'],
        ['total', 'cast({count} as {float}) / {total_rows}'],
        ['log', 'ln(1 + cast({count} as {float}))'],
        [none, '{count}'],
    ] %}
        {% set row = dict({} if scale else {'type': 'bigint'}, value=formula.replace('{count}', '{train_rows}')) %}
        {% do counts.extend([
            dict(row, when={'scale': scale, 'include_self': true}, unseen=formula.replace('{count}', '1')),
            dict(row, when={'scale': scale}, unseen=formula.replace('{count}', '0'),
                trained=formula.replace('{count}', '{train_rows} - 1')),
        ]) %}
    {% endfor %}
    {% set spread = {'unseen': '{prior}', 'defaults': {'smoothing': 10}, 'rules': ['fixed'],
        'holdouts': ['nothing', 'fold']} %}
    {% set pulled = 'coalesce(({n} * level + {m} * {prior}) / (nullif({n}, 0) + {m}), {prior})' %}
    {% set logit = '-ln(1 / least(greatest(x, 1e-12), 1 - 1e-12) - 1)' %}
    {% set woe = {
        'value': 'coalesce(\n    ' ~ logit.replace('x', '\n        {smoothed}')
            ~ '\n    - (' ~ logit.replace('x', '{prior}') ~ '),\n    0\n)',
        'unseen': '0', 'binary': true, 'refuses': ['parent'],
    } %}
    {% set figures, group = {'mean': '{s} / nullif({n}, 0)', 'min': '{low}', 'max': '{high}',
        'std': 'sqrt({squares} / nullif({n}, 0))'}, [] %}
    {% for name, formula in figures.items() %}
        {% do group.append(dict({'exact': true} if name == 'std' else {}, when={'statistic': name}, value=formula,
            unseen='{overall}', terms={'overall': {'stage': 'totals', 'sql': formula}})) %}
    {% endfor %}
    {{ return({
        'count': counts,
        'labelcount': [
            dict(code, when={'ties': 'share', 'order': 'ascending'},
                value='{distinct_counts} - 1 - {shared_rank}', unseen='-1'),
            dict(code, when={'ties': 'share', 'order': 'descending'}, value='{shared_rank}',
                unseen='{distinct_counts}'),
            dict(code, when={'ties': 'break', 'order': 'ascending'}, value='{levels} - 1 - {count_rank}',
                unseen='-1'),
            dict(code, when={'ties': 'break', 'order': 'descending'}, value='{count_rank}', unseen='{levels}'),
        ],
        'label': [
            {'when': {'listed': 'set'}, 'value': '{listed_position}', 'unseen': '-1', 'type': 'bigint'},
            {'when': {'sort': 'own'}, 'value': '{own_number}', 'unseen': 'null', 'type': 'bigint', 'unlearned': true},
            dict(code, when={'sort': 'value'}, value='{value_rank}', unseen='-1'),
            dict(code, when={'sort': 'text'}, value='{text_rank}', unseen='-1'),
        ],
        'one_hot': [
            dict(code, when={'rank': 'set'}, value='case when {count_rank} = {rank} then 1 else 0 end', unseen='0'),
            {'when': {}, 'value': 'case when {is_named_level} then 1 else 0 end', 'unseen': '0', 'type': 'bigint'},
        ],
        'target': [
            {
                'when': {'statistic': 'woe', 'smoothing': 'laplace'},
                'value': 'coalesce(ln(\n    (({s} + {unit}) / ({total_s} + 2 * {unit}))'
                    ~ '\n    / ((nullif({n}, 0) - {s} + {unit}) / ({total_n} - {total_s} + 2 * {unit}))\n), 0)',
                'unseen': '0', 'binary': true, 'refuses': ['prior', 'half_life', 'monotonic', 'parent'],
                'ignores': ['smoothing'], 'title': 'woe with `smoothing: laplace`',
            },
            dict(woe, when={'statistic': 'woe', 'smoothing': 'per_level'},
                only_stored='woe takes no `smoothing: per_level`, which trusts a level of all 1s or all 0s fully, '
                    ~ 'however small it is. Use auto or a number'),
            dict(woe, when={'statistic': 'woe', 'method': 'target_mean'}, defaults={'smoothing': 'auto'}),
            dict(woe, when={'statistic': 'woe', 'method': 'leave_one_out'}, defaults={'smoothing': 10}),
            dict(woe, when={'statistic': 'woe'}),
            dict(spread,
                when={'statistic': 'std'}, value=pulled.replace('level', 'sqrt({squares} / nullif({n}, 0))'),
                    exact=true, refuses=['monotonic', 'parent'],
                terms={'prior': {'stage': 'totals', 'column': 'prior_std', 'sql': 'sqrt({squares} / nullif({n}, 0))'}}),
            dict(spread,
                when={'statistic': 'quantile'}, value=pulled.replace('level', '{percentile}'),
                    refuses=['monotonic', 'parent', 'weight'],
                terms={'prior': {'stage': 'totals', 'column': 'prior_quantile', 'sql': '{percentile}'}}),
            {'when': {'statistic': 'own'}, 'value': 'coalesce({s} / (nullif({n}, 0) + {m}), 0)',
                'unseen': '0', 'format': 2},
            {'when': {'statistic': 'rest'}, 'value': 'coalesce({m} / (nullif({n}, 0) + {m}), 1)',
                'unseen': '1', 'format': 2},
            {'when': {'statistic': 'mean'}, 'value': '{smoothed}', 'unseen': '{prior}'},
        ],
        'number': [{'when': {}}],
        'group': group,
        'history': [
            {'when': {'statistic': 'count', 'half_life': 'set'}, 'value': 'coalesce({events}, 0)', 'unseen': '0',
                'empty': '0'},
            {'when': {'statistic': 'count'}, 'value': 'coalesce({events}, 0)', 'unseen': '0', 'empty': '0',
                'type': 'bigint'},
            {'when': {'statistic': 'sum'}, 'value': 'coalesce({s}, 0)', 'unseen': '0', 'empty': '0'},
            {'when': {'statistic': 'mean', 'half_life': 'set'}, 'value': '{last_s} / nullif({last_n}, 0)',
                'unseen': 'null'},
            {'when': {'statistic': 'mean'}, 'value': figures['mean'], 'unseen': 'null'},
            dict(of_values, when={'statistic': 'min'}, value=figures['min'], picked=true),
            dict(of_values, when={'statistic': 'max'}, value=figures['max'], picked=true),
            dict(of_values, when={'statistic': 'std'}, value=figures['std'], exact=true),
            dict(of_values, when={'statistic': 'last'}, value='{last_s} / nullif({last_n}, 0)', ignores=['window'],
                picked=true),
            dict(of_values, when={'statistic': 'first'}, value='{first_s} / nullif({first_n}, 0)', ignores=['window'],
                picked=true),
            {'when': {'statistic': 'distinct'}, 'value': 'coalesce({different}, 0)', 'unseen': '0', 'empty': '0',
                'type': 'bigint', 'refuses': ['half_life']},
            dict(since, when={'statistic': 'since_last'}, value='({now} - {latest}) / {time_unit}'),
            dict(since, when={'statistic': 'since_first'}, value='({now} - {earliest}) / {time_unit}'),
        ],
    }) }}
{% endmacro %}

{#- An m of 0 is left out for speed, except where a monotonic fit reads it to weigh the bins. -#}
{% macro _smoothed_mean(recipe) %}
    {{ return('coalesce({s} / nullif({n}, 0), {prior})'
        if recipe.smoothing_rule == 'fixed' and recipe.smoothing == 0 and not recipe.monotonic
        else 'coalesce(({s} + {m} * {prior}) / (nullif({n}, 0) + {m}), {prior})') }}
{% endmacro %}
