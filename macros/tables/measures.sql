{#- What is added up for a level. {y} is the target, or the column that a statistic sums.

    sql        its value in a row; NULL counts for nothing
    merge      how rows merge: its row in `_merges`
    summary    its value in a summary's cell, if a summary can hold it
    plain      it is taken from every row, whatever the holdout, the weight and the time
    unweighed  `sql` holds the weight already, or needs none
    parts      measures that add up to it, and from which one row can be taken out again without losing digits
    distance   how far that value of a summary's cell lies from a {centre}, without losing digits

    `big` is the nearest multiple of 2^16, which is the spacing of floats at 1.5 * 2^68; `round` is far slower.
    Such multiples add up without rounding, so the small targets stay whole in `s_rest` beside one of 1e15. -#}
{% macro _measures() %}
    {% set big = '({weighed_y} + 4.4272185776902924e20 - 4.4272185776902924e20)' %}
    {% set big_centre = big.format(weighed_y='{centre}') %}
    {{ return({
        'train_rows': {'sql': '*', 'merge': 'rows', 'summary': 'counted_rows', 'plain': true},
        'n': {'sql': '{y}', 'merge': 'count', 'summary': 'target_n'},
        's': {'sql': '{y}', 'merge': 'sum', 'summary': '(target_sum_big + target_sum)', 'parts': ['s_big', 's_rest']},
        's_big': {'sql': big, 'merge': 'sum', 'unweighed': true},
        's_rest': {'sql': '({weighed_y} - ' ~ big ~ ')', 'merge': 'sum', 'unweighed': true},
        'squares': {
            'sql': '{y}', 'merge': 'squares', 'summary': '(target_sum_big + target_sum) / nullif(target_n, 0)',
            'distance': '((target_sum_big - target_n * ' ~ big_centre ~ ')\n+ (target_sum - target_n\n* ({centre} - ' ~ big_centre ~ ')))\n/ nullif(target_n, 0)',
        },
        'percentile': {'sql': '{y}', 'merge': 'quantile'},
        'low': {'sql': '{y}', 'merge': 'min', 'summary': 'target_min', 'unweighed': true},
        'high': {'sql': '{y}', 'merge': 'max', 'summary': 'target_max', 'unweighed': true},
        'fingerprint': {'sql': dbt_encoders._fingerprint('{y}'), 'merge': 'sum', 'unweighed': true},
        'events': {'sql': '{known}', 'merge': 'count', 'summary': 'train_rows'},
        'latest': {'sql': '{known}', 'merge': 'max', 'summary': 'known_time'},
        'earliest': {'sql': '{known}', 'merge': 'min', 'summary': 'known_time'},
        'different': {'sql': '{counted}', 'merge': 'distinct', 'summary': 'signature'},
        'now': {'sql': '{now}', 'merge': 'max', 'summary': '{now}', 'plain': true},
        'time_unit': {'sql': '{time_unit}', 'merge': 'max', 'summary': '{time_unit}', 'plain': true},
    }) }}
{% endmacro %}

{#- How a measure merges.

    rows    the aggregate over rows of one weight
    weighed what to sum instead, for rows of a weight {w}
    cells   the aggregate over cells
    two     an earlier and a later result as one; either may be NULL. Over time, `min` and `max` only ever merge times

    `squares` is the sum of squares about a cell's own mean. Merging it takes that mean: see cells/squares.sql.
    A `quantile` does not merge: see seen/sorted.sql. -#}
{% macro _merges() %}
    {% set adds = {'cells': 'sum({})', 'two': 'coalesce({0}, 0)\n+ coalesce({1}, 0)'} %}
    {{ return({
        'rows': dict(adds, rows='count({value})', cells='cast(sum({}) as bigint)'),
        'counted_rows': dict(adds, rows='cast(sum({value}) as bigint)'),
        'count': dict(adds, rows='cast(count({value}) as {float})', weighed='{w}'),
        'sum': dict(adds, rows='sum({value})', weighed='{w} * {value}'),
        'distinct': dict(adds, rows='count(distinct {value})'),
        'squares': dict(adds, rows='var_pop({value})\n* count({value})'),
        'min': {'rows': 'min({value})', 'cells': 'min({})', 'two': 'coalesce({0},\n{1})'},
        'max': {'rows': 'max({value})', 'cells': 'max({})', 'two': 'coalesce({1},\n{0})'},
    }) }}
{% endmacro %}
