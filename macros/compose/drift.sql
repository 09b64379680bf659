{#- What `drift` and the tests `stable` and `unseen_share` give: `columns` of each output, where `condition` holds.
    Outputs of one key have the same levels, so each key is compared once, or twice if only some keep their NULLs. -#}
{% macro _drift(relation, spec, fitted, columns, condition=none) %}
    {% set plan = dict(dbt_encoders._plan(dict(spec, stack_above=0), 'transform'), keeps_columns=false, materializes='nothing') %}
    {% set traits, groups, names = plan.traits, {}, [] %}
    {% set order = {'scope': ['_enc_key'], 'is_stacked': true, 'unpacked': false, 'pooling': none, 'bins': {}, 'width': 0} %}
    {% for result in plan.results %}
        {% set key, keeps_nulls = plan.outputs[result.first].key, 1 if result.recipe.nulls == 'keep' else 0 %}
        {% set group = dbt_encoders._register(groups, '{} {}'.format(key.number, keeps_nulls),
            {'row': [groups | length + 1, key.number, keeps_nulls, dbt_encoders._stored_name(plan, result)]}) %}
        {% do names.append([group.number, dbt_encoders._literal(result.name, traits)]) %}
        {% do order.update({'width': [order.width, (plan.partition_by + key.columns) | length] | max}) %}
        {% for position in key.bins %}
            {% do order.bins.setdefault(position + plan.partition_by | length, []).append(group.number) %}
        {% endfor %}
    {% endfor %}
    {% set share = 'greatest(cast({0} as {1}) / nullif(sum({0}) over (partition by _enc_key), 0), 0.0001e0)' %}

    {% set sql %}
with
{{ dbt_encoders._rows_beside_fitted(plan, relation, fitted) }}
{{ dbt_encoders._level_counts(plan) }}
-- The keys to compare, each with an output that holds its training levels.
_enc_compared as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_key_number', '_enc_keeps_nulls', '_enc_name'], groups.values() | map(attribute='row'), traits) }}
),
-- The rows of each level, in training and now.
_enc_levels as (
    select
        _enc_key,
        _enc_part || _enc_own_level as _enc_level,
        max(case when {{ dbt_encoders._has_null('_enc_own_level', false) }} then 1 else 0 end) as _enc_has_null,
        max(_enc_keeps_nulls) as _enc_keeps_nulls,
        sum(_enc_before) as _enc_before,
        sum(_enc_after) as _enc_after,
    from (
        select
            _enc_key, _enc_keeps_nulls, coalesce(partition_key, '') as _enc_part, level_key as _enc_own_level,
            train_rows as _enc_before, 0 as _enc_after,
        from _enc_fitted
        inner join _enc_compared
            on _enc_fitted.encoding = _enc_compared._enc_name
        where row_kind = 'level'
        union all
        select
            _enc_key, _enc_keeps_nulls, _enc_part, _enc_level as _enc_own_level,
            0 as _enc_before, _enc_count as _enc_after,
        from _enc_level_counts
        inner join _enc_compared
            on _enc_level_counts._enc_key_number = _enc_compared._enc_key_number
    ) as sides
    group by 1, 2
),
-- The 20 most frequent training levels, and one group of all other rows.
_enc_groups as (
    select
        _enc_key,
        case when _enc_rank < 20 and _enc_before > 0 and _enc_has_null * _enc_keeps_nulls = 0 then _enc_rank else 20 end as _enc_group,
        sum(_enc_before) as _enc_before,
        sum(_enc_after) as _enc_after,
        sum(case when _enc_before = 0 and _enc_has_null * _enc_keeps_nulls = 0 then _enc_after else 0 end) as _enc_unseen,
        sum(_enc_has_null * _enc_after) as _enc_nulls,
    from (
        select
            *,
            {{ (dbt_encoders._rank(order, 'levels', '_enc_before', ['count', 'text'], '_enc_has_null * _enc_keeps_nulls = 0') if 'psi' in columns else '20') | indent(12) }} as _enc_rank,
        from _enc_levels as levels
    ) as ranked
    group by 1, 2
),
-- The figures of each key. With no rows they are NULL.
_enc_figures as (
    select
        _enc_key,
        cast(sum(_enc_unseen) as {{ traits.float }}) / nullif(sum(_enc_after), 0) as unseen_share,
        cast(sum(_enc_nulls) as {{ traits.float }}) / nullif(sum(_enc_after), 0) as null_share,
        case when sum(_enc_after) > 0 then sum((_enc_actual - _enc_expected) * ln(_enc_actual / _enc_expected)) end as psi,
    from (
        select
            *,
            {{ share.format('_enc_after', traits.float) }} as _enc_actual,
            {{ share.format('_enc_before', traits.float) }} as _enc_expected,
        from _enc_groups
    ) as shares
    group by 1
),
-- The outputs of the spec.
_enc_names as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_name'], names, traits) }}
),
select
    cast(_enc_name as {{ traits.text }}) as encoding,
    {% for column in columns %}
    cast({{ column }} as {{ traits.float }}) as {{ column }},
    {% endfor %}
from _enc_names
left join _enc_figures
    on _enc_names._enc_key = _enc_figures._enc_key
where {{ dbt_encoders._guard() }}
    {{ 'and ({})'.format(condition) if condition }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}

{% macro _level_counts(plan) %}
    {% for source in plan.sources %}
{{ dbt_encoders._spread(plan, source, source.name ~ '_rows', '_enc_rows', plan.scope) }}
    {% endfor %}
-- The rows that each level has now. A row counts once for each of its tokens.
_enc_level_counts as (
    {% for lookup in (plan.lookups | selectattr('is_stacked') | list)[:1] + plan.lookups | rejectattr('is_stacked') | list %}
        {% set keys = lookup.source['keys'] | selectattr('id', 'in', lookup.key_ids) if not lookup.is_stacked else lookup.source['keys'] %}
        {% set keys = keys | map(attribute='number') | list %}
    {{ 'union all' if not loop.first }}
    select
        _enc_key_number, _enc_part, _enc_level, count(*) as _enc_count,
    from (
        select
            {{ dbt_encoders._pick('_enc_key', keys) | string | indent(12) }} as _enc_key_number,
            {{ '_enc_part' if plan.scope else "'' as _enc_part" }},
            {{ dbt_encoders._named(dbt_encoders._pack(dbt_encoders._level_sql(lookup)) if lookup.unpacked else dbt_encoders._level_sql(lookup), '_enc_level') }},
        from {{ lookup.source.name }}_rows as _enc_row
    ) as levels
    group by 1, 2, 3
    {% endfor %}
),
{% endmacro %}

{#- A condition: the column is above its limit by more than rounding. -#}
{% macro _is_above(column, limit) %}
    {{ return('{} > {} + 1e-12'.format(column, dbt_encoders._float(limit))) }}
{% endmacro %}
