{#- Every method.

    options     what an entry may set
    means       the row in `_options` for an option that means something else here
    from_spec   what it takes from the top of the spec, unless the entry sets it
    defaults    its own defaults, over those in `_options`
    holdout     what a training row may not see: 'nothing', its own 'row', its 'fold', or the 'future'
    statistics  its rows in `_statistics`
    estimates   it can estimate its smoothing from the rows
    unlearned   it has no levels: a row's value comes from that row alone
    format      the format of stored table that it needs, if not 1 -#}
{% macro _methods() %}
    {% set shared = ['method', 'columns', 'suffix', 'max_cross', 'unseen', 'nulls'] %}
    {% set pooled = shared + ['min_count', 'max_levels'] %}
    {% set target = ['target', 'positive', 'classes', 'smoothing', 'prior', 'statistic', 'noise',
        'noise_type', 'parent'] %}
    {% set time = ['time', 'delay', 'known_at', 'half_life', 'refresh', 'events', 'where'] %}
    {% set taught = ['target', 'positive', 'classes', 'weight'] %}
    {{ return({
        'count': {'options': pooled + ['scale', 'include_self', 'aggregate'], 'holdout': 'nothing',
            'statistics': 'count'},
        'labelcount': {'options': pooled + ['order', 'ties'], 'holdout': 'nothing', 'statistics': 'labelcount'},
        'label': {'options': pooled + ['levels', 'order'], 'means': {'levels': 'listed', 'order': 'sort'},
            'holdout': 'nothing', 'statistics': 'label'},
        'one_hot': {'options': pooled + ['levels', 'top'], 'holdout': 'nothing', 'statistics': 'one_hot'},
        'target_mean': {
            'options': pooled + target + ['monotonic', 'aggregate'], 'from_spec': taught, 'defaults': {'smoothing': 0},
            'holdout': 'nothing', 'statistics': 'target', 'estimates': true,
        },
        'leave_one_out': {
            'options': pooled + target, 'from_spec': taught, 'defaults': {'smoothing': 0},
            'holdout': 'row', 'statistics': 'target',
        },
        'out_of_fold': {
            'options': pooled + target + ['folds', 'group_by', 'fold_column', 'monotonic', 'aggregate'],
            'from_spec': taught, 'defaults': {'smoothing': 'auto'},
            'holdout': 'fold', 'statistics': 'target', 'estimates': true,
        },
        'past_only': {
            'options': shared + target + time + ['window', 'aggregate'], 'from_spec': taught + ['time'],
                'defaults': {'smoothing': 10},
            'means': {'events': 'table'}, 'holdout': 'future', 'statistics': 'target',
        },
        'history': {
            'options': shared + time + ['statistics', 'windows'], 'from_spec': ['time'],
            'defaults': {'suffix': 'history', 'statistics': ['count']},
            'means': {'events': 'table'}, 'holdout': 'future', 'statistics': 'history', 'format': 2,
        },
        'group': {
            'options': pooled + ['statistics'], 'means': {'statistics': 'figures'}, 'defaults': {'suffix': 'group'},
            'holdout': 'nothing', 'statistics': 'group', 'format': 2,
        },
        'number': {
            'options': ['method', 'columns', 'suffix', 'decimal'], 'defaults': {'suffix': 'number'},
            'holdout': 'nothing', 'statistics': 'number', 'unlearned': true,
        },
    }) }}
{% endmacro %}
