{#- More queries for the self-check, in the form of `_self_check_queries`: of times, derived columns and stored tables.
    Those of a kind of column that the engine `lacks` are left out. -#}
{% macro _wider_self_checks() %}
    {% set history = {'time': 'paid_at', 'encoders': [{
        'method': 'history', 'columns': ['shop'], 'windows': [{'rows': 3}], 'suffix': 'h',
        'statistics': ['since_last', {'last': 'y'}, {'first': 'y'}, {'std': 'y'}],
    }]} %}
    {% set derived = {
        'derive': {
            'band': {'from': 'y', 'bins': {'quantiles': 3}},
            'bucket': {'from': 'id', 'buckets': 5},
            'hour': {'from': 'paid_at', 'part': 'hour', 'zone': 'America/New_York'},
            'weekday': {'from': 'paid_on', 'part': 'weekday'},
        },
        'encoders': [{'method': 'label', 'columns': ['band', 'bucket', 'hour', 'weekday'], 'suffix': 'code'}],
    } %}
    {% set summed = {'target': 'y', 'encoders': [{'method': 'target_mean', 'columns': ['w'], 'suffix': 'mean'}]} %}
    {% set kept = {
        'target': 'y', 'derive': {'band': {'from': 'w', 'bins': [1]}},
        'encoders': [{'method': 'leave_one_out', 'columns': ['band'], 'suffix': 'mean'}],
    } %}
    {% set lacks = dbt_encoders._traits().lacks %}
    {% set queries = {
        'history': {
            'steps': {'encoded': dbt_encoders.fit_transform('sample_rows', history)},
            'select': 'select shop_h_since_last, shop_h_last_y, shop_h_first_y, shop_h_std_y_3r'
                ~ ' from encoded order by id',
            'expected': {
                'history: seconds since the last row': [
                    none, none, 3600, 14400, 28800, 54000, 72000, 7200, 18000, 79200, 3600, 72000,
                ],
                'history: the last value': [none, none, 1, 0, 3, 5, 2, 1, 4, 0, 7, 2],
                'history: the first value': [none, none, 1, 0, 1, 1, 0, 1, 0, 1, 1, 0],
                'history: std in a window of rows': [
                    none, none, 0, 0, 1, 1.6329931619, 1, 1.6329931619, 1.6329931619, 2.1602468995, 3.0912061652,
                    0.9428090416,
                ],
            },
        },
        'derived': {
            'steps': {'encoded': dbt_encoders.fit_transform('sample_rows', derived)},
            'select': 'select band_code, bucket_code, hour_code, weekday_code from encoded order by id',
            'expected': {
                'derived: quantile bins': [0, 0, 1, 1, 2, 0, 2, 0, 1, 2, 0, 2],
                'derived: buckets': [3, 1, 3, 0, 3, 2, 4, 0, 1, 4, 1, 3],
                'derived: the hour in New York': [19, 20, 20, 0, 4, 19, 20, 21, 1, 19, 20, 21],
                'derived: the weekday of a date': [3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5],
            },
        },
        'summary': {
            'steps': {
                'summary': dbt_encoders.summarize('sample_rows', summed, 'paid_on'),
                'fitted': dbt_encoders.fit_from_summary('summary', summed),
            },
            'select': "select value from fitted where row_kind = 'level' order by value",
            'expected': {'stored: a fit from a summary': [2, 2.375, 3.5, 4]},
        },
        'export': {
            'steps': {
                'fitted': dbt_encoders.fit('sample_rows', summed),
                'exported': dbt_encoders.export('fitted', summed),
            },
            'select': "select level_key, value from exported where row_kind = 'level' order by value",
            'expected': {
                'stored: the levels of an export': ['0.5|', '1|', '2|', '3|'],
                'stored: the values of an export': [2, 2.375, 3.5, 4],
            },
        },
        'pieces': dbt_encoders._self_check_of_pieces(),
        'unlabelled': {
            'steps': {
                'fitted': dbt_encoders.fit('sample_rows', kept),
                'new_rows': 'select id, w from sample_rows where id <= 2',
                'encoded': dbt_encoders.transform('new_rows', kept, 'fitted'),
            },
            'select': 'select band_mean from encoded order by id',
            'expected': {'stored: transform of rows without a target': [21 / 9, 11 / 3]},
        },
    } %}
    {% do queries.update({} if 'booleans' in lacks else {'booleans': dbt_encoders._self_check_of_booleans()}) %}
    {% do queries.update({} if 'tokens' in lacks else {'tokens': dbt_encoders._self_check_of_tokens()}) %}
    {% do queries.update(dbt_encoders._self_checks_of_predictions()) %}
    {% do queries.update(dbt_encoders._self_checks_of_events()) %}
    {{ return(dict(queries, **dbt_encoders._self_checks_of_numbers())) }}
{% endmacro %}

{#- What only wide specs, odd text or some types would call. -#}
{% macro _self_check_of_pieces() %}
    {% set stack = dbt_encoders._unnest(['_enc_source.word', '_enc_source.shop']) %}
    {% set select %}
        select
            {{ stack.text }} as stacked,
            length({{ dbt_encoders._literal('a\u2028', dbt_encoders._traits()) }}) as characters,
            case when {{ dbt_encoders._spelling('_enc_source.word') }} is null then 1 else 0 end as is_plain
        from first_row as _enc_source
        {{ stack.join }}
        order by {{ stack.position }}
    {% endset %}
    {{ return({
        'steps': {'first_row': 'select word, shop from sample_rows where id = 1'},
        'select': select,
        'expected': {
            'levels: the keys of a wide spec are stacked in order': ['a', 'x'],
            'levels: a line separator is one character': [2, 2],
            'levels: text has no other spelling': [1, 1],
        },
    }) }}
{% endmacro %}

{% macro _self_check_of_booleans() %}
    {% set spec = {'target': 'paid', 'encoders': [
        {'method': 'label', 'columns': ['flag'], 'suffix': 'code'},
        {'method': 'target_mean', 'columns': ['shop'], 'suffix': 'mean'},
    ]} %}
    {{ return({
        'steps': {
            'flagged': 'select id, shop, y > 2 as flag, y > 2 as paid from sample_rows',
            'encoded': dbt_encoders.fit_transform('flagged', spec),
        },
        'select': 'select flag_code, shop_mean from encoded where id <= 4 order by id',
        'expected': {'booleans: as levels': [0, 0, 1, 0], 'booleans: as a target': [3 / 7, 0.4, 3 / 7, 0.4]},
    }) }}
{% endmacro %}

{% macro _self_check_of_tokens() %}
    {% set counts = {'method': 'count', 'aggregate': ['sum'], 'suffix': 'count'} %}
    {% set texts = {
        'derive': {'token': {'from': 'note', 'tokens': 'words'}, 'gram': {'from': 'note', 'tokens': {'grams': 2}}},
        'encoders': [dict(counts, columns=['token', 'gram'])],
    } %}
    {% set tags = {'derive': {'tag': {'from': 'tags', 'tokens': 'array'}},
        'encoders': [dict(counts, columns=['tag'])]} %}
    {% set noted = "select id, 'É, ' || word || ' ' || shop as note, {} as tags from sample_rows" %}
    {{ return({
        'steps': {
            'noted': noted.format(dbt.array_construct(['shop', "'x'"])),
            'encoded': dbt_encoders.fit_transform('noted', texts),
            'fitted': dbt_encoders.fit('noted', tags),
        },
        'select': "select token_count_sum, gram_count_sum, (select sum(value) from fitted where row_kind = 'level')"
            ~ ' as tags from encoded order by id',
        'expected': {
            'tokens: words in any script': [22, 21, 22, 16, 18, 1, 18, 17, 21, 17, 17, 21],
            'tokens: grams': [44, 42, 44, 32, 39, 1, 37, 34, 42, 34, 34, 42],
            'tokens: the elements of an array': [17] * 12,
        },
    }) }}
{% endmacro %}
