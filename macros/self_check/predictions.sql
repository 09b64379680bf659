{#- The self-check's queries of `predict`. Its leaves are exact in 32 bits, which not every engine has. -#}
{% macro _self_checks_of_predictions() %}
    {% set estimator = {
        'outputs': ['p', 'q'], 'link': 'softmax', 'bits': 32, 'row_id': ['id'], 'units': {},
        'inputs': [{'alias': 'x1', 'name': 'gaps', 'meaning': none}],
    } %}
    {% set terms = [['0.5e0', 'case when x1 <= 1e0 then 1e0 when x1 is null then -1e3 else -0.25e0 end'], ['0e0']] %}
    {{ return({'predictions': {
        'steps': {
            'scored': 'select id, nullif(y, 0) as gaps from sample_rows',
            'predicted': dbt_encoders.predict('scored', {'keep': ['gaps']}, estimator, terms),
        },
        'select': 'select p from predicted where id <= 3 order by id',
        'expected': {'predictions: a tree on its threshold, and with NULL': [0.8175744762, 0, 0.5621765009]},
    }}) }}
{% endmacro %}
