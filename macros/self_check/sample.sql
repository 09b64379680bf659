{#- A query of the self-check, over its twelve rows. `guard` says what to spoil in it.
    The rows are written without the package's own quoting, which is under test. -#}
{% macro _self_check_sql(query, guard={}) %}
    {% set awkward = "'it' || {} || 's ' || {}".format(dbt_encoders._character(39), dbt_encoders._character(92)) %}
    {% set rows = [
        ["'a'", 'x', 1, 1, '02-28 00'],
        ["'A'", 'y', 0, 2, '02-28 01'],
        ["'a '", 'x', 3, 1, '02-28 01'],
        ["''", 'y', 2, 0.5, '02-28 05'],
        ["'null'", 'x', 5, 1, '02-28 09'],
        ['null', 'x', 1, 1, '02-29 00'],
        [awkward, 'y', 4, 3, '02-29 01'],
        ["'é|~'", 'x', 0, 1, '02-29 02'],
        ["'a'", 'y', 2, 1, '02-29 06'],
        ["'😀'", 'x', 7, 2, '03-01 00'],
        ["'～'", 'x', 1, 1, '03-01 01'],
        ["'a'", 'y', 6, 1, '03-01 02'],
    ] %}
    {% set cells = {'id': [], 'word': [], 'shop': [], 'y': [], 'w': [], 'paid_at': [], 'paid_on': []} %}
    {% for word, shop, y, w, hour in rows %}
        {% set row = dict({
            'id': loop.index, 'word': word, 'shop': "'{}'".format(shop), 'y': y, 'w': w,
            'paid_at': "'2024-{}:00:00'".format(hour), 'paid_on': "'2024-{}'".format(hour[:5]),
        }, **(guard.get('last_row', {}) if loop.last else {})) %}
        {% for name, values in cells.items() %}
            {% do values.append(row[name]) %}
        {% endfor %}
    {% endfor %}
    {% set types = {'id': 'integer', 'word': dbt.type_string(), 'shop': dbt.type_string(),
        'paid_at': dbt.type_timestamp(), 'paid_on': 'date'} %}
    {% set sql %}
with
{#- A union of twelve selects would cost Trino stages at every read. #}
sample_rows as (
    select
    {%- for name, values in cells.items() %}
        {%- set value = dbt_encoders._pick('place', values) | indent(8) %}
        {{ 'cast({} as {})'.format(value, types[name]) if name in types else value }} as {{ name }}{{ ','
            if not loop.last }}
    {%- endfor %}
    from {{ dbt_encoders._numbers('place', range(1, rows | length + 1), dbt_encoders._traits()) }} as places
)
{%- for name, select in query.steps.items() %},
{{ name }} as (
{{ guard.get('steps', {}).get(name, select) }}
)
{%- endfor %}
{{ query.select }}
    {% endset %}
    {{ return(dbt_encoders._finished(sql)) }}
{% endmacro %}
