{#- For each table of events: its facts, its checks against the rows' facts, and where rows look back, its timeline. -#}
{% macro _event_checks(plan) %}
    {% if plan.events %}
        {% set columns = (plan.matched + plan.matched_times) | map(attribute='family') | unique | list %}
        {% for column in dbt_encoders._spelled_columns(plan) if column in plan.matched %}
            {% do columns.append(dbt_encoders._spelling_name(column)) %}
        {% endfor %}
-- Checks: the types of the columns that the events must match.
_enc_row_types as (
    select
        {{ dbt_encoders._listed(columns) }}
    from {{ plan.facts }}
),
    {% endif %}
    {% for table in plan.events.values() %}
        {% set events = dbt_encoders._events_plan(plan, table) %}
{{ dbt_encoders._facts(events) }}
{{ dbt_encoders._checks(events, dbt_encoders._pair_checks(plan, events) + dbt_encoders._input_checks(events), ['_enc_row_types']) }}
{{ dbt_encoders._events_and_rows(plan, table) if table.asking }}
    {% endfor %}
{% endmacro %}

{% macro _event_guards(plan) %}
    {{ return(plan.events.values() | map(attribute='checks') | list) }}
{% endmacro %}

{#- Levels match only within a family of type. A date and a timestamp are both times. -#}
{% macro _pair_checks(plan, events) %}
    {% set checks = [] %}
    {% for pairs, differ in [[events.pairs, '{} <> {}'], [events.time_pairs, "({} = 'number') <> ({} = 'number')"]] %}
        {% for ours, theirs in pairs.values() %}
            {% do checks.append(dbt_encoders._check(plan.traits, differ.format(ours.family, theirs.family),
                'the column {} has another family of type than {} has in the rows, so the two cannot match. '
                ~ 'Cast one of them. The events have ',
                [theirs.name, ours.name], [theirs.family, "', the rows '", ours.family])) %}
        {% endfor %}
    {% endfor %}
    {% for ours, theirs in events.pairs.values()
        if ours in dbt_encoders._spelled_columns(plan) and theirs in dbt_encoders._spelled_columns(events) %}
        {% set sides = [['The events have', dbt_encoders._single_spelling(theirs)], ['the rows', dbt_encoders._spelling_name(ours)]] %}
        {% do checks.append(dbt_encoders._spelling_check(plan.traits, theirs, sides, 'Cast one of them')) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{#- The events, which ask at no time, and the rows, which are never known. -#}
{% macro _events_and_rows(plan, events) %}
    {% set shared = plan.inputs.values() | map(attribute='name') | list %}
    {% set looked_up = plan.sources | selectattr('events', 'eq', events.name) | map(attribute='levels') | sum(start=[]) %}
    {% set inputs = [] %}
    {% for input in events.inputs.values() | list + events.asking.values() | list
        if input.kind not in ['value'] + dbt_encoders._derived_from() and (input.kind != 'packed' or input.name in looked_up) %}
        {% do inputs.append(input) %}
    {% endfor %}
-- The events {{ dbt_encoders._label(events.name) }}, and the rows that look back on them.
{{ events.timeline }} as {{ plan.traits.inline_hint }}(
    {% for table in [events.rows, plan.rows] %}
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
