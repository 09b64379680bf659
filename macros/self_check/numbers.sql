{#- The self-check's queries of `number`, `group`, `combine` and `keep`. -#}
{% macro _self_checks_of_numbers() %}
    {% set spec = {
        'encoders': [
            {'method': 'number', 'columns': ['price', 'paid_on', 'clock']},
            {'method': 'group', 'columns': ['shop'], 'statistics': [{'mean': 'y'}, {'max': 'y'}]},
        ],
        'combine': {'share': {'ratio': ['shop_group_mean_y', 'y']}, 'gap': {'difference': ['share', 'id']}},
    } %}
    {% set elapsed = dbt_encoders._elapsed('clock') %}
    {% set clock = elapsed.get('example', "cast('13:05:00' as time)") if elapsed else 47100 %}
    {% set price = dbt_encoders._pick('id', ["'€1,200.50'", "'-74 bhp'", "'1,5'", "'?'"]) %}
    {% set kept = {'keep': ['y']} %}
    {{ return({
        'numbers': {
            'steps': {
                'priced': 'select id, shop, y, paid_on, {} as price, {} as clock from sample_rows'.format(price, clock),
                'encoded': dbt_encoders.fit_transform('priced', spec),
            },
            'select': 'select price_number, paid_on_number, clock_number, shop_group_max_y, gap'
                ~ ' from encoded where id <= 4 order by id',
            'expected': {
                'numbers: in text': [1200.5, -74, none, none],
                'numbers: of a date': [19781] * 4,
                'numbers: of a time of day': [47100] * 4,
                'numbers: group': [7, 6, 7, 6],
                'numbers: combine, with a division by 0': [11 / 7, none, -15 / 7, -2.6],
            },
        },
        'added': {
            'steps': {'spread': 'select cast({} as {}) as x from sample_rows'.format(
                'case id when 1 then 1e17 when 12 then -1e17 else y end', dbt_encoders._traits().float)},
            'select': 'select {} as total from spread'.format(dbt_encoders._exact_sum('x')),
            'expected': {'numbers: a sum keeps small terms beside large ones': [25]},
        },
        'kept': {
            'steps': {
                'fitted': dbt_encoders.fit('sample_rows', kept),
                'exported': dbt_encoders.export('fitted', kept),
            },
            'select': "select count(*) as found from exported where detail like '%\"keep\": _\"y\"_%'",
            'expected': {'numbers: an export names those to keep': [1]},
        },
    }) }}
{% endmacro %}
