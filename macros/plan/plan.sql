{#- What a query must compute for a spec's outputs, with each shared piece once. It is data and holds no SQL: the later
    steps read it, and never change it. docs/architecture.md defines its words. -#}
{% macro _plan(spec, verb_name, as_of=none, period=none, has_events=false, previous=none, sums=none) %}
    {% set verb = dbt_encoders._verbs()[verb_name] %}
    {% set plan = {
        'spec': spec, 'traits': spec.traits, 'tables': spec.tables, 'verb': verb,
        'as_of': as_of, 'has_events': has_events, 'previous': previous, 'sums': sums, 'printed': {},
        'source': '_enc_source', 'rows': '_enc_rows', 'facts': '_enc_facts', 'checks': '_enc_checks',
        'origin': verb.get('origin', {'name': 'rows', 'is_stored': false}),
        'scope': [], 'names': [], 'columns': {}, 'keys_by_id': {}, 'inputs': {}, 'timings': {}, 'nows': {}, 'cut': none,
        'events': {}, 'latest': {}, 'recalled': {}, 'maybe_held': {}, 'matched': [], 'matched_times': [],
        'sizes': {}, 'spread_keys': {}, 'learned': [], 'edge_weight': none, 'stacked': {},
        'lookups': {}, 'totals': {}, 'slots': {}, 'sources': {}, 'outputs': [], 'results': [],
    } %}
    {% do plan.update({'partition_by': dbt_encoders._plan_columns(plan, spec.partition_by if spec.outputs else [])}) %}
    {% set periods = dbt_encoders._plan_columns(plan, [period] if period else []) %}
    {% for kind, columns in [['period', periods], ['part', plan.partition_by]] if columns %}
        {% do plan.scope.append(dbt_encoders._plan_input(plan, kind, columns, asks=true).name) %}
    {% endfor %}

    {% set needs = dbt_encoders._plan_outputs(plan) %}
    {% do dbt_encoders._refuse(dbt_encoders._unserved_problems(plan, needs)) %}
    {% do dbt_encoders._plan_cuts(plan) %}
    {% set numeric = (spec.keep if 'keeps' in verb else [])
        + (dbt_encoders._combined_columns(spec) if 'keeps' in verb or 'attaches' in verb else []) %}
    {% set summed = plan.inputs.values() | selectattr('kind', 'eq', 'summed') | map(attribute='columns.0') | list %}
    {% do plan.update({
        'numeric': dbt_encoders._plan_columns(plan, numeric) | unique(attribute='label') | reject('in', summed) | list,
    }) %}
    {% for output in spec.numbers if 'matches' in verb %}
        {% do dbt_encoders._plan_named_input(plan, 'unit', output.columns[0]) %}
    {% endfor %}
    {% if plan.learned and spec.weight and 'fitted' not in verb %}
        {% do plan.update({'edge_weight': dbt_encoders._plan_named_input(plan, 'weight', spec.weight).name}) %}
    {% endif %}
    {% for events in [none] + plan.events | list %}
        {% do plan.stacked.update({events or '': dbt_encoders._is_stacked(plan, events)}) %}
    {% endfor %}
    {% do dbt_encoders._plan_slots(plan, needs) %}
    {% do dbt_encoders._plan_fit_too(plan) if 'shares' in verb %}

    {% for part in ['slots', 'lookups', 'totals', 'sources'] %}
        {% do plan.update({part: plan[part].values() | list}) %}
    {% endfor %}
    {% do dbt_encoders._name_chains(plan) %}
    {% do dbt_encoders._plan_sets(plan) if 'shares' in verb %}
    {% do dbt_encoders._find_sets(plan, dbt_encoders._plan(spec, 'sums')) if sums %}
    {% do dbt_encoders._finish_events(plan) %}
    {% do plan.update(dbt_encoders._strategies(plan)) %}
    {% do plan.update({'typed': dbt_encoders._typed_columns(plan), 'dated': dbt_encoders._dated_columns(plan)}) %}
    {{ return(plan) }}
{% endmacro %}

{#- `results` are the spec's outputs, and `outputs` their parts, each with its key. Returns each recipe's need. -#}
{% macro _plan_outputs(plan) %}
    {% set needs, recipes = {}, {} %}
    {% for output in plan.spec.outputs %}
        {% set parts, first = dbt_encoders._parts(plan.spec, output, recipes), plan.outputs | length %}
        {% do plan.results.append(dict(output, first=first, last=first + parts | length)) %}
        {% for part in parts %}
            {% set events = part.recipe.table if plan.has_events and 'served' not in plan.verb else none %}
            {% do plan.outputs.append(dict(part, key=dbt_encoders._plan_key(plan, part.columns, events))) %}
            {% do needs.update({} if part.recipe.id in needs else {part.recipe.id: plan.verb.need(plan, part)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(needs) }}
{% endmacro %}

{#- Gives each output a lookup, and a slot in it. A `mark` keeps a second set of needs' slots apart. -#}
{% macro _plan_slots(plan, needs, mark='') %}
    {% set fold_views = dbt_encoders._fold_views(plan, needs) %}
    {% for output in plan.outputs %}
        {% set need = needs[output.recipe.id] %}
        {% set lookup = dbt_encoders._plan_lookup(plan, output.key, need, fold_views) %}
        {% set id = '{} {} {}'.format(lookup.number, output.recipe.id, mark) %}
        {% if id not in plan.slots %}
            {% set slot = need.slot(plan, lookup, dict(need, key=output.key, output=output)) if need.slot else {} %}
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
    origin    what its cells are made from, if not the rows: see cells/origins.sql. The rows of one that `is_stored`
              stand once for each key or token already, and name their key and target by the ids of their signatures
    stores    its cells are stored as a summary
    shares    its cells are stored for `fit` and `fit_transform` to read: see plan/sums.sql
    attaches  the result is the input's rows, with the outputs beside them
    trains    those are training rows, which may get noise
    matches   levels are stored, or matched with stored ones, so their types are checked
    keeps     it checks the columns of `keep`, which no verb reads otherwise
    served    every value is the fit's, so `events` give only the `latest` levels
    fitted    it reads a stored fitted table -#}
{% macro _verbs() %}
    {{ return({
        'fit_transform': {'need': dbt_encoders._fit_transform_need, 'attaches': true, 'trains': true},
        'point_in_time': {'need': dbt_encoders._training_need, 'attaches': true},
        'fit': {'need': dbt_encoders._fit_need, 'matches': true, 'keeps': true},
        'fit_from_summary': {'need': dbt_encoders._fit_need, 'matches': true,
            'origin': {'name': 'summary', 'is_stored': true}},
        'summarize': {'need': dbt_encoders._summary_need, 'matches': true, 'stores': true},
        'sums': {'need': dbt_encoders._training_need, 'shares': true},
        'transform': {'need': dbt_encoders._transform_need, 'matches': true, 'attaches': true, 'fitted': true},
        'drift': {'need': dbt_encoders._served_need, 'matches': true, 'attaches': true, 'fitted': true, 'served': true},
    }) }}
{% endmacro %}
