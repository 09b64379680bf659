{#- Every key of a spec and every option of an entry. An output's recipe has one value for each row.

    form       its row in `_forms`
    default    its value in a recipe where nothing else sets it; none if left out
    shapes     'key'       how a row's level is made
               'cells'     what is summed, so a summary depends on it
               'value'     the number that is made of the sums
               'training'  the training rows alone, so no stored table depends on it
               'refit'     how one fit follows another, so no signature holds it
               'outputs'   which outputs there are, and their names
    each       it lists values of that other option, and there is an output for each
    in_spec    it may stand at the top of a spec
    excludes   options that cannot stand beside it
    rules      the only smoothing rules that it goes with
    defaults   other options' defaults where it is set
    format     the format of stored table that it needs, if not 1
    role       what the columns that it names are read as, if it names any

    Signatures hold the options that shape 'cells' and 'value', in this order, where they differ from the default.
    Stored tables hold signatures, so the order and the defaults must never change. -#}
{% macro _options() %}
    {{ return({
        'encoders': {'shapes': 'outputs', 'in_spec': true},
        'keep': {'form': 'kept', 'shapes': 'outputs', 'in_spec': true},
        'combine': {'form': 'combine', 'shapes': 'outputs', 'in_spec': true},
        'quote': {'form': 'boolean', 'shapes': 'outputs', 'in_spec': true},
        'events': {'form': 'event_tables', 'shapes': 'outputs', 'in_spec': true},
        'codes': {'form': 'choice', 'choices': ['fresh', 'kept'], 'shapes': 'refit', 'in_spec': true},
        'max_age': {'form': 'duration', 'above_zero': true, 'shapes': 'refit', 'in_spec': true},
        'suffix': {'form': 'suffix', 'shapes': 'outputs'},
        'max_cross': {'form': 'integer', 'min': 2, 'max': 3, 'shapes': 'outputs'},
        'decimal': {'form': 'decimal', 'shapes': 'outputs'},
        'columns': {'form': 'keys', 'shapes': 'key', 'role': 'level'},
        'aggregate': {'form': 'aggregates', 'shapes': 'outputs'},
        'derive': {'form': 'derive', 'shapes': 'key', 'in_spec': true},
        'parent': {'form': 'columns', 'shapes': 'key', 'excludes': ['min_count', 'max_levels'], 'rules': ['fixed'],
            'defaults': {'smoothing': 10}},
        'partition_by': {'form': 'columns', 'shapes': 'key', 'in_spec': true, 'role': 'partition'},

        'target': {'form': 'column', 'shapes': 'cells', 'in_spec': true, 'role': 'target'},
        'weight': {'form': 'column', 'shapes': 'cells', 'in_spec': true, 'role': 'weight'},
        'time': {'form': 'column', 'shapes': 'cells', 'in_spec': true, 'role': 'time'},
        'known_at': {'form': 'column', 'shapes': 'cells', 'role': 'time'},
        'positive': {'form': 'value', 'shapes': 'cells', 'in_spec': true, 'excludes': ['classes']},
        'delay': {'form': 'duration', 'default': 0, 'shapes': 'cells', 'excludes': ['known_at']},
        'delay_unit': {'shapes': 'cells'},
        'summed': {'form': 'column', 'shapes': 'cells', 'role': 'number'},
        'counted': {'form': 'column', 'shapes': 'cells', 'role': 'level'},
        'table': {'form': 'suffix', 'shapes': 'cells'},
        'where': {'form': 'where', 'shapes': 'cells'},

        'method': {'shapes': 'value'},
        'scale': {'form': 'choice', 'choices': ['max', 'total', 'log'], 'shapes': 'value'},
        'order': {'form': 'choice', 'choices': ['descending', 'ascending'], 'default': 'descending', 'shapes': 'value'},
        'ties': {'form': 'choice', 'choices': ['break', 'share'], 'default': 'break', 'shapes': 'value'},
        'level': {'form': 'level', 'shapes': 'value'},
        'rank': {'shapes': 'value'},
        'statistic': {'form': 'statistic', 'choices': ['mean', 'woe', 'std'], 'default': 'mean', 'shapes': 'value'},
        'smoothing': {'form': 'smoothing', 'shapes': 'value'},
        'inflection': {'shapes': 'value'},
        'steepness': {'shapes': 'value'},
        'prior': {'form': 'number', 'shapes': 'value'},
        'window': {'form': 'duration', 'above_zero': true, 'shapes': 'value'},
        'min_count': {'form': 'integer', 'min': 1, 'default': 1, 'shapes': 'value'},
        'nulls': {'form': 'choice', 'choices': ['level', 'keep'], 'default': 'level', 'shapes': 'value'},
        'unseen': {'form': 'number_or_null', 'shapes': 'value'},
        'half_life': {'form': 'duration', 'above_zero': true, 'shapes': 'value', 'excludes': ['window', 'windows'],
            'rules': ['fixed']},
        'refresh': {'form': 'duration', 'above_zero': true, 'shapes': 'value'},
        'max_levels': {'form': 'integer', 'min': 1, 'shapes': 'value'},
        'include_self': {'form': 'boolean', 'default': true, 'shapes': 'value'},
        'listed': {'form': 'listed', 'shapes': 'value', 'excludes': ['order'], 'format': 2},
        'sort': {'form': 'choice', 'choices': ['text', 'value'], 'default': 'text', 'shapes': 'value'},
        'quantile': {'shapes': 'value'},
        'monotonic': {'form': 'choice', 'choices': ['increasing', 'decreasing', 'auto'], 'shapes': 'value',
            'excludes': ['min_count', 'max_levels', 'parent'], 'rules': ['fixed', 'auto']},
        'last_rows': {'shapes': 'value'},

        'classes': {'form': 'classes', 'shapes': 'outputs', 'each': 'positive', 'in_spec': true},
        'levels': {'form': 'levels', 'shapes': 'outputs', 'each': 'level', 'excludes': ['top']},
        'top': {'form': 'ranks', 'min': 1, 'shapes': 'outputs', 'each': 'rank'},
        'statistics': {'form': 'statistics', 'shapes': 'outputs', 'each': 'statistic',
            'choices': ['count', 'since_last', 'since_first'],
            'of_column': {
                'sum': 'summed', 'mean': 'summed', 'min': 'summed', 'max': 'summed', 'std': 'summed', 'last': 'summed',
                'first': 'summed', 'distinct': 'counted',
            }},
        'figures': {'form': 'statistics', 'shapes': 'outputs', 'each': 'statistic', 'choices': [],
            'of_column': ['mean', 'std', 'min', 'max']},
        'windows': {'form': 'windows', 'above_zero': true, 'shapes': 'outputs', 'each': 'window'},

        'row_id': {'form': 'columns', 'shapes': 'training', 'in_spec': true, 'role': 'row_id'},
        'seed': {'form': 'integer', 'default': 0, 'shapes': 'training', 'in_spec': true},
        'noise': {'form': 'number', 'min': 0, 'default': 0, 'shapes': 'training'},
        'noise_type': {'form': 'choice', 'choices': ['multiplicative', 'additive'], 'default': 'multiplicative',
            'shapes': 'training'},
        'folds': {'form': 'integer', 'min': 2, 'max': 1000, 'default': 5, 'shapes': 'training'},
        'group_by': {'form': 'columns', 'shapes': 'training', 'role': 'fold'},
        'fold_column': {'form': 'column', 'shapes': 'training', 'excludes': ['folds', 'group_by'], 'role': 'fold'},
    }) }}
{% endmacro %}

{#- The arguments of the public macros that are not options too. -#}
{% macro _arguments() %}
    {{ return({
        'by': {'form': 'columns'},
        'column': {'form': 'columns'},
        'column_name': {'form': 'columns'},
        'period': {'form': 'column'},
        'periods': {'form': 'integer', 'min': 1},
        'exclude': {'form': 'columns'},
        'kinds': {'form': 'kinds', 'choices': ['number', 'category', 'tags', 'text', 'date', 'id']},
        'max_outputs': {'form': 'integer', 'min': 1, 'max': 500},
        'allow_leak': {'form': 'boolean'},
        'fractions': {'form': 'fractions'},
        'max': {'form': 'number', 'min': 0, 'max': 1},
        'max_psi': {'form': 'number', 'min': 0},
        'max_null': {'form': 'number_or_null', 'min': 0, 'max': 1},
    }) }}
{% endmacro %}
