{#- For each table of events: its facts and its own checks, and where rows look back on it, its timeline. -#}
{% macro _event_checks(plan) %}
    {% for table in plan.events.values() %}
        {% set events = dbt_encoders._events_plan(plan, table) %}
        {% set types = (events.matched + table.time_pairs.values() | map('last') | list) | map(attribute='family')
            | unique | list %}
        {% do types.extend(dbt_encoders._each(dbt_encoders._spelling_name, dbt_encoders._spelled_columns(events))) %}
{{ dbt_encoders._facts(events) }}
{{ dbt_encoders._checks(events, dbt_encoders._input_checks(events)) }}
-- Checks: the types of the columns that the rows must match.
{{ table.source }}_types as (
    select
        {{ dbt_encoders._listed(types) }}
    from {{ table.facts }}
),
{{ dbt_encoders._events_and_rows(plan, table) if table.asking }}
    {% endfor %}
{% endmacro %}

{% macro _event_guards(plan) %}
    {{ return(plan.events.values() | map(attribute='checks') | list) }}
{% endmacro %}

{#- Levels match only within a family of type. A date and a timestamp are both times. -#}
{% macro _pair_checks(plan) %}
    {% set checks = [] %}
    {% for table in plan.events.values() %}
        {% set spelled = dbt_encoders._spelled_columns(dbt_encoders._events_plan(plan, table)) %}
        {% for pairs, differ in [[table.pairs, '{} <> {}'], [table.time_pairs, "({} = 'number') <> ({} = 'number')"]] %}
            {% for ours, theirs in pairs.values() %}
                {% do checks.append(dbt_encoders._check(plan.traits, differ.format(ours.family, theirs.family),
                    'the column {} has another family of type than {} has in the rows, so the two cannot match. '
                    ~ 'Cast one of them. The events have ',
                    [theirs.name, ours.name], [theirs.family, "', the rows '", ours.family])) %}
            {% endfor %}
        {% endfor %}
        {% for ours, theirs in table.pairs.values()
            if ours in dbt_encoders._spelled_columns(plan) and theirs in spelled %}
            {% do checks.append(dbt_encoders._spelling_check(plan.traits, theirs, [
                ['The events have', dbt_encoders._single_spelling(theirs)],
                    ['the rows', dbt_encoders._spelling_name(ours)],
            ], 'Cast one of them')) %}
        {% endfor %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{#- The events, which ask at no time, and the rows, which are never known. -#}
{% macro _events_and_rows(plan, events) %}
    {% set shared = plan.inputs.values() | map(attribute='name') | list %}
    {% set looked_up = plan.sources | selectattr('events', 'eq', events.name) | map(attribute='levels')
        | sum(start=[]) %}
    {% set inputs = [] %}
    {% for input in events.inputs.values() | list + events.asking.values() | list
        if input.kind not in ['value'] + dbt_encoders._derived_from()
        and (input.kind != 'packed' or input.name in looked_up) %}
        {% do inputs.append(input) %}
    {% endfor %}
    {% set asking = dbt_encoders._rows_that_ask(plan, events, inputs | map(attribute='name') | list) %}
{{ asking.sql }}
-- The events {{ dbt_encoders._label(events.name) }}, and the rows that look back on them.
{{ events.timeline }} as {{ plan.traits.inline_hint }}(
    {% for table in [events.rows, asking.table] %}
        {% set is_events = loop.first %}
    select
        {% for input in inputs %}
            {% set is_absent = input.name in events.asking if is_events else input.name not in shared %}
            {% set type = plan.traits.text if input.kind == 'counted' else plan.traits.float %}
        {{ 'cast(null as {}) as '.format(type) if is_absent }}{{ input.name }},
        {% endfor %}
    from {{ table }}
    {{ 'union all' if is_events }}
    {% endfor %}
),
{% endmacro %}

{#- An engine that runs a CTE again at each use would find the `latest` columns again for each lookup. So a timeline
    whose helper columns, `names`, need none of them reads the input by itself. -#}
{% macro _rows_that_ask(plan, events, names) %}
    {% set inputs, latest = {}, plan.latest.values() | map(attribute='column') | list %}
    {% for id, input in plan.inputs.items() if input.name in names or input.kind in dbt_encoders._derived_from() %}
        {% do inputs.update({id: input}) %}
    {% endfor %}
    {% if not latest or not dbt_encoders._rereads(plan.traits)
        or inputs.values() | map(attribute='columns') | sum(start=[]) | select('in', latest) | list %}
        {{ return({'sql': '', 'table': plan.rows}) }}
    {% endif %}
    {% set own = dict(plan, rows=events.source ~ '_askers', inputs=inputs, latest={}, learned=[], keeps_columns=false,
        outputs=[], typed=[], matched=[], verb={'fitted': true} if 'fitted' in plan.verb else {}) %}
    {{ return({'sql': dbt_encoders._with_helpers(own), 'table': own.rows}) }}
{% endmacro %}
