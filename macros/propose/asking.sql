{#- How `propose` queries a table. -#}

{#- The table's own column. -#}
{% macro _own(table, column) %}
    {{ return(dbt_encoders._column(column.name, {'traits': table.traits, 'quote': true})) }}
{% endmacro %}

{% macro _answer(sql) %}
    {{ return(run_query(dbt_encoders._query(sql)).rows) }}
{% endmacro %}

{#- Puts the results of `figures`, each [a dict, its key, an aggregate over `source`], in those dicts. Engines limit
    the items of a select. -#}
{% macro _ask(table, figures, source, ctes='') %}
    {% for batch in figures | batch(900) %}
        {% set sql %}
with
{{ ctes }}
_enc_asked as {{ table.traits.inline_hint }}(
    select * from {{ source }}
),
select
    {% for holder, key, aggregate in batch %}
    {{ aggregate | indent(4) }} as _enc_figure{{ loop.index }},
    {% endfor %}
from _enc_asked as _enc_source
        {% endset %}
        {% set row = dbt_encoders._answer(sql)[0] %}
        {% for holder, key, aggregate in batch %}
            {% do holder.update({key: dbt_encoders._figure_of(row[loop.index0])}) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{% macro _figure_of(value) %}
    {{ return(value if value is none or value is string else value | float) }}
{% endmacro %}

{#- The same `figures`, {key: aggregate}, for each of `asked`: [the dict that gets them, a value of `source`]. The
    values are stacked, so that one more costs the engine one more expression to plan.

    `_enc_stacked` has a row for each row and value, with the value's `place` from 1, the value as `x`, and the
    `carried` expressions. The CTEs `steps` lead from there to `_enc_asked`, which the figures read. -#}
{% macro _ask_each(table, asked, figures, steps, source, carried={}, ctes='') %}
    {% for batch in asked | batch(100) %}
        {% set stack = dbt_encoders._unnest(batch | map('last') | list) %}
        {% set sql %}
with
{{ ctes }}
_enc_read as {{ table.traits.inline_hint }}(
    select * from {{ source }}
),
_enc_stacked as (
    select
        {{ stack.position }} as place,
        {{ stack.text }} as x,
        {% for name, value in carried.items() %}
        {{ value }} as {{ name }},
        {% endfor %}
    from _enc_read as _enc_source
    {{ stack.join }}
),
{{ steps }}
select
    place,
    {% for aggregate in figures.values() %}
    {{ aggregate }} as _enc_figure{{ loop.index }},
    {% endfor %}
from _enc_asked
group by place
        {% endset %}
        {% for row in dbt_encoders._answer(sql) %}
            {% set holder = batch[row[0] | int - 1][0] %}
            {% for key in figures %}
                {% do holder.update({key: dbt_encoders._figure_of(row[loop.index])}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{#- Gives each of `columns` its `levels`: its level texts but NULL, the most frequent first. -#}
{% macro _ask_levels(table, columns) %}
    {% for batch in columns | batch(100) %}
        {% set texts, found = [], [] %}
        {% for column in batch %}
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
        {% for row in dbt_encoders._answer(sql) if row[1] != '~n|' %}
            {% do found.append({'position': row[0] | int, 'text': row[1][:-1].replace('~p', '|').replace('~t', '~'),
                'rank': -(row[2] | int)}) %}
        {% endfor %}
        {% for level in found | sort(attribute='text', case_sensitive=true) | sort(attribute='rank') %}
            {% do batch[level.position - 1].levels.append(level.text) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
