{#- A source is the `table` that a lookup learns from, and by which its values find their rows. Its `kind` is
    'rows'    the rows as they are
    'stack'   each row once for each of its keys
    'tokens'  each row once for each token of one column. It has totals of its own, stored under its `id`,
              as a table of events has

    events      the name of the table of events that it is made from, if not the rows
    base        the CTE that it is made from
    learns      a lookup learns from it. Those of a fitted table do not
    is_stacked  the table has the columns `_enc_key` and `_enc_level`
    is_shared   it also holds rows that are not this source's, under other keys
    is_spread   the query has to make it, from its base -#}
{% macro _plan_source(plan, key, events) %}
    {% set column = key.tokens %}
    {% set text = dbt_encoders._plan_input(plan, 'tokens', [column], asks=true).name if column else none %}
    {% set kind = 'tokens' if column else 'stack' if plan.stacked[events or ''] else 'rows' %}
    {% set id = [text or kind, events] | string %}
    {% if id not in plan.sources %}
        {% set source = dbt_encoders._new_source(plan, kind, events, column.label ~ '_token' if column else none) %}
        {% if column %}
            {% set mark = dbt_encoders._stored_id('tokens=' ~ column.rule.signature ~ (events or '')) %}
            {% do source.update({'column': column, 'text': text, 'id': mark}) %}
        {% endif %}
        {% do dbt_encoders._register(plan.sources, id, source) %}
    {% endif %}

    {% set source = plan.sources[id] %}
    {% if key.number not in source['keys'] | map(attribute='number') %}
        {% do source['keys'].append(key) %}
        {% do key.update({'packed': dbt_encoders._plan_level(plan, source, key, false)} if kind == 'stack' else {}) %}
        {% do key.update({'id': dbt_encoders._stored_id(key.signature) if source.is_shared
            else source['keys'] | length if kind == 'stack' else key.number}) %}
    {% endif %}
    {{ return(source) }}
{% endmacro %}

{% macro _new_source(plan, kind, events, label=none) %}
    {% set table = plan.events[events] if events else none %}
    {% set name = (table.source if table else '_enc') ~ '_' ~ (label or ('stacked' if kind == 'stack' else 'plain')) %}
    {% set base = plan.rows if not table else table.timeline if 'attaches' in plan.verb else table.rows %}
    {% set is_stored = plan.origin.is_stored %}
    {% set is_spread = kind != 'rows' and not is_stored %}
    {{ return({
        'kind': kind, 'name': name, 'id': dbt_encoders._stored_id('events=' ~ events) if events else 0,
        'keys': [], 'levels': [], 'events': events, 'base': base, 'table': name ~ '_rows' if is_spread else base,
        'learns': false, 'is_stacked': kind == 'stack' or is_stored, 'is_shared': is_stored, 'is_spread': is_spread,
    }) }}
{% endmacro %}

{#- The columns that make up a key's level in a row of its source. Each is a level text if `unpacked`, and else a
    piece of a packed key. -#}
{% macro _plan_level(plan, source, key, unpacked) %}
    {% set parts = [] %}
    {% for column in key.columns %}
        {% if column is sameas key.tokens %}
            {% do parts.append('_enc_token') %}
        {% else %}
            {% do parts.append(dbt_encoders._plan_input(plan, 'text' if unpacked else 'packed', [column],
                asks=true).name) %}
            {% do source.levels.extend([] if parts[-1] in source.levels else parts[-1:]) %}
        {% endif %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}

{#- The helper columns that are no part of a level: partitions, folds, times and what is measured. -#}
{% macro _inputs_beside_levels(plan, events=none) %}
    {% set of_levels = ['text', 'packed', 'tokens', 'row_id', 'value', 'unit'] + dbt_encoders._derived_from() %}
    {% set table = plan.events[events] if events else none %}
    {% set inputs = table.inputs.values() | list + table.asking.values() | list if table else plan.inputs.values() %}
    {{ return(inputs | rejectattr('kind', 'in', of_levels) | list) }}
{% endmacro %}
