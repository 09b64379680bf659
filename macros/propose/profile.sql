{#- What the whole table tells of each column: its `family`, the rows in which it is `present`, its `distinct` values,
    and the figures of its family. -#}
{% macro _profile(table) %}
    {% set columns = [table.target] + ([table.time] if table.time else [])
        + table.columns | rejectattr('kind') | list %}
    {% set figures = [[table, 'rows', 'count(*)']] %}
    {% for column in columns %}
        {% set sql = dbt_encoders._own(table, column) %}
        {% do figures.extend([
            [column, 'family', 'max(case when {} is not null then {} end)'.format(sql, dbt_encoders._family(sql))],
            [column, 'present', 'count({})'.format(sql)],
        ]) %}
    {% endfor %}
    {% do dbt_encoders._ask(table, figures, table.relation) %}

    {% set figures = [] %}
    {% for column in columns if column.family %}
        {% for key, aggregate in dbt_encoders._family_figures(table, column).items() %}
            {% do figures.append([column, key, aggregate]) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_encoders._ask(table, figures, table.relation) %}
{% endmacro %}

{% macro _family_figures(table, column) %}
    {% set sql, float = dbt_encoders._own(table, column), table.traits.float %}
    {% if column.family == 'array' %}
        {{ return({}) }}
    {% elif column.family == 'text' %}
        {% set text = dbt_encoders._exact('cast({} as {})'.format(sql, table.traits.text)) %}
        {% set figures = {'distinct': "count(distinct {} || '|')".format(text),
            'length': 'avg(cast(length({}) as {}))'.format(text, float)} %}
        {% for mark in [' ', ',', ';', '|'] %}
            {% do figures.update({mark: "avg(cast(length({0}) - length(replace({0}, '{1}', '')) as {2}))".format(text,
                mark, float)}) %}
        {% endfor %}
        {{ return(figures) }}
    {% endif %}
    {% set number = dbt_encoders._instant(sql) if column.family in ['date', 'timestamp']
        else dbt_encoders._number(sql) %}
    {% set step = '86400000000e0' if column.family in ['date', 'timestamp'] else '1' %}
    {{ return({
        'distinct': 'count(distinct {})'.format(number), 'present': 'count({})'.format(number),
        'low': 'min({})'.format(number), 'high': 'max({})'.format(number),
        'fractions': 'count(case when floor({0} / {1}) * {1} <> {0} then 1 end)'.format(number, step),
    }) }}
{% endmacro %}

{#- A column's level texts but NULL, the most frequent first. One query serves all of `columns`. -#}
{% macro _ask_levels(table, columns) %}
    {% set texts = [] %}
    {% for column in columns %}
        {% do texts.append(dbt_encoders._pack_columns([dbt_encoders._own(table, column)])) %}
        {% do column.update({'levels': []}) %}
    {% endfor %}
    {% set stack = dbt_encoders._unnest(texts) %}
    {% set sql %}
with
_enc_source as {{ table.traits.inline_hint }}(
    select * from {{ table.relation }}
),
select {{ stack.position }} as _enc_position, {{ stack.text }} as _enc_level, count(*) as _enc_count
from _enc_source
{{ stack.join }}
group by 1, 2
    {% endset %}
    {% set found = [] %}
    {% for row in (run_query(dbt_encoders._finished(dbt_encoders._tidy(sql))).rows if columns else [])
        if row[1] != '~n|' %}
        {% do found.append({'position': row[0] | int, 'text': row[1][:-1].replace('~p', '|').replace('~t', '~'),
            'rank': -(row[2] | int)}) %}
    {% endfor %}
    {% for level in found | sort(attribute='text', case_sensitive=true) | sort(attribute='rank') %}
        {% do columns[level.position - 1].levels.append(level.text) %}
    {% endfor %}
{% endmacro %}

{#- Sets `outcome`, the spec's keys that say what is predicted, and `judged`, the positive values to judge by. -#}
{% macro _read_target(table) %}
    {% set target, time = table.target, table.time %}
    {% set is_text = target.family == 'text' %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', [
        [table.rows == 0, 'the table has no rows'],
        [table.rows and target.get('distinct', 2 if target.family else 0) < 2,
            'the target {} is constant or always NULL, so there is nothing to predict'.format(target.name)],
        [target.family in ['date', 'timestamp', 'array'],
            'the target {} is a {}. Allowed: a number, a boolean or labels'.format(target.name, target.family)],
        [is_text and target.distinct > 20,
            'the target {} is text with over 20 labels. Cast it to a number, or merge the rare labels'.format(
                target.name)],
        [target.family == 'number' and target.present and [-target.low, target.high] | max > 1e100,
            'the target {} is infinite in some row. Make those values NULL'.format(target.name)],
        [time and table.rows and (time.family not in ['number', 'date', 'timestamp'] or time.present < table.rows),
            'the time {} must be a date, a timestamp or a number in every row'.format(time.name if time)],
        [time and table.delay and (table.delay is mapping) == (time.family == 'number'),
            '`delay` must be a plain number for a numeric time, and else a duration like {days: 7}'],
    ])) %}
    {% do dbt_encoders._ask_levels(table, [target] if is_text else []) %}
    {% set labels = target.get('levels', []) | sort(case_sensitive=true) %}
    {% do table.update({
        'outcome': {'classes': labels} if labels | length > 2 else {'positive': labels[-1]} if labels else {},
        'judged': target.levels[:3] if labels | length > 2 else labels[-1:] or [none],
    }) %}
{% endmacro %}
