{#- How an output is put in words. Each {name} is an option, or one of the words of `_description_words`. -#}

{#- How the sentence starts. The keys and `when` are as in `_statistics`, and an output takes the first row that
    fits. -#}
{% macro _descriptions() %}
    {% set counted, same = 'number of {counted_rows} with the same {key}', '{rows} with the same {key}' %}
    {% set ranked = "The rank of this row's {key} by its number of training rows, from 0 for the " %}
    {% set code = "A code for this row's {key}: its position, from 0, " %}
    {% set figures = [
        {'when': {'statistic': 'mean'}, 'says': 'The average of {summed} over ' ~ same},
        {'when': {'statistic': 'min'}, 'says': 'The lowest {summed} among ' ~ same},
        {'when': {'statistic': 'max'}, 'says': 'The highest {summed} among ' ~ same},
        {'when': {'statistic': 'std'}, 'says': 'The standard deviation of {summed} among ' ~ same},
    ] %}
    {{ return({
        'count': [
            {'when': {'scale': 'max'}, 'says': 'The ' ~ counted ~ ', divided by that of the most frequent'},
            {'when': {'scale': 'total'}, 'says': 'The ' ~ counted ~ ', as a share of all training rows'},
            {'when': {'scale': 'log'}, 'says': 'The natural logarithm of one plus the ' ~ counted},
            {'when': {'scale': none}, 'says': 'The ' ~ counted},
        ],
        'labelcount': [
            {'when': {'order': 'ascending'}, 'says': ranked ~ 'rarest'},
            {'when': {'order': 'descending'}, 'says': ranked ~ 'most frequent'},
        ],
        'label': [
            {'when': {'listed': 'set'}, 'says': code ~ 'in a fixed list'},
            {'when': {'sort': 'own'}, 'says': 'The {key}, as a number'},
            {'when': {'sort': 'value'}, 'says': code ~ 'among the training values from the lowest'},
            {'when': {'sort': 'text'}, 'says': code ~ 'among the sorted training values'},
        ],
        'one_hot': [
            {'when': {'rank': 'set'},
                'says': '1 if {own_key} is number {place} by frequency in training, and otherwise 0'},
            {'when': {}, 'says': '1 if {own_key} is {level}, and otherwise 0'},
        ],
        'target': [
            {'when': {'statistic': 'woe'}, 'says': 'The weight of evidence for {outcome} among ' ~ same
                ~ ', which is above 0 where it is likelier than overall'},
            {'when': {'statistic': 'std'}, 'says': 'The standard deviation of {outcome} among ' ~ same},
            {'when': {'statistic': 'quantile'}, 'says': 'The {quantile} quantile of {outcome} among ' ~ same},
            {'when': {'statistic': 'mean', 'positive': 'set'}, 'says': 'The rate of {outcome} among ' ~ same},
            {'when': {'statistic': 'mean'}, 'says': 'The average of {outcome} among ' ~ same},
        ],
        'number': [{'when': {}, 'says': "This row's {key} as a number: days since 1970 for a date, and seconds for a "
            ~ 'duration or a time of day'}],
        'group': figures,
        'history': figures + [
            {'when': {'statistic': 'count'}, 'says': 'The number of ' ~ same},
            {'when': {'statistic': 'sum'}, 'says': 'The sum of {summed} over ' ~ same},
            {'when': {'statistic': 'last'}, 'says': 'The latest {summed} among ' ~ same},
            {'when': {'statistic': 'first'}, 'says': 'The earliest {summed} among ' ~ same},
            {'when': {'statistic': 'distinct'}, 'says': 'The number of different values of {counted} among ' ~ same},
            {'when': {'statistic': 'since_last'},
                'says': 'The time since the latest of the ' ~ same ~ ', in seconds unless {time} is a number'},
            {'when': {'statistic': 'since_first'},
                'says': 'The time since the first of the ' ~ same ~ ', in seconds unless {time} is a number'},
        ],
    }) }}
{% endmacro %}

{#- How it goes on: the clause of each option that is not at its default, and not 0. -#}
{% macro _description_clauses() %}
    {{ return({
        'partition_by': ', within the same {partition_by}',
        'where': ', where {where}',
        'last_rows': ', over the last {last_rows} of them',
        'window': ', over the last {window}',
        'half_life': ", where a row's weight halves every {half_life}",
        'delay': ', with each row known only after {delay}',
        'known_at': ', with each row known only after its {known_at}',
        'refresh': ', refreshed every {refresh}',
        'weight': ', weighted by {weight}',
        'smoothing': ', pulled towards {pulled_to} where rows are few',
        'monotonic': ', made to move in one direction across the ranges',
        'min_count': ', with values of fewer than {min_count} training rows taken as one',
        'max_levels': ', with all but the {max_levels} most frequent values taken as one',
        'aggregate': ", as the {aggregate} over this row's {tokens}",
        'noise': ', with random noise on training rows',
        'nulls': ', or empty where {parts} is missing',
    }) }}
{% endmacro %}

{% macro _description_nouns() %}
    {{ return({
        'rows': {'nothing': 'training rows', 'row': 'other training rows', 'fold': 'training rows in other folds',
            'future': 'earlier rows'},
        'derived': {
            'bins': 'range', 'quantiles': 'range', 'buckets': 'hash bucket', 'delimiter': 'item', 'array': 'item',
            'words': 'word', 'ascii_words': 'word', 'grams': 'character gram',
            'year': 'year', 'month': 'month', 'day': 'day of the month', 'weekday': 'weekday', 'hour': 'hour',
            'day_of_year': 'day of the year', 'latest': 'latest value',
        },
        'aggregates': {'mean': 'average', 'min': 'lowest value', 'max': 'highest value', 'sum': 'sum'},
    }) }}
{% endmacro %}
