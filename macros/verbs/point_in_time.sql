{#- As fit_transform, on one timeline of two tables: the events only teach, and the rows only look back. -#}
{% macro _point_in_time(relation, spec, events) %}
    {% set problems, outputs = [], [] %}
    {% for output in spec.outputs %}
        {% if output.recipe.holdout != 'future' %}
            {% do problems.append('{}: point_in_time takes past_only and history entries alone. Give the other entries a spec of their own, for transform'.format(output.place)) %}
        {% endif %}
        {% do outputs.append(dict(output, recipe=dict(output.recipe, noise=0))) %}
    {% endfor %}
    {% do dbt_encoders._refuse(problems | unique | list) %}

    {% set plan = dbt_encoders._plan(dict(spec, outputs=outputs), 'point_in_time') %}
    {% set sides = dbt_encoders._plan_two_tables(plan) %}
    {% set sql %}
with
{{ dbt_encoders._rows(sides.events, events) }}
{{ dbt_encoders._facts(sides.events) }}
{{ dbt_encoders._checks(sides.events, dbt_encoders._input_checks(sides.events)) }}
{{ dbt_encoders._rows(sides.rows, relation) }}
{{ dbt_encoders._facts(sides.rows) }}
-- Checks: the types that the same columns have in the events.
_enc_event_types as (
    select
        {% for column in sides.rows.typed %}
        {{ column.family }} as {{ column.family }}_of_events,
        {% endfor %}
        {% for column in dbt_encoders._spelled_columns(sides.rows) %}
        {{ dbt_encoders._spelling_name(column) }} as {{ dbt_encoders._spelling_name(column) }}_of_events,
        {% endfor %}
    from {{ sides.events.facts }}
),
{{ dbt_encoders._checks(sides.rows, dbt_encoders._two_table_checks(sides.rows) + dbt_encoders._input_checks(sides.rows), ['_enc_event_types']) }}
{{ dbt_encoders._events_and_rows(plan, sides.events, sides.rows) }}
{{ dbt_encoders._learn_and_attach(plan, [sides.events.checks, sides.rows.checks], sides.rows) }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}

{#- Levels match only within a family of type. A date and a timestamp are both times. -#}
{% macro _two_table_checks(plan) %}
    {% set keys, checks = dbt_encoders._key_columns(plan), [] %}
    {% for column in plan.typed %}
        {% set other = column.family ~ '_of_events' %}
        {% do checks.append(dbt_encoders._check(plan.traits,
            ('{} <> {}' if column in keys else "({} = 'number') <> ({} = 'number')").format(column.family, other),
            'the column {} has another family of type in the events than in the rows, so the two cannot match. Cast one of them. The events have ',
            [column.name], [other, "', the rows '", column.family])) %}
    {% endfor %}
    {% for column in dbt_encoders._spelled_columns(plan) %}
        {% set name = dbt_encoders._spelling_name(column) %}
        {% set of_events = "case when {0}_of_events not like '% / %' then {0}_of_events end".format(name) %}
        {% do checks.append(dbt_encoders._spelling_check(plan.traits, column, [['The events have', of_events], ['the rows', name]], 'Cast one of them')) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}
