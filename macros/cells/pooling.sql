{#- Each level as the data has it, and the level that stands for it: itself, or the pool. -#}
{% macro _members(plan, lookup) %}
    {% set name, comment = lookup.name ~ '_counts', 'the rows of each level, before pooling' %}
{{ dbt_encoders._summed_cells(plan, lookup, name, lookup.counted, comment) if lookup.counted
    else dbt_encoders._cells(lookup, name, dbt_encoders._chain_rows(lookup, pooled=false), {},
        {'_enc_count': dbt_encoders._origin_sql(plan)['count']}, comment) }}
-- {{ lookup.title }}: rare levels join the pool
{{ lookup.name }}_members as (
    select
        *,
        case
            {% if lookup.pooling.keep_nulls %}
            when {{ dbt_encoders._has_null('_enc_level', false) }} then _enc_level
            {% endif %}
            {% if lookup.pooling.min_count > 1 %}
            when _enc_count < {{ lookup.pooling.min_count }} then {{ dbt_encoders._pool_level() }}
            {% endif %}
            {% if lookup.pooling.max_levels %}
                {% set is_ranked = 'not ' ~ dbt_encoders._has_null('_enc_level', false) if lookup.pooling.keep_nulls
                    else 'true' %}
            when {{ dbt_encoders._rank(dict(lookup, pooling=none), 'counts', '_enc_count', ['count', 'text'], is_ranked)
                | indent(12) }} >= {{ lookup.pooling.max_levels }}
                then {{ dbt_encoders._pool_level() }}
            {% endif %}
            else _enc_level
        end as _enc_pooled,
    from {{ lookup.name }}_counts as counts
),
{% endmacro %}

{% macro _join_members(lookup) %}
    {{ return(dbt_encoders._left_join(lookup.name ~ '_members',
        dict(dbt_encoders._shared('_enc_row', lookup.scope), _enc_level=dbt_encoders._level_sql(lookup)))) }}
{% endmacro %}
