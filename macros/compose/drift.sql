{#- What `drift` and the tests `stable` and `unseen_share` give: `columns` of each output, where `condition` holds.
    Outputs of one key have the same levels, so those that treat them alike are compared once.
    `limits` are those of `_psi_limits`, which the condition reads as _enc_max_psi. -#}
{% macro _drift(relation, spec, fitted, events, columns, condition=none, limits={}) %}
    {% do dbt_encoders._refuse(dbt_encoders._levels_problems('drift', spec)) %}
    {% do dbt_encoders._check_events('drift', spec, events) if events is not none %}
    {% set plan = dbt_encoders._plan(dict(dbt_encoders._learned_part(spec), stack_above=0, max_age=none),
        'drift', has_events=events is not none) %}
    {% set plan = dict(plan, keeps_columns=false, materializes='nothing') %}
    {% set traits, groups, names = plan.traits, {}, [] %}
    {% set order = {
        'scope': ['_enc_key'], 'is_stacked': true, 'unpacked': false, 'pooling': none, 'bins': {}, 'width': 0,
    } %}
    {% for result in plan.results %}
        {% set key, keeps_nulls = plan.outputs[result.first].key, 1 if result.recipe.nulls == 'keep' else 0 %}
        {% set is_bins = 1 if key.bins and key.columns | length == 1 else 0 %}
        {% set has_psi = 1 if dbt_encoders._has_psi(result.recipe) else 0 %}
        {% set of_null = "'%~n|" ~ '%|' * result.parents ~ ("'" if result.parents else "%'") %}
        {% set row = [
            groups | length + 1, key.number, keeps_nulls, is_bins, dbt_encoders._stored_name(plan, result), of_null,
        ] %}
        {% set id = [key.number, keeps_nulls, has_psi, result.parents, result.recipe.table] | string %}
        {% set group = dbt_encoders._register(groups, id, {'row': row}) %}
        {% do names.append([group.number, dbt_encoders._literal(result.name, traits), has_psi,
            0 if result.recipe.table else 1, limits.get(result.name, '0e0')]) %}
        {% do order.update({'width': [order.width, (plan.partition_by + key.columns) | length] | max}) %}
        {% for position in key.bins %}
            {% do order.bins.setdefault(position + plan.partition_by | length, []).append(group.number) %}
        {% endfor %}
    {% endfor %}
    {% for output in dbt_encoders._all_outputs(dict(spec, outputs=[])) %}
        {% do names.append([0, dbt_encoders._literal(output.name, traits), 0, 0, '0e0']) %}
    {% endfor %}
    {% set compared = ['_enc_key', '_enc_key_number', '_enc_keeps_nulls', '_enc_is_bins', '_enc_name',
        '_enc_of_null'] %}
    {% set shown = {'psi': 'case when _enc_has_psi = 1 then psi end', 'unseen_share': dbt_encoders._unseen_share()} %}

with
{{ dbt_encoders._fitted_source(plan, fitted) }}
{{ dbt_encoders._rows(plan, relation, events) }}
{{ dbt_encoders._serving_checks(plan) }}
{{ dbt_encoders._level_counts(plan) }}
-- The keys to compare, each with an output that holds its training levels.
_enc_compared as (
    {{ dbt_encoders._constants(compared, groups.values() | map(attribute='row'), traits) }}
),
-- The rows of each level, in training and now.
_enc_levels as (
    select
        _enc_key,
        _enc_part || _enc_own_level as _enc_level,
        _enc_own_level,
        max(_enc_is_bins) as _enc_is_bins,
        max(case when _enc_own_level like _enc_of_null then 1 else 0 end) as _enc_has_null,
        max(_enc_keeps_nulls) as _enc_keeps_nulls,
        sum(_enc_before) as _enc_before,
        sum(_enc_after) as _enc_after,
    from (
        select
            _enc_key, _enc_keeps_nulls, _enc_is_bins, _enc_of_null, coalesce(partition_key, '') as _enc_part,
            level_key as _enc_own_level, train_rows as _enc_before, 0 as _enc_after,
        from _enc_fitted
        inner join _enc_compared
            on _enc_fitted.encoding = _enc_compared._enc_name
        where row_kind = 'level'
        union all
        select
            _enc_key, _enc_keeps_nulls, _enc_is_bins, _enc_of_null, _enc_part, _enc_level as _enc_own_level,
            0 as _enc_before, _enc_count as _enc_after,
        from _enc_level_counts
        inner join _enc_compared
            on _enc_level_counts._enc_key_number = _enc_compared._enc_key_number
    ) as sides
    group by 1, 2, 3
),
{% if 'psi' in columns %}
{{ dbt_encoders._level_groups(order, traits) }}
{% else %}
-- All the levels of a key together.
_enc_groups as (
    select
        _enc_key,
        {{ dbt_encoders._level_sums() }}
    from _enc_levels
    group by 1
),
{% endif %}
{{ dbt_encoders._psi_figures('_enc_groups', {
    'unseen_share': dbt_encoders._ratio_of_sums('_enc_unseen', '_enc_after', traits),
    'null_share': dbt_encoders._ratio_of_sums('_enc_nulls', '_enc_after', traits),
}, traits) }}
-- The outputs of the spec. An entity with no events is not unseen: it has nothing to look back on.
_enc_names as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_name', '_enc_has_psi', '_enc_has_unseen', '_enc_max_psi'], names,
        traits) }}
),
select
    cast(_enc_name as {{ traits.text }}) as encoding,
    {% for column in columns %}
    cast({{ shown.get(column, column) }} as {{ traits.float }}) as {{ column }},
    {% endfor %}
from _enc_names
left join _enc_figures
    on _enc_names._enc_key = _enc_figures._enc_key
where {{ dbt_encoders._guard(['_enc_checks'] + dbt_encoders._event_guards(plan)) }}
    {{ 'and ({})'.format(condition) if condition }}
{% endmacro %}

{% macro _level_counts(plan) %}
    {% for source in plan.sources %}
{{ dbt_encoders._spread(plan, source, source.name ~ '_rows', '_enc_rows', plan.scope) }}
    {% endfor %}
-- The rows that each level has now. A row counts once for each of its tokens.
_enc_level_counts as (
    {% for lookup in (plan.lookups | selectattr('is_stacked') | list)[:1]
        + plan.lookups | rejectattr('is_stacked') | list %}
        {% set keys = lookup.source['keys'] %}
        {% set keys = keys if lookup.is_stacked else keys | selectattr('id', 'in', lookup.key_ids) %}
        {% set keys = keys | map(attribute='number') | list %}
    {{ 'union all' if not loop.first }}
    select
        _enc_key_number, _enc_part, _enc_level, count(*) as _enc_count,
    from (
        select
            {{ dbt_encoders._pick('_enc_key', keys) | string | indent(12) }} as _enc_key_number,
            {{ '_enc_part' if plan.scope else "cast('' as {}) as _enc_part".format(plan.traits.text) }},
            {{ dbt_encoders._named(dbt_encoders._pack(dbt_encoders._level_sql(lookup)) if lookup.unpacked
                else dbt_encoders._level_sql(lookup), '_enc_level') }},
        from {{ lookup.source.name }}_rows as _enc_row
    ) as levels
    group by 1, 2, 3
    {% endfor %}
),
{% endmacro %}

{% macro _unseen_share() %}
    {{ return('_enc_has_unseen * unseen_share') }}
{% endmacro %}

{#- The levels of `history` are entities, of which each night brings others. Of `events`, a fit counts no rows. -#}
{% macro _has_psi(recipe) %}
    {{ return(not recipe.table and (recipe.target or recipe.holdout != 'future')) }}
{% endmacro %}

{% macro _unstable_levels(relation, spec, fitted, max_psi, events) %}
    {% set watched = [] %}
    {% for output in spec.outputs if dbt_encoders._has_psi(output.recipe) %}
        {% do watched.append(output) %}
    {% endfor %}
    {% do dbt_encoders._refuse([] if watched else [
        'stable: the spec has only `history` and `events`, whose levels have no psi, so the test could never fail. '
        ~ 'Put `stable_values` on the scored rows instead'
    ]) %}
    {% set condition = '_enc_has_psi = 1 and ' ~ dbt_encoders._is_above('psi', '_enc_max_psi') %}
    {{ return(dbt_encoders._drift(relation, spec, fitted, events, ['unseen_share', 'psi'], condition,
        dbt_encoders._psi_limits('stable', dbt_encoders._all_outputs(spec), max_psi))) }}
{% endmacro %}
