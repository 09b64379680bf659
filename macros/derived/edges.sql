{#- The edges of quantile bins: learned from `table`, or read from the fitted table. Rows join them as columns. -#}
{% macro _edges(plan, table) %}
    {% for column in plan.learned %}
        {% set is_stored = 'fitted' in plan.verb %}
        {% set parts, picked = ['_enc_part'] if plan.partition_by else [], {} %}
        {% for position in range(1, column.rule['count']) %}
            {% do picked.update({'_enc_edge_{}_{}'.format(column.label, position):
                ("max(case when level_key = '{}|' then value end)" if is_stored else 'max(case when _enc_position = {} then _enc_edge end)').format(position)}) %}
        {% endfor %}
{{ dbt_encoders._learned_edges(plan, column, table, parts) if not is_stored }}
-- {{ column.label }}: the edges of its bins, side by side
_enc_{{ column.label }}_cuts as (
    select
        {{ dbt_encoders._select_items([('partition_key' if is_stored else '_enc_part') ~ ' as _enc_cut_part'] if parts else [], picked) }}
        {% if is_stored %}
    from _enc_fitted
    where row_kind = 'edge' and encoding = {{ dbt_encoders._literal(column.id, plan.traits) }}
        {% else %}
    from _enc_{{ column.label }}_edges
        {% endif %}
    {{ dbt_encoders._group_by(parts | length) }}
),
    {% endfor %}
{% endmacro %}

{#- `table` holds the row's partition. -#}
{% macro _join_edges(plan, table) %}
    {% for column in plan.learned %}
    {{ dbt_encoders._left_join('_enc_{}_cuts'.format(column.label), {'_enc_cut_part': table ~ '._enc_part'} if plan.partition_by else {}) }}
    {% endfor %}
{% endmacro %}

{#- Of N sorted values, the edges are those at the positions ceil(i * N / q), but the largest. So a value is an edge where
    floor(position * q / N) steps up between the last value before it and its own last row.
    An engine's own quantiles are asked for a hair below i / q, since 7 / 100 * 100 is above 7 in floats. -#}
{% macro _learned_edges(plan, column, table, parts) %}
    {% set value, count, fractions = column.number, column.rule['count'], [] %}
    {% for step in range(1, count) %}
        {% do fractions.append(dbt_encoders._float(step / count - 1e-13)) %}
    {% endfor %}
    {% set own = none if plan.traits.distributed else dbt_encoders._quantiles(value, dbt_encoders._listed(fractions, 16)[:-1]) %}
    {% set partition = 'partition by _enc_part' if parts else '' %}
    {% set special = [] %}
    {% for number in column.rule.special %}
        {% do special.append(dbt_encoders._float(number)) %}
    {% endfor %}
    {% set is_ordinary = value ~ (' not in ({})'.format(special | join(', ')) if special else ' is not null') %}
-- {{ column.label }}: the edges of its bins, which are quantiles of the training values
_enc_{{ column.label }}_edges as (
    select
        {{ dbt_encoders._listed(parts + ['_enc_edge']) }}
        row_number() over ({{ partition ~ ' ' if parts }}order by _enc_edge asc) as _enc_position,
    from (
    {% if own %}
        select distinct
            {{ dbt_encoders._listed(parts + ['max({}) as _enc_largest'.format(value)]) }}
            {{ own }} as _enc_edge,
        from {{ table }}
        where {{ is_ordinary }}
        {{ dbt_encoders._group_by(parts | length) }}
    ) as quantiles
    where _enc_edge < _enc_largest
    {% else %}
        select
            {{ dbt_encoders._listed(parts + [value ~ ' as _enc_edge', 'count(*) as _enc_count']) }}
            cast(sum(count(*)) over ({{ partition ~ ' ' if parts }}order by {{ value }} asc
                rows between unbounded preceding and current row) as {{ plan.traits.float }}) as _enc_up_to,
            sum(count(*)) over ({{ partition }}) as _enc_all,
        from {{ table }}
        where {{ is_ordinary }}
        group by {{ (parts + [value]) | join(', ') }}
    ) as sorted
    where _enc_up_to < _enc_all
        and floor(_enc_up_to * {{ count }} / _enc_all) > floor((_enc_up_to - _enc_count) * {{ count }} / _enc_all)
    {% endif %}
),
{% endmacro %}
