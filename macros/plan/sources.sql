{#- A source is the `table` that a lookup learns from, and by which its values find their rows. Its `kind` is
    'rows'    the rows as they are
    'stack'   each row once for each of its keys
    'tokens'  each row once for each token of one column. It has totals of its own, stored under its `id`

    is_stacked  the table has the columns `_enc_key` and `_enc_level`
    is_shared   it also holds rows that are not this source's, under other keys
    is_spread   the query has to make it, from the rows -#}
{% macro _plan_source(plan, key) %}
    {% set column = key.tokens %}
    {% set text = dbt_encoders._plan_input(plan, 'tokens', [column], asks=true).name if column else none %}
    {% set kind = 'tokens' if column else 'stack' if plan.stacked else 'rows' %}
    {% if (text or kind) not in plan.sources %}
        {% set source = dbt_encoders._new_source(plan, kind, '_enc_{}_token'.format(column.label) if column else none) %}
        {% if column %}
            {% do source.update({'column': column, 'text': text}) %}
            {% do source.update({'id': dbt_encoders._stored_id('tokens=' ~ column.rule.signature)}) %}
        {% endif %}
        {% do dbt_encoders._register(plan.sources, text or kind, source) %}
    {% endif %}

    {% set source = plan.sources[text or kind] %}
    {% if key.number not in source['keys'] | map(attribute='number') %}
        {% do source['keys'].append(key) %}
        {% do key.update({'packed': dbt_encoders._plan_level(plan, source, key, false)} if kind == 'stack' else {}) %}
        {% do key.update({'id': dbt_encoders._stored_id(key.signature) if source.is_shared
            else source['keys'] | length if kind == 'stack' else key.number}) %}
    {% endif %}
    {{ return(source) }}
{% endmacro %}

{% macro _new_source(plan, kind, name=none) %}
    {% set name = name or ('_enc_stacked' if kind == 'stack' else '_enc_plain') %}
    {% set is_stored = plan.origin.is_stored %}
    {% set is_spread = kind != 'rows' and not is_stored %}
    {{ return({
        'kind': kind, 'name': name, 'id': 0, 'keys': [], 'levels': [],
        'table': name ~ '_rows' if is_spread else plan.learns_from,
        'is_stacked': kind == 'stack' or is_stored, 'is_shared': is_stored, 'is_spread': is_spread,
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
            {% do parts.append(dbt_encoders._plan_input(plan, 'text' if unpacked else 'packed', [column], asks=true).name) %}
            {% do source.levels.extend([] if parts[-1] in source.levels else parts[-1:]) %}
        {% endif %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}

{#- The helper columns that are no part of a level: partitions, folds, times and what is measured. -#}
{% macro _inputs_beside_levels(plan) %}
    {% set of_levels = ['text', 'packed', 'tokens', 'binned', 'row_id'] %}
    {{ return(plan.inputs.values() | rejectattr('kind', 'in', of_levels) | list) }}
{% endmacro %}
