{% macro _as_of(plan) %}
    {% if dbt_encoders._has_as_of(plan) %}
-- The time at which the fit stands.
_enc_as_of as (
    select
        {{ dbt_encoders._time_value('_enc_given._enc_time', "'date', 'timestamp', 'text'") | indent(4) }} as _enc_now,
        {{ dbt_encoders._time_unit('_enc_given._enc_time') | indent(4) }} as _enc_now_unit,
    from (select {{ dbt_encoders._typed(plan.as_of, plan.traits) }} as _enc_time) as _enc_given
),
    {% endif %}
{% endmacro %}

{% macro _has_as_of(plan) %}
    {{ return(plan.as_of is not none and plan.timings | length > 0) }}
{% endmacro %}

{% macro _as_of_checks(plan) %}
    {% if not dbt_encoders._has_as_of(plan) %}
        {{ return([]) }}
    {% endif %}
    {% set checks = [dbt_encoders._check(plan.traits, '_enc_now is null', 'as_of is NULL, or is not a date, a timestamp, ISO text or a number')] %}
    {% for input in plan.inputs.values() if input.kind == 'time' %}
        {% do checks.append(dbt_encoders._check(plan.traits, "({} = 'number') <> (_enc_now_unit = 1)".format(input.columns[0].family),
            'as_of and the time {} must both be numbers, or both dates or timestamps. as_of is SQL, so a date needs its own quotes', [input.columns[0].name])) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}
