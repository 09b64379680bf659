{#- A timing's times, as SQL over the helper columns. -#}

{#- When a row can first be seen. -#}
{% macro _known_time(timing) %}
    {% set known = timing.known.name %}
    {{ return('({} + {})'.format(known, dbt_encoders._duration(timing.delay, timing)) if timing.delay else known) }}
{% endmacro %}

{#- The time from which a row looks back. -#}
{% macro _asked_time(timing) %}
    {{ return(dbt_encoders._last_refresh(timing.time.name, timing)) }}
{% endmacro %}

{#- The time from which a fit looks back. -#}
{% macro _fit_time(timing) %}
    {{ return(dbt_encoders._last_refresh('_enc_now', timing)) }}
{% endmacro %}

{% macro _last_refresh(time, timing) %}
    {% if not timing.refresh %}
        {{ return(time) }}
    {% endif %}
    {% set step = timing.refresh %}
    {{ return('(floor({} / {}) * {})'.format(time, dbt_encoders._float(step), dbt_encoders._duration(step, timing))) }}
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
