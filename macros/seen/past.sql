{#- The past, written once. At time t a row known at k is seen where k < t <= `_leaves(k)`, and weighs `_decay(k, t)`.
    Training rows find that along a timeline, and a fit as of one time. Both add and compare alike, so they round alike. -#}

{#- A delay and a window are added in one step, which keeps the SQL short. -#}
{% macro _leaves(known, lookback, timing) %}
    {% if timing.delay and known == dbt_encoders._known_time(timing) %}
        {{ return(dbt_encoders._later(timing.known.name, [timing.delay, lookback.length], timing)) }}
    {% endif %}
    {{ return(dbt_encoders._later(known, [lookback.length], timing)) }}
{% endmacro %}

{% macro _decay(earlier, later, lookback, timing) %}
    {% if not lookback.half_life %}
        {{ return(none) }}
    {% endif %}
    {{ return('power(2, ({} - {}) / {})'.format(earlier, later, dbt_encoders._duration(lookback.half_life, timing))) }}
{% endmacro %}

{#- The `conditions` and `factor` of a measure in a fit. Without `as_of` it sees every row that is known. -#}
{% macro _seen_as_of(plan, measure) %}
    {% set timing, lookback = measure.timing, measure.lookback %}
    {% set known, now = dbt_encoders._origin_sql(plan).known(timing), dbt_encoders._fit_time(timing) %}
    {% if plan.as_of is none %}
        {{ return({'conditions': [known ~ ' is not null']}) }}
    {% endif %}
    {% set has_not_left = ['{} >= {}'.format(dbt_encoders._leaves(known, lookback, timing), now)] if lookback.length else [] %}
    {{ return({
        'conditions': ['{} < {}'.format(known, now)] + has_not_left,
        'factor': dbt_encoders._decay(known, now, lookback, timing),
    }) }}
{% endmacro %}
