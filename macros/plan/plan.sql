{#- What a query must compute for a spec's outputs, with each shared piece once. It is data and holds no SQL: the later
    steps read it, and never change it. docs/architecture.md defines its words. -#}
{% macro _plan(spec, verb_name, as_of=none, period=none) %}
    {% set verb = dbt_encoders._verbs()[verb_name] %}
    {% set plan = {
        'spec': spec, 'traits': spec.traits, 'tables': spec.tables, 'verb': verb, 'as_of': as_of,
        'source': '_enc_source', 'rows': '_enc_rows', 'facts': '_enc_facts', 'checks': '_enc_checks',
        'learns_from': verb.get('learns_from', '_enc_rows'),
        'origin': dbt_encoders._origins()[verb.get('origin', 'rows')],
        'scope': [], 'names': [], 'columns': {}, 'keys_by_id': {}, 'inputs': {}, 'timings': {},
        'sizes': {}, 'spread_keys': {}, 'learned': [],
        'lookups': {}, 'totals': {}, 'slots': {}, 'sources': {}, 'outputs': [], 'results': [],
    } %}
    {% do plan.update({'partition_by': dbt_encoders._plan_columns(plan, spec.partition_by)}) %}
    {% set periods = dbt_encoders._plan_columns(plan, [period] if period else []) %}
    {% for kind, columns in [['period', periods], ['part', plan.partition_by]] if columns %}
        {% do plan.scope.append(dbt_encoders._plan_input(plan, kind, columns, asks=true).name) %}
    {% endfor %}

    {% set needs = dbt_encoders._plan_outputs(plan) %}
    {% do dbt_encoders._refuse(dbt_encoders._unserved_problems(plan, needs)) %}
    {% do plan.update({'stacked': dbt_encoders._is_stacked(plan)}) %}
    {% do dbt_encoders._plan_slots(plan, needs) %}

    {% for part in ['slots', 'lookups', 'totals', 'sources'] %}
        {% do plan.update({part: plan[part].values() | list}) %}
    {% endfor %}
    {% do dbt_encoders._name_chains(plan) %}
    {% do plan.update(dbt_encoders._strategies(plan)) %}
    {% do plan.update({'typed': dbt_encoders._typed_columns(plan)}) %}
    {{ return(plan) }}
{% endmacro %}

{#- `results` are the spec's outputs, and `outputs` their parts, each with its key. Returns each recipe's need. -#}
{% macro _plan_outputs(plan) %}
    {% set needs, recipes = {}, {} %}
    {% for output in plan.spec.outputs %}
        {% set parts, first = dbt_encoders._parts(plan.spec, output, recipes), plan.outputs | length %}
        {% do plan.results.append(dict(output, first=first, last=first + parts | length)) %}
        {% for part in parts %}
            {% do plan.outputs.append(dict(part, key=dbt_encoders._plan_key(plan, part.columns))) %}
            {% do needs.update({} if part.recipe.id in needs else {part.recipe.id: plan.verb.need(plan, part)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(needs) }}
{% endmacro %}

{#- Gives each output a lookup, and a slot in it. -#}
{% macro _plan_slots(plan, needs) %}
    {% set fold_views = dbt_encoders._fold_views(plan, needs) %}
    {% for output in plan.outputs %}
        {% set need = needs[output.recipe.id] %}
        {% set lookup = dbt_encoders._plan_lookup(plan, output.key, need, fold_views) %}
        {% set id = '{} {}'.format(lookup.number, output.recipe.id) %}
        {% if id not in plan.slots %}
            {% set slot = plan.verb.slot(plan, lookup, dict(need, key=output.key, output=output)) %}
            {% do dbt_encoders._register(plan.slots, id, dict(slot, lookup=lookup, recipe=output.recipe, outputs=[])) %}
            {% do lookup.slots.append(plan.slots | length) %}
            {% do lookup.methods.append(output.recipe.method) %}
        {% endif %}
        {% do plan.slots[id].outputs.append(loop.index0) %}
        {% do output.update({'slot': plan.slots[id].number}) %}
    {% endfor %}
{% endmacro %}

{#- How each verb is planned.

    need      a macro of (plan, output): which rows its recipe sees, and what it reads from them
    slot      a macro of (plan, lookup, need): plans the recipe's columns in its lookup
    origin    what its cells are made from, if not the rows: see `_origins`
    stores    its cells are stored as a summary
    attaches  the result is the input's rows, with the outputs beside them
    matches   levels are stored, or matched with those of another table, so their types are checked
    fitted    nothing is learned: values come from a fitted table -#}
{% macro _verbs() %}
    {% set training = {'need': dbt_encoders._training_need, 'slot': dbt_encoders._training_slot, 'attaches': true} %}
    {% set fit = {'need': dbt_encoders._fit_need, 'slot': dbt_encoders._fit_slot, 'matches': true} %}
    {% set summary = {'need': dbt_encoders._summary_need, 'slot': dbt_encoders._summary_slot, 'matches': true} %}
    {% set served = {'need': dbt_encoders._served_need, 'slot': dbt_encoders._served_slot, 'matches': true} %}
    {{ return({
        'fit_transform': training,
        'point_in_time': dict(training, matches=true, learns_from='_enc_events_and_rows'),
        'fit': fit,
        'fit_from_summary': dict(fit, origin='summary'),
        'summarize': dict(summary, stores=true),
        'transform': dict(served, attaches=true, fitted=true),
    }) }}
{% endmacro %}
