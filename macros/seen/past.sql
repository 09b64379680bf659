{#- The past, written once. At time t a row known at k is seen where k < t <= `_leaves(k)`, and weighs `_decay(k, t)`.
    Training rows find that along a timeline, and a fit as of one time. Both add and compare alike, so they round
    alike. -#}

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

{#- The `conditions` and `factor` of a measure in a fit. Without `as_of` it sees every row that is known.
    What they read of the level's other rows is added to `windows`. -#}
{% macro _seen_as_of(plan, chain, measure, windows) %}
    {% set timing, lookback, origin = measure.timing, measure.lookback, dbt_encoders._origin_sql(plan) %}
    {% set known = origin.known or dbt_encoders._known_time(timing) %}
    {% set now = none if plan.as_of is none else dbt_encoders._fit_time(timing) %}
    {% set conditions = ['{} < {}'.format(known, now) if now else known ~ ' is not null'] %}
    {% set needs = plan.tables.measures[measure.kind].get('needs') %}
    {% if needs %}
        {% set end = dbt_encoders._case({'latest': 'max({})', 'earliest': 'min({})'}, needs, '_seen_as_of') %}
        {% set has_value = origin.has_value.format(measure.tally.y.name) %}
        {% set time = end.format(dbt_encoders._only_when(measure.when + conditions + [has_value], known)) %}
        {% set now = dbt_encoders._window_column(chain, windows, time) %}
        {% set conditions = ['{} {} {}'.format(known, '<=' if lookback.length else '=', now)] %}
    {% endif %}
    {% if lookback.in_rows %}
        {% set order = dbt_encoders._only_when(conditions, known) ~ ' desc nulls last' %}
        {% do conditions.append('{} <= {}'.format(dbt_encoders._window_column(chain, windows, 'rank()', order),
            lookback.length)) %}
    {% elif lookback.length %}
        {% do conditions.append('{} >= {}'.format(dbt_encoders._leaves(known, lookback, timing), now)) %}
    {% endif %}
    {{ return({'conditions': conditions, 'factor': dbt_encoders._decay(known, now, lookback, timing)}) }}
{% endmacro %}
