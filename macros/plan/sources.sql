{#- A source is the table of rows that a lookup learns from, and by which its values find their rows:
    'rows'    the rows as they are
    'stack'   each row once for each of its keys
    'tokens'  each row once for each token of one column. It has totals of its own, stored under its `id` -#}
{% macro _plan_source(plan, key) %}
    {% set column = key.tokens %}
    {% if column %}
        {% set text = dbt_encoders._plan_input(plan, 'tokens', [column], asks=true).name %}
        {% set source = dbt_encoders._register(plan.sources, text, {
            'kind': 'tokens', 'name': '_enc_{}_token'.format(column.label), 'column': column, 'text': text,
            'id': dbt_encoders._stored_id('tokens=' ~ column.rule.signature), 'keys': [], 'levels': [],
        }) %}
    {% else %}
        {% set kind = 'stack' if plan.stacked else 'rows' %}
        {% set source = dbt_encoders._register(plan.sources, kind, {'kind': kind, 'name': '_enc_stacked' if plan.stacked else '_enc_plain', 'id': 0, 'keys': [], 'levels': []}) %}
    {% endif %}
    {% if key.number not in source['keys'] | map(attribute='number') %}
        {% do source['keys'].append(key) %}
    {% endif %}
    {{ return(source) }}
{% endmacro %}

{#- A key's level in a row of its source: its one column's own text if `unpacked`, or else the packed key. -#}
{% macro _plan_level(plan, source, key, unpacked) %}
    {% set parts = [] %}
    {% for column in key.columns %}
        {% if column is sameas key.tokens %}
            {% do parts.append('_enc_token' if unpacked else dbt_encoders._pack('_enc_token')) %}
        {% else %}
            {% do parts.append(dbt_encoders._plan_input(plan, 'text' if unpacked else 'packed', [column], asks=true).name) %}
            {% do source.levels.extend([] if parts[-1] in source.levels else parts[-1:]) %}
        {% endif %}
    {% endfor %}
    {{ return(parts | join(' || ')) }}
{% endmacro %}

{#- The helper columns that are no part of a level: partitions, folds, times and what is measured. -#}
{% macro _inputs_beside_levels(plan) %}
    {{ return(plan.inputs.values() | rejectattr('kind', 'in', ['text', 'packed', 'tokens', 'binned', 'row_id']) | list) }}
{% endmacro %}
