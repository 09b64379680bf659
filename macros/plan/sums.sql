{#- A table of sums holds the cells of `fit_transform` and of `fit`, so that neither sums the rows. Each of the three
    verbs plans that table for itself. Their names for a column can differ, so columns are matched by what they hold.

    A set is the stored cells of one chain. It has `columns`, {id: column}, and each of those is
    {name, type, stored, merge}: its name in the chain, its type there, its name in the table, and for a measure its row
    in `_merges`. A chain that is `summed` reads a set in place of the rows. -#}

{#- Adds the chains and the measures of a fit to those of the training rows. -#}
{% macro _plan_fit_too(plan) %}
    {% set needs = {} %}
    {% for output in plan.outputs if output.recipe.id not in needs %}
        {% do needs.update({output.recipe.id: dbt_encoders._fit_need(plan, output)}) %}
    {% endfor %}
    {% do dbt_encoders._plan_slots(plan, needs, 'of the fit') %}
{% endmacro %}

{#- A chain without folds is not stored where it can be added up from one with them. Quantiles have no sums. -#}
{% macro _plan_sets(plan) %}
    {% set sets, chains = [], (plan.totals + plan.lookups) | rejectattr('view.sight', 'eq', 'sorted') | list %}
    {% for chain in chains | selectattr('view.units') | list + chains | rejectattr('view.units') | list %}
        {% set host = dbt_encoders._sets_for(plan, chain, sets) | first %}
        {% for measure in chain.measures if host and dbt_encoders._measure_id(measure) not in host.columns %}
            {% do host.chain.measures.append(
                dict(measure, column=dbt_encoders._new_name(host.chain.names, measure.kind))) %}
            {% do host.update({'columns': dbt_encoders._cell_columns(plan, host.chain)}) %}
        {% endfor %}
        {% for each in ([dbt_encoders._counts_chain(chain)] if chain.pooling else []) + [chain] if not host %}
            {% do sets.append({'chain': each, 'columns': dbt_encoders._cell_columns(plan, each)}) %}
        {% endfor %}
    {% endfor %}
    {% do plan.update({'sets': sets, 'sums_id': dbt_encoders._sums_id(plan, sets)}) %}
    {#- So no chain finds the cells of another layout, on which it could trip before the checks name the cause. -#}
    {% for each in sets %}
        {% do each.update({'id': dbt_encoders._stored_id(plan.sums_id) + loop.index}) %}
    {% endfor %}
    {% do dbt_encoders._plan_prints(plan) if not plan.spec.has_fixed_rows %}
{% endmacro %}

{#- The rows of each level before pooling, which decide what is pooled. -#}
{% macro _counts_chain(chain) %}
    {{ return(dict(chain,
        cells=chain.name ~ '_counts', levels_id=chain.levels_id ~ 'before pooling', pooling=none, is_counts=true,
        view={'sight': 'all', 'units': []},
        measures=[{'kind': 'train_rows', 'merge': 'rows', 'column': '_enc_count', 'by_fold': false}],
    )) }}
{% endmacro %}

{#- The sets that have a chain's levels, and its units or finer ones that its measures can be merged over. -#}
{% macro _sets_for(plan, chain, sets) %}
    {% set units, found = dbt_encoders._unit_ids(plan, chain), [] %}
    {% set kinds = chain.measures | map(attribute='kind') | list %}
    {% set merges = not units and not dbt_encoders._lacking(plan, kinds, 'cells') %}
    {% for each in sets if each.chain.levels_id == chain.levels_id
        and not chain.key_ids | reject('in', each.chain.key_ids) | list %}
        {% set theirs = each.columns.values() | selectattr('is_unit') | map(attribute='id') | list %}
        {% do found.extend([each] if theirs == units or merges else []) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{#- Tells the chains of `fit` or `fit_transform` where their cells are stored. `shared` is the plan of the table. -#}
{% macro _find_sets(plan, shared) %}
    {% set chains = (plan.totals + plan.lookups) | rejectattr('view.sight', 'eq', 'fitted') | list %}
    {% for chain in chains if chain.view.sight != 'sorted' %}
        {% do chain.update({'summed': dbt_encoders._found_set(plan, chain, shared.sets)}) %}
        {% do chain.update({'counted': dbt_encoders._found_set(plan, dbt_encoders._counts_chain(chain), shared.sets)}
            if chain.pooling else {}) %}
    {% endfor %}
    {% for source in plan.sources %}
        {% do source.update({
            'learns': chains | selectattr('source.name', 'eq', source.name) | rejectattr('summed') | list != [],
        }) %}
    {% endfor %}
    {% do plan.update({'sums_id': shared.sums_id}) %}
    {% do dbt_encoders._find_print(plan, shared) if shared.printed %}
{% endmacro %}

{#- The `id` of the first set that holds all of a chain, the chain's `columns` there, and whether they are
    `merged` from several cells. None if there is no such set: the chain then reads the rows. -#}
{% macro _found_set(plan, chain, sets) %}
    {% set own = dbt_encoders._cell_columns(plan, chain) %}
    {% for each in dbt_encoders._sets_for(plan, chain, sets) if not own | reject('in', each.columns) | list %}
        {% set columns = [] %}
        {% for id, column in own.items() %}
            {% do columns.append(dict(column, stored=each.columns[id].stored)) %}
        {% endfor %}
        {{ return({
            'id': each.id, 'columns': columns,
            'merged': not chain.view.units and each.chain.view.units | length > 0,
        }) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
