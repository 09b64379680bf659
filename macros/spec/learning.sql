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
    {% set problems = [] %}
    {% set allowed = 'none was given (code: needs_as_of). Allowed: SQL such as as_of="date \'2025-01-31\'"' %}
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

{% macro _check_sums(macro_name, spec, sums, as_of=none) %}
    {% if sums is not none %}
        {% do dbt_encoders._check_relation(macro_name, 'sums', sums) %}
        {% do dbt_encoders._refuse(dbt_encoders._sums_problems(macro_name, spec, as_of)) %}
    {% endif %}
{% endmacro %}

{#- `fit` and `fit_transform` can share their sums only where both learn from all the rows, cut alike. -#}
{% macro _sums_problems(macro_name, spec, as_of=none) %}
    {% set timed = spec.outputs | selectattr('recipe.time') | map(attribute='place') | list %}
    {{ return(dbt_encoders._problems_found(macro_name, [
        [spec.events, 'sums do not hold `events`. Call fit and fit_transform without sums'],
        [timed and not spec.events,
            '{} looks back in time, so it has no sums to share. '.format(timed[:1] | join)
            ~ 'Give it a spec of its own, or call fit and fit_transform without sums'],
        [spec.codes == 'kept' and spec.derive.values() | selectattr('learned') | list,
            'sums cut quantile bins anew, so `codes: kept` cannot keep their edges. List the edges, '
            ~ 'or call fit and fit_transform without sums'],
        [as_of is not none, 'sums hold every row, so `as_of` cannot cut them. Remove one of the two arguments'],
    ]) + dbt_encoders._levels_problems(macro_name, spec)) }}
{% endmacro %}
