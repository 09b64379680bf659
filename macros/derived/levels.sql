{#- The level text of a key's column, as SQL over the input. Tokens have none: a row has a set of them. -#}
{% macro _level_text(plan, column) %}
    {% set ways = {
        'bins': dbt_encoders._bin_text, 'quantiles': dbt_encoders._bin_text,
        'buckets': dbt_encoders._bucket_text, 'part': dbt_encoders._part_text,
    } %}
    {{ return(ways[column.rule.kind](plan, column) | trim if 'rule' in column
        else column.get('text') or dbt_encoders._text(column.sql)) }}
{% endmacro %}

{% macro _bucket_text(plan, column) %}
    {% set bucket = dbt_encoders._hashed_fold('bucket', 0, dbt_encoders._hash_key([column.sql]),
        column.rule['count']) %}
    case when {{ column.sql }} is not null
        then cast({{ bucket | indent(4) }} as {{ plan.traits.text }})
    end
{% endmacro %}

{#- The number of edges below the value. A learned edge that does not exist is NULL, and is passed over. -#}
{% macro _bin_text(plan, column) %}
    case
        {% for condition in dbt_encoders._is_special(column) %}
        when {{ condition }} then '{{ column.rule['count'] + loop.index0 }}'
        {% endfor %}
        {% for position in range(column.rule['count'] - 1, 0, -1) %}
        when {{ dbt_encoders._is_above_edge(column, column.rule.edges[position - 1]) if 'edges' in column.rule
            else '{} > _enc_edge_{}_{}'.format(column.number, column.label, position) }} then '{{ position }}'
        {% endfor %}
        when {{ column.number }} is not null then '0'
    end
{% endmacro %}

{#- A condition for each special value. A 32-bit column holds a fraction as the nearest number that it has. -#}
{% macro _is_special(column) %}
    {% set conditions = [] %}
    {% for value in column.rule.special %}
        {% set narrowed = dbt_encoders._narrowed(value) %}
        {% do conditions.append('{} = {}'.format(column.number, dbt_encoders._float(value))
            if narrowed == value or value % 1 == 0
            else '{} in ({}, {})'.format(column.number, dbt_encoders._float(value), dbt_encoders._float(narrowed))) %}
    {% endfor %}
    {{ return(conditions) }}
{% endmacro %}

{#- In the column's own precision: a 32-bit .1 is above the 64-bit one, and a long integer may differ from an edge that
    is the same float. `bits` is NULL for a fit of an older format, which compared 64-bit floats alone. -#}
{% macro _is_above_edge(column, edge) %}
    {% set float, narrowed = dbt_encoders._float(edge), dbt_encoders._narrowed(edge | float) %}
    {% set own = 'case {} when 32 then {} else {} end'.format(column.bits, dbt_encoders._float(narrowed), float)
        if narrowed > edge | float else float %}
    {% if not dbt_encoders._is_long(edge) %}
        {{ return('{} > {}'.format(column.number, own)) }}
    {% endif %}
    {% set text, digits, more = dbt_encoders._text(column.sql), edge | string, '>' if edge > 0 else '<' %}
    {% set length = 'length({})'.format(dbt_encoders._piece("replace({}, '.', '|') || '|'".format(text), 1)) %}
    {% set by_digits = 'case when {0} = {1}\n    then {2} {3} {4}\n    else {0} {3} {1} end'.format(
        length, digits | length, dbt_encoders._text_order(text), more, dbt_encoders._text_order("'" ~ digits ~ "'")) %}
    {{ return('{0} > {1} or ({0} = {2} and {3} = 64 and {4})'.format(column.number, own, float, column.bits,
        by_digits)) }}
{% endmacro %}
