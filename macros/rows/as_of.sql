{#- _enc_as_of: `as_of` as it was given and as a number, and rounded down to its day for each time that is a date.
    A summary's `_enc_period_times` does the rounding, which spares Trino two stages at each read. -#}
{% macro _as_of(plan) %}
    {% if plan.as_of is not none %}
        {% set given = '_enc_given._enc_time' %}
        {% set text = "replace(upper(cast({} as {})), 'UTC', '')".format(given, plan.traits.text) %}
-- The time at which the fit stands.
_enc_as_of as (
    select
        *,
        {{ dbt_encoders._rounded_nows(plan) if not plan.origin.is_stored }}
    from (
        select
            {{ given }},
            {{ dbt_encoders._time_value(given, "'date', 'timestamp', 'text'") | indent(8) }} as _enc_now,
            {{ dbt_encoders._time_unit(given) | indent(8) }} as _enc_now_unit,
            {{ dbt_encoders._family(given) | indent(12) }} = 'text'
                and translate({{ text }}, '0123456789-:.+ TZ', '') <> '' as _enc_names_zone,
        from (select {{ dbt_encoders._typed(plan.as_of, plan.traits) }} as _enc_time) as _enc_given
    ) as _enc_read
),
    {% endif %}
{% endmacro %}

{% macro _rounded_nows(plan) %}
    {% for now in plan.nows.values() %}
        {{ dbt_encoders._start_of_day(plan, '_enc_now', now.dated) | indent(8) }} as _enc_now{{ now.number }},
    {% endfor %}
{% endmacro %}

{#- The columns of `_enc_as_of` that each row holds. -#}
{% macro _as_of_columns(plan) %}
    {% set rounded = dbt_encoders._filled('_enc_now{}', plan.nows.values() | map(attribute='number')) %}
    {{ return([] if plan.as_of is none else ['_enc_now_unit'] + rounded) }}
{% endmacro %}

{#- The condition that a row teaches, or none if all do. -#}
{% macro _is_kept(plan) %}
    {{ return('{} < {}'.format(plan.cut.time.name, plan.cut.now) if plan.cut and plan.as_of is not none else none) }}
{% endmacro %}

{% macro _as_of_checks(plan) %}
    {% if plan.as_of is none %}
        {{ return([]) }}
    {% endif %}
    {% set found = [
        ['_enc_names_zone',
            'as_of is text, but not ISO text. For a time zone, write its offset, as in 2025-03-02 00:00-05:00', []],
        ['_enc_now is null', 'as_of is NULL, or is not a date, a timestamp, ISO text or a number', []],
    ] %}
    {% for input in plan.inputs.values() if input.kind == 'time' %}
        {% do found.append(["({} = 'number') <> (_enc_now_unit = 1)".format(input.columns[0].family),
            'as_of and the time {} must both be numbers, or both dates or timestamps (code: as_of_type). '
            'as_of is SQL, so a date needs its own quotes', [input.columns[0].name]]) %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits)) }}
{% endmacro %}

{#- With no row before `as_of`, the methods over time have nothing to see, and the others nothing to give. -#}
{% macro _kept_checks(plan) %}
    {{ return([dbt_encoders._check(plan.traits, '_enc_kept = 0',
        'no row comes before as_of, so there is nothing to learn from')]
        if plan.as_of is not none and plan.outputs | rejectattr('recipe.time') | list else []) }}
{% endmacro %}
