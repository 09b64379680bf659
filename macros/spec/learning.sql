{#- Problems that a spec has only for the verbs that learn from it. -#}

{% macro _learning_problems(spec) %}
    {% set problems = [] %}
    {% for output in spec.outputs if 'only_stored' in output.recipe.formula %}
        {% do problems.append(output.place ~ ': ' ~ output.recipe.formula.only_stored) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}

{#- What a fit cannot learn without `as_of`. -#}
{% macro _as_of_problems(spec, as_of) %}
    {% set problems = [] %}
    {% for output in spec.outputs if as_of is none and output.recipe.target and output.recipe.delay %}
        {% do problems.append(output.place ~ ': `delay` needs `as_of`, to tell which targets are known by then, and '
            ~ 'none was given. Allowed: SQL such as as_of="date \'2025-01-31\'"') %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}
