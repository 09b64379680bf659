{#- The edges of quantile bins: learned from `table`, or read from the fitted table. Rows join them as columns. -#}
{% macro _edges(plan, table) %}
    {% for column in plan.learned %}
        {% set is_stored = 'fitted' in plan.verb %}
        {% set parts, picked = ['_enc_part'] if plan.partition_by else [], {} %}
        {% for position in range(1, column.rule['count']) %}
            {% do picked.update({'_enc_edge_{}_{}'.format(column.label, position):
                ("max(case when level_key = '{}|' then value end)" if is_stored
                    else 'max(case when _enc_position = {} then _enc_edge end)').format(position)}) %}
        {% endfor %}
{{ dbt_encoders._learned_edges(plan, column, table, parts) if not is_stored }}
-- {{ column.label }}: the edges of its bins, side by side
_enc_{{ column.label }}_cuts as (
    select
        {{ dbt_encoders._select_items([('partition_key' if is_stored else '_enc_part') ~ ' as _enc_cut_part'] if parts
            else [], picked) }}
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
    {{ dbt_encoders._left_join('_enc_{}_cuts'.format(column.label),
        {'_enc_cut_part': table ~ '._enc_part'} if plan.partition_by else {}) }}
    {% endfor %}
{% endmacro %}

{#- An edge is the first value at which the running count, or weight, reaches i / q of the total. One that falls on the
    largest value would leave its last bin empty, so it moves to the next value below.
    i / q is taken a hair lower, since 7 / 100 * 100 is above 7 in floats, and weights round as they are added. -#}
{% macro _learned_edges(plan, column, table, parts) %}
    {% set value, count, fractions = column.number, column.rule['count'], [] %}
    {% for step in range(1, count) %}
        {% do fractions.append(dbt_encoders._float(step / count - 1e-13)) %}
    {% endfor %}
    {% set weight = plan.edge_weight %}
    {% set own = dbt_encoders._quantiles(value, dbt_encoders._listed(fractions, 16)[:-1])
        if not plan.traits.distributed and not weight else none %}
    {% set partition = 'partition by _enc_part ' if parts else '' %}
    {% set conditions = [
        value ~ ' is not null',
        'not (' ~ dbt_encoders._is_special(column) | join(' or ') ~ ')' if column.rule.special,
        '{0} > 0 and {0} <= 1e100'.format(weight) if weight,
        '{} < (select {} from _enc_as_of)'.format(plan.cut.time.name, plan.cut.now) if plan.cut,
    ] | select | join('\n            and ') %}
    {% set name = '_enc_' ~ column.label %}
    {% if own %}
-- {{ column.label }}: its quantiles
{{ name }}_quantiles as {{ plan.traits.store_hint }}(
    select distinct
        {{ dbt_encoders._listed(parts + ['max({}) as _enc_largest'.format(value)]) }}
        {{ own }} as _enc_edge,
    from {{ table }}
    where {{ conditions }}
    {{ dbt_encoders._group_by(parts | length) }}
),
    {% endif %}
-- {{ column.label }}: the edges of its bins, which are quantiles of the training values
{{ name }}_{{ 'fresh_' if plan.previous }}edges as (
    select
        {{ dbt_encoders._listed(parts + ['_enc_edge']) }}
        row_number() over ({{ partition }}order by _enc_edge asc) as _enc_position,
    from (
    {% if own %}
        select {{ (parts + ['_enc_edge']) | join(', ') }}
        from {{ name }}_quantiles
        where _enc_edge < _enc_largest
        union
        select {{ (dbt_encoders._of('quantiles', parts) + ['max({})'.format(value)]) | join(', ') }}
        from {{ table }} as _enc_row
        inner join {{ name }}_quantiles as quantiles
            on {{ value }} < _enc_largest{{ ' and _enc_row._enc_part = quantiles._enc_part' if parts }}
        where _enc_edge = _enc_largest and {{ conditions }}
        group by {{ (dbt_encoders._of('quantiles', parts) + ['_enc_largest']) | join(', ') }}
    ) as chosen
    {% else %}
        {% set size = 'sum({})'.format(weight) if weight else 'count(*)' %}
        select
            {{ dbt_encoders._listed(parts + [value ~ ' as _enc_edge', size ~ ' as _enc_size']) }}
            cast(sum({{ size }}) over ({{ partition }}order by {{ value }} asc
                rows between unbounded preceding and current row) as {{ plan.traits.float }}) as _enc_up_to,
            sum({{ size }}) over ({{ partition | trim }}) as _enc_all,
            row_number() over ({{ partition }}order by {{ value }} desc) as _enc_from_last,
        from {{ table }}
        where {{ conditions }}
        group by {{ (parts + [value]) | join(', ') }}
    ) as sorted
    where _enc_from_last > 1 and (
        least(floor((_enc_up_to / _enc_all + 1e-13) * {{ count }}), {{ count - 1 }})
            > floor(((_enc_up_to - _enc_size) / _enc_all + 1e-13) * {{ count }})
        or (_enc_from_last = 2 and (_enc_up_to / _enc_all + 1e-13) * {{ count }} < {{ count - 1 }})
    )
    {% endif %}
),
{{ dbt_encoders._kept_edges(plan, column, parts) if plan.previous }}
{% endmacro %}

{#- The edges of `_enc_previous`, in each partition that it knew, if it cut the column by the same rule. -#}
{% macro _kept_edges(plan, column, parts) %}
    {% set name, traits = '_enc_' ~ column.label, plan.traits %}
    {% set of_column = "row_kind = 'edge' and encoding = {} and level_key is not null".format(
        dbt_encoders._literal(column.id, traits)) %}
    {% set rule = ' derive={}{} '.format(dbt_encoders._pack_constants([column.id]), column.rule.signature) %}
    {% set partitioned = ' partition_by={} '.format(
        dbt_encoders._pack_constants(plan.partition_by | map(attribute='id'))) %}
-- {{ column.label }}: the partitions whose edges are kept
{{ name }}_kept as (
    select distinct coalesce(partition_key, '') as _enc_kept_part
    from _enc_previous
    where (row_kind = 'unseen' and section_count is null or {{ of_column }})
        and (
            select count(*) from _enc_previous
            where row_kind = 'output'
                and replace(signature, {{ dbt_encoders._literal(rule, traits) }}, '') <> signature
                and {{ "replace(signature, {}, '') <> signature".format(dbt_encoders._literal(partitioned, traits))
                    if parts else "signature not like '% partition_by=%'" }}
        ) > 0
),
-- {{ column.label }}: its edges, kept or new
{{ name }}_edges as (
    select {{ (parts + ['_enc_edge', '_enc_position']) | join(', ') }}
    from {{ name }}_fresh_edges
    {% if parts %}
    left join {{ name }}_kept
        on _enc_part = _enc_kept_part
    where _enc_kept_part is null
    {% else %}
    where (select count(*) from {{ name }}_kept) = 0
    {% endif %}
    union all
    select
        {{ 'partition_key as _enc_part,' if parts }}
        value as _enc_edge,
        row_number() over (partition by partition_key order by value asc) as _enc_position,
    from _enc_previous
    inner join {{ name }}_kept
        on coalesce(partition_key, '') = _enc_kept_part
    where {{ of_column }}
),
{% endmacro %}
