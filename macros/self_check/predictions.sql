{#- The self-check's queries of `predict`, and of `recent` on a log that lacks an output.
    The tree's leaves are exact in 32 bits, which not every engine has. -#}
{% macro _self_checks_of_predictions() %}
    {% set estimator = {
        'outputs': ['p', 'q'], 'link': 'softmax', 'bits': 32, 'row_id': ['id'], 'units': {},
        'inputs': [{'alias': 'x1', 'name': 'gaps', 'meaning': none}],
    } %}
    {% set terms = [['0.5e0', 'case when x1 <= 1e0 then 1e0 when x1 is null then -1e3 else -0.25e0 end'], ['0e0']] %}
    {% set logged = dbt_encoders._read_spec({'encoders': [
        {'method': 'count', 'columns': ['shop', 'word'], 'suffix': 'count'},
    ]}) %}
    {{ return({'predictions': {
        'steps': {
            'scored': 'select id, nullif(y, 0) as gaps from sample_rows',
            'predicted': dbt_encoders.predict('scored', {'keep': ['gaps']}, estimator, terms),
        },
        'select': 'select p from predicted where id <= 3 order by id',
        'expected': {'predictions: a tree on its threshold, and with NULL': [0.8175744762, 0, 0.5621765009]},
    }, 'recent': {
        'steps': {
            'logged': 'select paid_on, y as shop_count from sample_rows',
            'tonight': 'select * from sample_rows where id = 12',
            'earlier': dbt_encoders._tidy(dbt_encoders._recent('tonight', logged, 'logged', 'paid_on', 1)),
        },
        'select': 'select coalesce(word_count, shop_count) as found from earlier order by 1',
        'expected': {'predictions: the last period of a log': [0, 1, 2, 4]},
    }}) }}
{% endmacro %}
