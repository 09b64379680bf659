{#- The self-check's queries of `labels`, of a `latest` column, and of how a row that may lack one is read.
    A fit of one inside a `transform` would be too much for an engine that inlines CTEs. -#}
{% macro _self_checks_of_events() %}
    {% set question = {
        'entity': 'shop', 'time': 'paid_at', 'cut_offs': {'first': '2024-02-28 01:00:00', 'every': {'days': 1}},
        'active': {'days': 1}, 'horizon': {'days': 1}, 'where': {'y': {'above': 1}}, 'targets': {'spend': {'sum': 'y'}},
    } %}
    {% set spec = {
        'time': 'paid_at',
        'events': {'paid': {'delay': {'hours': 1}}},
        'derive': {'last_y': {'from': 'y', 'latest': {'events': 'paid', 'columns': ['shop']}}},
        'encoders': [{'method': 'label', 'columns': ['last_y'], 'levels': [0, 1, 2, 3, 4, 5], 'suffix': 'code'}],
    } %}
    {% set queries = {'labels': {
        'steps': {'asked': dbt_encoders.labels('sample_rows', question)},
        'select': 'select {} / 3600000000e0 as hours, spend from asked order by cut_off, shop'.format(
            dbt_encoders._instant('cut_off')),
        'expected': {
            'events: the cut-offs of labels': [474745, 474769, 474769, 474793, 474793],
            'events: their targets, within bounds': [8, 7, 6, none, none],
        },
    }, 'latest': {
        'steps': {'encoded': dbt_encoders.fit_transform('sample_rows', spec, {'paid': 'sample_rows'})},
        'select': 'select last_y_code from encoded where id >= 4 order by id',
        'expected': {'events: the latest level, with a delay': [0, 3, 5, 2, 1, 4, 0, 0, 2]},
    }} %}
    {% do queries.pop('latest') if 'latest_of_cte' in dbt_encoders._traits().lacks else none %}
    {% set names = dbt_encoders._identifiers(['shop', 'town'], dbt_encoders._traits()) %}
    {% set held = dbt_encoders._maybe_held('first_row', {'own': names[0], 'other': names[1]}) %}
    {% if held %}
        {% do queries.update({'held': {
            'steps': {
                'first_row': 'select id, shop from sample_rows where id = 1',
                'found': held.get('select') or 'select own, other from first_row\n' ~ held.joins,
            },
            'select': 'select {} || {} as texts from found'.format(
                dbt_encoders._text('own'), dbt_encoders._text('other')),
            'expected': {'events: a row may hold its latest level, or lack it': ['x~absent~']},
        }}) %}
    {% endif %}
    {{ return(queries) }}
{% endmacro %}
