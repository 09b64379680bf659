{#- The lookup that serves `need` for `key`, made or widened. `level` lists the columns that make up its level.
    That is `unpacked`, one column's own text, where the engine can hash-join on NULLs and nothing else needs a packed
    key: it spares every row the packing. -#}
{% macro _plan_lookup(plan, key, need, fold_views) %}
    {% set source = dbt_encoders._plan_source(plan, key, need.events) %}
    {% do source.update({} if need.view.sight == 'fitted' else {'learns': true}) %}
    {% set is_stacked, levels_id = source.is_stacked, dbt_encoders._levels_id(plan, key, need) %}
    {% set view = fold_views[levels_id] if levels_id in fold_views and dbt_encoders._only_counts(need) else need.view %}
    {% set id = levels_id ~ view.sight ~ view.get('id', view.units) %}
    {% if id not in plan.lookups %}
        {% set is_single = key.columns | length == 1 and not is_stacked and not need.pooling %}
        {% set unpacked = plan.traits.joins_on_nulls and is_single %}
        {% do dbt_encoders._register(plan.lookups, id, dict(
            dbt_encoders._new_chain(view, source, plan.scope + (['_enc_key'] if is_stacked else [])),
            label=('all_keys' if source.kind == 'stack' else key.label) ~ dbt_encoders._events_label(source),
            level=['_enc_level'] if is_stacked else dbt_encoders._plan_level(plan, source, key, unpacked),
            unpacked=unpacked,
            is_stacked=is_stacked,
            pooling=need.pooling,
            levels_id=levels_id,
        )) %}
    {% endif %}

    {% set lookup = plan.lookups[id] %}
    {% if key.id not in lookup.key_ids %}
        {% do lookup.key_ids.append(key.id) %}
        {% for column in key.columns %}
            {% if 'numbered' in column.get('rule', {}) %}
                {% do lookup.bins.setdefault(loop.index, []).append(key.id) %}
            {% endif %}
        {% endfor %}
        {% set rule = key.columns[0].get('rule', {}) %}
        {% do lookup.first_special.update({key.id: rule['count']} if rule.get('special') else {}) %}
    {% endif %}
    {% do lookup.sorted_keys.extend([key.id] if need.recipe.sort == 'value' else []) %}
    {% do lookup.update({'width': [lookup.width, key.columns | length] | max}) %}
    {{ return(lookup) }}
{% endmacro %}

{#- Equal for outputs that have the same levels. They share a lookup if they also see the same rows. -#}
{% macro _levels_id(plan, key, need) %}
    {% set is_alone = key.tokens or not plan.stacked[need.events or ''] %}
    {% set is_isotonic = 'isotonic' in need.get('reads', {}).get('stages', []) %}
    {{ return([key.number if is_alone else 0, need.pooling, is_isotonic, need.events] | string) }}
{% endmacro %}

{#- A lookup of few folds has one row for each level, so it can also serve the key's plain counts, and spare a join.
    These are the views of such lookups, by `_levels_id`. -#}
{% macro _fold_views(plan, needs) %}
    {% set views = {} %}
    {% for output in plan.outputs if needs[output.recipe.id].view.sight == 'few_folds' %}
        {% set need = needs[output.recipe.id] %}
        {% do views.setdefault(dbt_encoders._levels_id(plan, output.key, need), need.view) %}
    {% endfor %}
    {{ return(views) }}
{% endmacro %}

{% macro _only_counts(need) %}
    {{ return(need.view.sight == 'all' and need.reads.level in [[], ['train_rows']] and not need.reads.stages) }}
{% endmacro %}

{#- The chain without a level that gives `lookup` its priors. Lookups with the same view of the totals share one.
    A lookup joins one such chain, so it takes the view that serves all of its recipes. -#}
{% macro _plan_totals(plan, lookup, need) %}
    {% if not lookup.totals %}
        {% do lookup.update({'totals': dbt_encoders._totals_chain(plan, need.totals, lookup.source)}) %}
    {% endif %}
    {% do lookup.totals.update({'view': need.totals} if need.totals.sight == 'each_fold' else {}) %}
    {% do lookup.totals.methods.append(need.recipe.method) %}
    {{ return(lookup.totals) }}
{% endmacro %}

{% macro _events_label(source) %}
    {{ return('_in_' ~ dbt_encoders._label(source.events, 10) if source.events else '') }}
{% endmacro %}

{#- Only tokens and events have totals other than those of the rows. -#}
{% macro _totals_chain(plan, view, source=none) %}
    {% set source = source if source and source.kind == 'tokens'
        else dbt_encoders._new_source(plan, 'rows', source.events if source else none) %}
    {% set id = [source.id, view.get('id', view.units)] | string %}
    {% if id not in plan.totals %}
        {% set label = 'all_' ~ (source.column.label[:20] if 'column' in source else 'levels')
            ~ dbt_encoders._events_label(source) %}
        {% set chain = dbt_encoders._new_chain(view, source, plan.scope) %}
        {% do dbt_encoders._register(plan.totals, id, dict(chain, label=label, key_ids=[source.id],
            levels_id=source.id)) %}
    {% endif %}
    {{ return(plan.totals[id]) }}
{% endmacro %}

{% macro _new_chain(view, source, scope) %}
    {{ return({
        'view': view, 'source': source, 'scope': scope, 'totals': none, 'pooling': none,
        'level': none, 'unpacked': false, 'is_stacked': false, 'width': 0, 'bins': {}, 'first_special': {},
        'key_ids': [], 'sorted_keys': [], 'methods': [], 'slots': [], 'names': [],
        'measures': {}, 'terms': {}, 'tallies': {},
    }) }}
{% endmacro %}

{#- Each chain's CTEs are named for its key and its methods. `groups` are the columns that name one of its levels. -#}
{% macro _name_chains(plan) %}
    {% for chain in plan.totals + plan.lookups %}
        {% set methods = chain.methods | unique | list %}
        {% set wanted = '_enc_{}__{}'.format(chain.label,
            methods | join('_'))[:[chain.label | length + 25, 48] | min].rstrip('_') %}
        {% set name = dbt_encoders._new_name(plan.names, wanted) %}
        {% do chain.update({
            'name': name,
            'title': chain.label ~ ', ' ~ (methods | join(' and ') if methods | length < 3 else 'several methods'),
            'cells': name ~ '_cells',
            'seen': name ~ ('_cells' if chain.view.sight == 'all' else '_seen'),
            'groups': chain.scope + (['_enc_level'] if chain.level else []),
            'measures': chain.measures.values() | list,
            'terms': chain.terms.values() | list,
        }) %}
    {% endfor %}
{% endmacro %}
