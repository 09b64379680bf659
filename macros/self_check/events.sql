{#- The self-check's queries of `labels`, and of a `latest` column in a fit where the engine can serve one. -#}
{% macro _self_checks_of_events() %}
    {% set question = {
        'entity': 'shop', 'time': 'paid_at', 'cut_offs': {'first': '2024-02-28 01:00:00', 'every': {'days': 1}},
        'active': {'days': 1}, 'horizon': {'days': 1}, 'where': {'y': {'above': 1}}, 'targets': {'spend': {'sum': 'y'}},
    } %}
    {% set spec = {
        'time': 'paid_at',
        'events': {'paid': {'delay': {'hours': 1}}},
        'derive': {'last_y': {'from': 'y', 'latest': {'events': 'paid', 'columns': ['shop']}}},
        'encoders': [{'method': 'label', 'columns': ['last_y'], 'levels': [1, 2, 7], 'suffix': 'code'}],
    } %}
    {% set queries = {'labels': {
        'steps': {'asked': dbt_encoders.labels('sample_rows', question)},
        'select': 'select {} / 3600000000e0 as hours, spend from asked order by cut_off, shop'.format(
            dbt_encoders._instant('cut_off')),
        'expected': {
            'events: the cut-offs of labels': [474745, 474769, 474769, 474793, 474793],
            'events: their targets, within bounds': [8, 7, 6, none, none],
        },
    }} %}
    {% if dbt_encoders._maybe_held('any', {}) %}
        {% do queries.update({'latest': {
            'steps': {
                'fitted': dbt_encoders.fit('sample_rows', spec, "'2024-03-01 01:30:00'", {'paid': 'sample_rows'}),
                'new_rows': 'select id, shop from sample_rows where id <= 2',
                'encoded': dbt_encoders.transform('new_rows', spec, 'fitted'),
            },
            'select': 'select last_y_code from encoded order by id',
            'expected': {'events: a stored latest level, with a delay': [2, 1]},
        }}) %}
    {% endif %}
    {{ return(queries) }}
{% endmacro %}
