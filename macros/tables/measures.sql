{#- What is gathered for a level. {y} is the target, or the column that a statistic reads.

    sql        its value in a row; NULL counts for nothing
    merge      how rows merge: its row in `_merges`
    needs      what a sight must serve, if more than that merge: it is as of the level's 'latest' or 'earliest' value
    summary    its value in a summary's cell, in the columns of `_summary_measures`. Without it, summaries refuse it
    plain      it is taken from every row, whatever the holdout, the weight and the time
    unweighed  `sql` holds the weight already, or needs none
    parts      measures that add up to it, and from which one row can be taken out again without losing digits
    distance   how far that value of a summary's cell lies from a {centre}, without losing digits

    `big` is the nearest multiple of 2^16, which is the spacing of floats at 1.5 * 2^68; `round` is far slower.
    Such multiples add up without rounding, so the small targets stay whole in `s_rest` beside one of 1e15. -#}
{% macro _measures() %}
    {% set big = '({weighed_y} + 4.4272185776902924e20 - 4.4272185776902924e20)' %}
    {% set big_centre = big.replace('weighed_y', 'centre') %}
    {% set stored_sum = '(target_sum_big + target_sum)' %}
    {{ return({
        'train_rows': {'sql': '*', 'merge': 'rows', 'summary': 'counted_rows', 'plain': true},
        'n': {'sql': '{y}', 'merge': 'count', 'summary': 'target_n'},
        'weighed_rows': {
            'sql': '{y}', 'merge': 'count', 'unweighed': true,
            'summary': 'coalesce(target_m2, least(cast(train_rows as {float}), target_n))',
        },
        's': {'sql': '{y}', 'merge': 'sum', 'summary': stored_sum, 'parts': ['s_big', 's_rest']},
        's_big': {'sql': big, 'merge': 'sum', 'unweighed': true},
        's_rest': {'sql': '({weighed_y} - ' ~ big ~ ')', 'merge': 'sum', 'unweighed': true},
        'squares': {
            'sql': '{y}', 'merge': 'squares', 'summary': stored_sum ~ ' / nullif(target_n, 0)',
            'inner_squares': 'target_m2',
            'distance': '((target_sum_big - target_n * ' ~ big_centre ~ ')\n+ (target_sum - target_n\n* ({centre} - '
                ~ big_centre ~ ')))\n/ nullif(target_n, 0)',
        },
        'last_n': {'sql': '{y}', 'merge': 'count', 'needs': 'latest', 'summary': 'target_n'},
        'last_s': {'sql': '{y}', 'merge': 'sum', 'needs': 'latest', 'summary': stored_sum},
        'first_n': {'sql': '{y}', 'merge': 'count', 'needs': 'earliest', 'summary': 'target_n'},
        'first_s': {'sql': '{y}', 'merge': 'sum', 'needs': 'earliest', 'summary': stored_sum},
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

{#- The measure behind each of a summary's columns. Totals need no squares, and count their rows that have a weight
    there. Periods that lack that count are read as if their weights averaged 1 or more. -#}
{% macro _summary_measures(of_totals) %}
    {{ return({
        'target_n': 'n', 'target_sum': 's_rest', 'target_sum_big': 's_big',
        'target_m2': 'weighed_rows' if of_totals else 'squares', 'target_min': 'low', 'target_max': 'high',
    }) }}
{% endmacro %}

{#- How a measure merges.

    rows       the aggregate over rows of one weight
    weighed    what to sum instead, for rows of a weight {w}. Only such a measure can fade under a half-life
    cells      the aggregate over cells, in any order. Without it, only the sights that name the merge can serve it
    two        two results as one; either may be NULL
    subtracts  a row's share can be taken away again, as leave_one_out needs
    stored     the merge of its values in a summary's cells, if another

    `squares` is the sum of squares about the mean, and merging it takes that mean: see cells/squares.sql. -#}
{% macro _merges() %}
    {% set adds = {'cells': 'sum({})', 'two': 'coalesce({0}, 0)\n+ coalesce({1}, 0)', 'subtracts': true} %}
    {{ return({
        'rows': dict(adds, rows='count({value})', cells='cast(sum({}) as bigint)', stored='counted_rows'),
        'counted_rows': dict(adds, rows='cast(sum({value}) as bigint)'),
        'count': dict(adds, rows='cast(count({value}) as {float})', weighed='{w}', stored='sum'),
        'sum': dict(adds, rows='sum({value})', weighed='{w} * {value}'),
        'min': {'rows': 'min({value})', 'cells': 'min({})', 'two': 'coalesce(least({0},\n{1}), {0},\n{1})'},
        'max': {'rows': 'max({value})', 'cells': 'max({})', 'two': 'coalesce(greatest({0},\n{1}), {0},\n{1})'},
        'distinct': {'rows': 'count(distinct {value})'},
        'squares': {'rows': 'var_pop({value}{in_order})\n* count({value})'},
        'quantile': {},
    }) }}
{% endmacro %}
