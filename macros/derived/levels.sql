{#- The level text of a key's column, as SQL over the input. Tokens have none: a row has a set of them. -#}
{% macro _level_text(plan, column) %}
    {% set ways = {
        'bins': dbt_encoders._bin_text, 'quantiles': dbt_encoders._bin_text,
        'buckets': dbt_encoders._bucket_text, 'part': dbt_encoders._part_text,
    } %}
    {{ return(ways[column.rule.kind](plan, column) | trim if 'rule' in column else dbt_encoders._text(column.sql)) }}
{% endmacro %}

{% macro _bucket_text(plan, column) %}
    {% set bucket = dbt_encoders._hashed_fold('bucket', 0, dbt_encoders._hash_key([column.sql]), column.rule['count']) %}
    case when {{ column.sql }} is not null
        then cast({{ bucket | indent(4) }} as {{ plan.traits.text }})
    end
{% endmacro %}

{#- The number of edges below the value. A learned edge that does not exist is NULL, and is passed over. -#}
{% macro _bin_text(plan, column) %}
    case
        {% for value in column.rule.special %}
        when {{ column.number }} = {{ dbt_encoders._float(value) }} then '{{ column.rule['count'] + loop.index0 }}'
        {% endfor %}
        {% for position in range(column.rule['count'] - 1, 0, -1) %}
        when {{ column.number }} > {{ dbt_encoders._float(column.rule.edges[position - 1]) if 'edges' in column.rule
            else '_enc_edge_{}_{}'.format(column.label, position) }} then '{{ position }}'
        {% endfor %}
        when {{ column.number }} is not null then '0'
    end
{% endmacro %}
