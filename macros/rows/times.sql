{#- A timing's times, as SQL over the helper columns. -#}

{#- When a row can first be seen. -#}
{% macro _known_time(timing) %}
    {% set known = timing.known.name %}
    {{ return('({})'.format(dbt_encoders._later(known, [timing.delay], timing)) if timing.delay else known) }}
{% endmacro %}

{#- A time plus some `lengths`. Microseconds are whole, and add exactly. A numeric time may be a decimal, and in floats
    .7 + .1 is below .8. So the terms are scaled by the largest power of 10 that keeps their sum below 2e15, and added
    as whole numbers. A time with more digits than that leaves room for is added as it is. -#}
{% macro _later(time, lengths, timing) %}
    {% set terms = [time] + dbt_encoders._each(dbt_encoders._duration, lengths, after=[timing]) %}
    {% set plain = terms | join(' + ') %}
    {% if 'has_units' in timing.time or 'is_whole' in timing.time %}
        {{ return(plain) }}
    {% endif %}

    {% set size = 'abs({}) + {}'.format(time, dbt_encoders._float(lengths | sum)) %}
    {% set scale = 'power(1e1, least(floor(15.3e0 - ln({}) / ln(1e1)), 22))'.format(size) %}
    {% set is_exact = [size ~ ' >= 1e15'] %}
    {% set scaled = dbt_encoders._filled('round({} * ' ~ scale ~ ')', terms) %}
    {% if lengths | map('int') | list == lengths %}
        {% do is_exact.append('{0} = floor({0})'.format(time)) %}
    {% endif %}
    {{ return([
        'case /* {}, as decimals */'.format(plain),
        'when {} then {}'.format(is_exact | join(' or '), plain),
        'when {}'.format(scaled[0]),
        '    / {} <> {} then {}'.format(scale, time, plain),
        'else ({})'.format(scaled | join('\n        + ')),
        '    / ' ~ scale,
    ] | join('\n    ') ~ '\nend') }}
{% endmacro %}

{#- The time from which a row looks back. -#}
{% macro _asked_time(timing) %}
    {{ return(dbt_encoders._last_refresh(timing.asked.name, timing)) }}
{% endmacro %}

{#- The time from which a fit looks back. -#}
{% macro _fit_time(timing) %}
    {{ return(dbt_encoders._last_refresh(timing.now, timing)) }}
{% endmacro %}

{#- A condition: one of the `dated` columns is a date. -#}
{% macro _any_is_date(plan, dated) %}
    {% set conditions = [] %}
    {% for column in dated %}
        {% set own = '(select _enc_family from _enc_any_{})'.format(column.label) %}
        {#- Every period of a summary holds the time, but one may lack any `known_at`. -#}
        {% set stored = ('{}_held' if loop.first else 'max({}_held) over ()').format(column.family) %}
        {% set family = stored if plan.origin.is_stored else own %}
        {% do conditions.append(family | indent(4) ~ " = 'date'") %}
    {% endfor %}
    {{ return(conditions | join('\n        or ')) }}
{% endmacro %}

{#- `time`, rounded down to its day if one of the `dated` columns is a date. `is_date` may stand for that condition. -#}
{% macro _start_of_day(plan, time, dated, is_date=none) %}
    {{ return('case\n    when {}\n        then {}\n    else {}\nend'.format(
        is_date or dbt_encoders._any_is_date(plan, dated),
        dbt_encoders._whole_days(time | indent(8)), time | indent(4))
            if dated else time) }}
{% endmacro %}

{% macro _whole_days(time) %}
    {{ return('floor({} / 86400000000e0) * 86400000000e0'.format(time)) }}
{% endmacro %}

{% macro _last_refresh(time, timing) %}
    {% if not timing.refresh %}
        {{ return(time) }}
    {% endif %}
    {% set step = timing.refresh %}
    {% set steps = '{} / {}'.format(time, dbt_encoders._float(step)) %}
    {% if step % 1 == 0 %}
        {{ return('(floor({}) * {})'.format(steps, dbt_encoders._duration(step, timing))) }}
    {% endif %}

    {#- In floats 17 * .1 is above 1.7, and 17 * 1 / 10 is not. `least` is for a step finer than the time's digits. -#}
    {% set whole, scale = dbt_encoders._as_decimal_fraction(step) %}
    {% set multiple = '* {} / {}'.format(dbt_encoders._float(whole), dbt_encoders._float(scale)) %}
    {{ return(('case\n    when round({0}) {1} <= {2} then round({0}) {1}'
        ~ '\n    else least((round({0}) - 1) {1}, {2})\nend').format(steps, multiple, time)) }}
{% endmacro %}

{#- [a whole number, a power of 10] whose quotient is `number`, or [number, 1] if it has too many digits. -#}
{% macro _as_decimal_fraction(number) %}
    {% set scale = namespace(value=1.0) %}
    {% for digits in range(22) %}
        {% set scale.value = scale.value * 10 %}
        {% set whole = (number * scale.value) | round %}
        {% if whole < 1e15 and whole / scale.value == number %}
            {{ return([whole, scale.value]) }}
        {% endif %}
    {% endfor %}
    {{ return([number, 1]) }}
{% endmacro %}

{% macro _duration(length, timing) %}
    {{ return(dbt_encoders._float(length) ~ dbt_encoders._duration_note(length, timing)) }}
{% endmacro %}

{#- Microseconds are hard to read, so a comment gives them in the largest unit that fits. -#}
{% macro _duration_note(length, timing) %}
    {% for unit, size in dbt_encoders._microseconds().items() if 'has_units' in timing.time and unit != 'weeks' %}
        {% if length % size == 0 or loop.last %}
            {% set count = dbt_encoders._value_text(length / size) %}
            {{ return(' /* {} {} */'.format(count, unit[:-1] if count == '1' else unit)) }}
        {% endif %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
