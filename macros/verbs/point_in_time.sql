{#- Rows that only look back, on `events`: {name: relation}. -#}
{% macro _point_in_time(relation, spec, events) %}
    {% set plan = dbt_encoders._plan(spec, 'point_in_time', has_events=true) %}
    {% if dbt_encoders._while_parsing(relation) %}
        {{ return(dbt_encoders._while_parsing(relation)) }}
    {% endif %}
with
{{ dbt_encoders._rows(plan, relation, events) }}
{{ dbt_encoders._attach(plan,
    dbt_encoders._facts(plan) ~ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan))) }}
{% endmacro %}

{#- A spec without `events`, as one whose entries all see the one table 'events'. -#}
{% macro _with_one_table(spec) %}
    {% set outputs = [] %}
    {% for output in spec.outputs %}
        {% set settings = dict(output.recipe.settings, table='events') %}
        {% do outputs.append(dict(output, recipe=dict(output.recipe, table='events', settings=settings))) %}
    {% endfor %}
    {{ return(dict(spec, outputs=outputs, events={'events': {'time': none, 'keys': {}}})) }}
{% endmacro %}

{% macro _point_in_time_problems(spec) %}
    {% set problems = [] %}
    {% for output in spec.outputs %}
        {% do problems.extend(dbt_encoders._problems_found(output.place, [
            [output.recipe.holdout != 'future',
                'point_in_time takes past_only and history entries alone. Give the other entries a spec of their own, '
                'for transform'],
            [output.recipe.holdout == 'future' and not output.recipe.table,
                'point_in_time needs each entry to name its `events`, since the spec has several'],
            [output.recipe.unseen is not none,
                'point_in_time takes no `unseen`: a level that the events lack has nothing to see. Remove it'],
        ])) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}
