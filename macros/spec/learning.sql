{#- Problems that a spec has only for the verbs that learn from it. -#}

{% macro _learning_problems(spec) %}
    {% set problems = [] %}
    {% for output in spec.outputs if 'only_stored' in output.recipe.formula %}
        {% do problems.append(output.place ~ ': ' ~ output.recipe.formula.only_stored) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}

{#- What a fit cannot learn without `as_of`, and an `as_of` that has no time to cut by. A summary has its periods. -#}
{% macro _as_of_problems(spec, as_of, has_periods=false) %}
    {% set problems, allowed = [], 'none was given. Allowed: SQL such as as_of="date \'2025-01-31\'"' %}
    {% for output in spec.outputs %}
        {% set recipe = output.recipe %}
        {% do problems.extend(dbt_encoders._problems_found(output.place, [
            [as_of is none and recipe.target and recipe.delay,
                '`delay` needs `as_of`, to tell which targets are known by then, and ' ~ allowed],
            [as_of is not none and not recipe.time and not spec.time and not has_periods,
                '`as_of` needs `time` in the spec, to tell which rows come before it. Set `time`, or remove `as_of`'],
        ])) %}
    {% endfor %}
    {% do problems.extend(['the spec: `max_age` needs `as_of`, the time at which the fit stands, and ' ~ allowed]
        if spec.max_age and as_of is none else []) %}
    {{ return(problems | unique | list) }}
{% endmacro %}

{% macro _age_problems(spec) %}
    {{ return(['the spec: `max_age` needs `time` in the spec: the column that holds the time of each row to score']
        if spec.max_age and not spec.time else []) }}
{% endmacro %}
