{#- A table of events is planned like the rows, with helper columns and checks of its own.

    source, rows, facts, checks  its CTEs. `timeline` holds its rows and those that look back on them
    inputs    its helper columns. Those that make levels have the same names as the rows' do
    pairs     [the rows' column, its own] for the keys that must match, and `time_pairs` for the times
    asking    the rows' helper columns that say when they look back -#}
{% macro _plan_events(plan, table) %}
    {% if table not in plan.events %}
        {% set name = dbt_encoders._new_name(plan.names, '_enc_of_' ~ dbt_encoders._label(table)) %}
        {% do plan.events.update({table: {
            'name': table, 'source': name, 'rows': name ~ '_rows', 'facts': name ~ '_facts', 'checks': name ~ '_checks',
            'timeline': name ~ '_timeline', 'inputs': {}, 'pairs': {}, 'time_pairs': {}, 'asking': {}, 'cut': none,
        }}) %}
    {% endif %}
    {{ return(plan.events[table]) }}
{% endmacro %}

{#- The events' column for one of the rows'. -#}
{% macro _plan_pair(plan, table, column) %}
    {% set name = dbt_encoders._name_in_events(plan.spec, table, column.name) %}
    {% set own, source = dbt_encoders._plan_columns(plan, [name], table)[0], column.get('source', column) %}
    {% do plan.events[table].pairs.update({source.label ~ ' ' ~ own.label: [source, own]}) %}
    {{ return(dict(column, sql=own.sql, family=own.family, source=own, table=table) if 'rule' in column else own) }}
{% endmacro %}

{#- Gives the events the same helper column as the rows have, and those that it is made from. -#}
{% macro _mirror(plan, table, input) %}
    {% set columns, inputs = [], plan.events[table].inputs %}
    {% for column in input.columns %}
        {% do columns.append(dbt_encoders._plan_pair(plan, table, column)) %}
        {% set made_from = [column.get('number'), column.get('bits'), column.get('clock')] %}
        {% for early in plan.inputs.values() if early.name in made_from %}
            {% do inputs.update({early.name: dict(early, columns=[columns[-1].source])}) %}
        {% endfor %}
    {% endfor %}
    {% do inputs.update({input.name: dict(input, columns=columns)}) %}
{% endmacro %}

{#- A `latest` column is joined to the rows with its own type, and from there on is like any other. -#}
{% macro _plan_latest(plan, rule) %}
    {% set id, table = dbt_encoders._column_id(rule.name, plan.spec), rule.table %}
    {% if id not in plan.latest %}
        {% set label = dbt_encoders._new_name(plan.names, dbt_encoders._label(rule.name)) %}
        {% set ours = plan.partition_by + dbt_encoders._plan_columns(plan, rule.columns) %}
        {% set theirs = dbt_encoders._each(dbt_encoders._plan_pair, ours, before=[plan, table]) %}
        {% set time = dbt_encoders._plan_named_input(plan, 'time', plan.spec.time).columns[0] %}
        {% set settings = dict(plan.spec.events[table].known, method='history', table=table, time=plan.spec.time) %}
        {% set timing = dbt_encoders._plan_timing(plan, dbt_encoders._recipe(settings, plan.tables), asks=false) %}
        {% do plan.events[table].time_pairs.update({time.label: [time, timing.dated[0]]}) %}
        {% do plan.latest.update({id: {
            'name': '_enc_latest_' ~ label, 'table': table, 'columns': ours, 'time': time, 'timing': timing,
            'key': dbt_encoders._plan_input(plan, 'packed', theirs),
            'value': dbt_encoders._plan_named_input(plan, 'value', rule.source, table=table),
            'column': {
                'id': id, 'name': rule.name, 'table': none, 'label': label,
                'family': '_enc_family_' ~ label, 'sql': '_enc_latest_' ~ label,
            },
        }}) %}
    {% endif %}
    {{ return(plan.latest[id].column) }}
{% endmacro %}

{#- The same column where no events are passed. Its `sql` is the row's own value, if it has one, and `text` the level.
    `own`, `key` and `time` are columns that the rows may lack. -#}
{% macro _plan_recalled(plan, rule) %}
    {% set id, columns = dbt_encoders._column_id(rule.name, plan.spec), [] %}
    {% if id not in plan.recalled %}
        {% set label = dbt_encoders._new_name(plan.names, dbt_encoders._label(rule.name)) %}
        {% for name in [rule.name, plan.spec.time] + plan.spec.partition_by + rule.columns %}
            {% do columns.append(dbt_encoders._register(plan.maybe_held, dbt_encoders._column_id(name, plan.spec),
                {'name': name, 'alias': '_enc_maybe{}'.format(plan.maybe_held | length + 1)})) %}
        {% endfor %}
        {% do plan.recalled.update({id: {
            'name': '_enc_latest_' ~ label, 'own': columns[0], 'time': columns[1], 'key': columns[2:],
            'signature': dbt_encoders._latest_signature(plan.spec, id),
            'column': {
                'id': id, 'name': rule.name, 'table': none, 'label': label, 'family': '_enc_family_' ~ label,
                'sql': '_enc_own_' ~ label, 'text': '_enc_recalled_' ~ label,
            },
        }}) %}
    {% endif %}
    {{ return(plan.recalled[id].column) }}
{% endmacro %}

{#- Once the lookups are planned: the events' levels, and the rows' columns that are `matched` with theirs. -#}
{% macro _finish_events(plan) %}
    {% for source in plan.sources if source.events %}
        {% for input in plan.inputs.values() if input.name in plan.scope + source.levels + [source.get('text')] %}
            {% do dbt_encoders._mirror(plan, source.events, input) %}
        {% endfor %}
    {% endfor %}
    {% for events in plan.events.values() %}
        {% do plan.matched.extend(events.pairs.values() | map('first')) %}
        {% do plan.matched_times.extend(events.time_pairs.values() | map('first')) %}
    {% endfor %}
{% endmacro %}

{#- A table of events as a plan, for the steps in rows/. -#}
{% macro _events_plan(plan, events) %}
    {% set timings = dict(plan.timings.items() | selectattr('1.table', 'eq', events.name) | list) %}
    {% set own = dict(dict(plan, **events),
        timings=timings, outputs=[], partition_by=[], learned=[], latest={}, events={}, keeps_columns=false,
        matched=events.pairs.values() | map('last') | list, matched_times=[], numeric=[], verb={},
        materializes='nothing' if plan.materializes == 'nothing' else 'helpers') %}
    {{ return(dict(own, typed=dbt_encoders._typed_columns(own))) }}
{% endmacro %}
