{#- What a query must compute for a spec's outputs, with each shared piece once. It is data, and is finished here:
    the steps that make SQL only read it. docs/architecture.md defines its words. -#}
{% macro _plan(spec, verb_name, as_of=none, period=none) %}
    {% set verb = dbt_encoders._verbs()[verb_name] %}
    {% set plan = {
        'spec': spec, 'traits': spec.traits, 'tables': spec.tables, 'verb': verb, 'as_of': as_of,
        'source': '_enc_source', 'rows': '_enc_rows', 'facts': '_enc_facts', 'checks': '_enc_checks',
        'learns_from': verb.get('learns_from', '_enc_rows'),
        'scope': [], 'names': [], 'columns': {}, 'keys_by_id': {}, 'inputs': {}, 'timings': {}, 'sizes': {}, 'spread_keys': {},
        'lookups': {}, 'totals': {}, 'slots': {}, 'sources': {}, 'learned': [], 'outputs': [], 'results': [],
    } %}
    {% do plan.update({'partition_by': dbt_encoders._plan_columns(plan, spec.partition_by)}) %}
    {% for kind, columns in [['period', dbt_encoders._plan_columns(plan, [period] if period else [])], ['part', plan.partition_by]] if columns %}
        {% do plan.scope.append(dbt_encoders._plan_input(plan, kind, columns, asks=true).name) %}
    {% endfor %}

    {% set needs, recipes = {}, {} %}
    {% for output in spec.outputs %}
        {% set parts = dbt_encoders._parts(spec, output, recipes) %}
        {% do plan.results.append(dict(output, first=plan.outputs | length, last=plan.outputs | length + parts | length)) %}
        {% for part in parts %}
            {% do plan.outputs.append(dict(part, key=dbt_encoders._plan_key(plan, part.columns))) %}
            {% do needs.update({} if part.recipe.id in needs else {part.recipe.id: verb.need(plan, part)}) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_encoders._refuse(dbt_encoders._summary_problems(plan, needs) if 'summary' in verb or period else []) %}
    {% do plan.update({'stacked': dbt_encoders._is_stacked(plan)}) %}

    {% set fold_views = dbt_encoders._fold_views(plan, needs) %}
    {% for output in plan.outputs %}
        {% set need = needs[output.recipe.id] %}
        {% set lookup = dbt_encoders._plan_lookup(plan, output.key, need, fold_views) %}
        {% set id = '{} {}'.format(lookup.number, output.recipe.id) %}
        {% if id not in plan.slots %}
            {% do dbt_encoders._register(plan.slots, id, dict(verb.slot(plan, lookup, dict(need, key=output.key)), lookup=lookup, recipe=output.recipe, outputs=[])) %}
            {% do lookup.slots.append(plan.slots | length) %}
            {% do lookup.methods.append(output.recipe.method) %}
        {% endif %}
        {% do plan.slots[id].outputs.append(loop.index0) %}
        {% do output.update({'slot': plan.slots[id].number}) %}
    {% endfor %}

    {% do plan.update({'slots': plan.slots.values() | list, 'lookups': plan.lookups.values() | list, 'totals': plan.totals.values() | list}) %}
    {% do plan.update({'sources': plan.sources.values() | list}) %}
    {% do dbt_encoders._name_chains(plan) %}
    {% do plan.update(dbt_encoders._strategies(plan)) %}
    {% do plan.update({'typed': dbt_encoders._typed_columns(plan)}) %}
    {{ return(plan) }}
{% endmacro %}

{#- How each verb is planned.

    need      a macro of (plan, output): which rows its recipe sees, and what it reads from them
    slot      a macro of (plan, lookup, need): plans the recipe's columns in its lookup
    attaches  the result is the input's rows, with the outputs beside them
    matches   levels are stored, or matched with those of another table, so their types are checked
    summary   the input is a summary, whose cells take the place of rows
    fitted    nothing is learned: values come from a fitted table -#}
{% macro _verbs() %}
    {% set training = {'need': dbt_encoders._training_need, 'slot': dbt_encoders._training_slot, 'attaches': true} %}
    {% set fit = {'need': dbt_encoders._fit_need, 'slot': dbt_encoders._fit_slot, 'matches': true} %}
    {{ return({
        'fit_transform': training,
        'point_in_time': dict(training, matches=true, learns_from='_enc_events_and_rows'),
        'fit': fit,
        'fit_from_summary': dict(fit, summary=true),
        'summarize': {'need': dbt_encoders._summary_need, 'slot': dbt_encoders._summary_slot, 'matches': true},
        'transform': {'need': dbt_encoders._served_need, 'slot': dbt_encoders._served_slot, 'attaches': true, 'matches': true, 'fitted': true},
    }) }}
{% endmacro %}
