{#- Each query's CTEs, its last select, and for each of that select's columns a check with its values.
    The values are those of the tests' independent reference, to ten places. -#}
{% macro _self_check_queries() %}
    {% set levels = {'encoders': [
        {'method': 'count', 'columns': ['word'], 'suffix': 'count'},
        {'method': 'label', 'columns': ['word'], 'suffix': 'label'},
        {'method': 'one_hot', 'columns': ['word'], 'levels': ["it's \\"], 'suffix': 'is'},
    ]} %}
    {% set means = {'target': 'y', 'weight': 'w', 'row_id': 'id', 'encoders': [
        {'method': 'out_of_fold', 'columns': ['shop'], 'folds': 3, 'smoothing': 2, 'suffix': 'folds'},
        {'method': 'leave_one_out', 'columns': ['shop'], 'noise': 0.1, 'suffix': 'noisy'},
        {'method': 'past_only', 'columns': ['shop'], 'time': 'paid_at', 'delay': 0, 'window': {'days': 1},
            'smoothing': 0, 'suffix': 'past'},
    ]} %}
    {% set served = {'target': 'y', 'encoders': [{'method': 'target_mean', 'columns': ['word'], 'suffix': 'mean'}]} %}
    {% set counted = {'row_id': 'id', 'encoders': [{'method': 'count', 'columns': ['shop'], 'suffix': 'count'}]} %}
    {% set hashes %}
        select
            {{ dbt_encoders.fold(['id', 'paid_on'], 1000) }} as by_day,
            {{ dbt_encoders.fold('known_word', 1000) }} as by_word,
            {{ dbt_encoders.split('id', [{'a': 0.5}, {'b': 0.5}]) }} as by_id
        from worded
        order by id
    {% endset %}

    {% set queries = {
        'levels': {
            'steps': {'encoded': dbt_encoders.fit_transform('sample_rows', levels)},
            'select': 'select word_count, word_label, word_is_it_s__ from encoded order by id',
            'expected': {
                "levels: 'a', 'A', 'a ', '', 'null' and NULL are six": [3, 1, 1, 1, 1, 1, 1, 1, 3, 1, 1, 3],
                'levels: text sorts by code point': [2, 1, 3, 0, 5, 9, 4, 6, 2, 8, 7, 2],
                'levels: a named level may hold a quote and a backslash': [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0],
            },
        },
        'hashes': {
            'steps': {'worded': "select id, paid_on, coalesce(word, 'none') as known_word from sample_rows"},
            'select': hashes,
            'expected': {
                'hashes: fold of a number and a date': [418, 201, 960, 772, 981, 568, 183, 487, 133, 804, 280, 456],
                'hashes: fold of awkward text': [383, 370, 846, 535, 949, 168, 491, 592, 383, 593, 923, 383],
                'hashes: split': 'aabbbabababa' | list,
            },
        },
        'means': {
            'steps': {'encoded': dbt_encoders.fit_transform('sample_rows', means)},
            'select': 'select shop_folds, shop_noisy, shop_past from encoded order by id',
            'expected': {
                'values: out_of_fold with weights': [
                    4.7719298246, 3.950877193, 4.7719298246, 1.9666666667, 3.0706521739, 4.7719298246,
                    1.9666666667, 4.7719298246, 2.4753623188, 1.85, 3.0706521739, 2.4753623188,
                ],
                'values: leave_one_out with noise': [
                    3.5889177281, 3.7886771381, 2.5485610199, 2.5974914508, 2.8834568562, 3.3855092747,
                    1.8496688158, 3.1816790238, 3.2610046695, 2.0716604637, 3.2321726852, 2.6109509288,
                ],
                'values: past_only with a window': [none, 1, 1, 0, 2, 3, 0.4, 3, 4, 0.5, 14 / 3, 2],
            },
        },
        'served': {
            'steps': {
                'training': 'select * from sample_rows where id <= 9',
                'fitted': dbt_encoders.fit('training', served),
                'kept': 'select * from fitted',
                'encoded': dbt_encoders.transform('sample_rows', served, 'kept'),
            },
            'select': 'select word_mean from encoded order by id',
            'expected': {'values: fit and transform, with unseen levels': [1.5, 0, 3, 2, 5, 1, 4, 0, 1.5, 2, 2, 1.5]},
        },
        'validated': {
            'steps': {'encoded': dbt_encoders.cross_validation('sample_rows', counted, 2)},
            'select': 'select shop_count from encoded where is_validation order by id',
            'expected': {'values: cross_validation': [2, 3, 2, 2, 5, 5, 2, 2, 3, 2, 2, 2]},
        },
    } %}
    {{ return(dict(queries, **dbt_encoders._wider_self_checks())) }}
{% endmacro %}

{#- Each spoils one thing in a query above: values of the last row, or a CTE. Nothing but a guard objects to any of
    them. -#}
{% macro _self_check_guards() %}
    {{ return({
        'guards: a negative weight stops fit_transform': {'query': 'means', 'last_row': {'w': -1}},
        'guards: a NULL key stops fold and split': {'query': 'hashes', 'last_row': {'id': 'null'}},
        'guards: a fitted table that lost a level stops transform': {
            'query': 'served',
            'steps': {'kept': "select * from fitted where level_key is null or level_key <> 'a|'"},
        },
    }) }}
{% endmacro %}
