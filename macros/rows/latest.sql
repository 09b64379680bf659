{#- The CTE of a `latest` column: its value for each key and time that the rows have. -#}
{% macro _latest_values(plan, latest) %}
    {% set name = latest.name %}
    {% set key, time = dbt_encoders._latest_place(plan, latest).values() %}
-- {{ latest.column.label }}: each key's events, from the latest. Of several at one time, the first in text order wins
{{ name }}_events as (
    select
        {{ latest.key.name }} as _enc_key, {{ latest.value.name }} as _enc_value,
        {{ dbt_encoders._known_time(latest.timing) | indent(8) }} as _enc_moment,
        row_number() over (
            partition by {{ latest.key.name }} order by {{ latest.timing.time.name }} desc,
            {{ dbt_encoders._text_order(dbt_encoders._text(latest.value.name)) | indent(12) }} asc nulls last
        ) as _enc_position,
    from {{ plan.events[latest.table].rows }}
    where {{ latest.timing.known.name }} is not null
),
    {#- BigQuery takes no subquery in a join's condition. #}
    {% if latest.timing.dated %}
-- {{ latest.column.label }}: whether its times are dates
{{ name }}_clock as (
    select case when {{ dbt_encoders._any_is_date(plan, latest.timing.dated) }} then 1 else 0 end as {{ name }}_is_daily
),
    {% endif %}
-- {{ latest.column.label }}: for each key and time of the rows, the latest event that was known before it
{{ name }}_times as (
    select
        _enc_key, _enc_moment, _enc_is_asked,
        min(_enc_position) over (
            partition by _enc_key order by _enc_moment asc rows between unbounded preceding and 1 preceding
        ) as _enc_found,
    from (
        select
            _enc_key, _enc_moment, min(_enc_position) as _enc_position,
            max(case when _enc_position is null then 1 else 0 end) as _enc_is_asked,
        from (
            select _enc_key, _enc_moment, _enc_position from {{ name }}_events
            union all
            select
                {{ key | indent(16) }} as _enc_key,
                {{ time | indent(16) }} as _enc_moment,
                cast(null as bigint) as _enc_position,
            from {{ plan.source }}
            {{ 'cross join {}_clock'.format(name) if latest.timing.dated }}
        ) as both_sides
        group by 1, 2
    ) as moments
),
-- {{ latest.column.label }}: its value in that event
{{ name }}_values as {{ plan.traits.store_hint }}(
    select times._enc_key as {{ name }}_key, times._enc_moment as {{ name }}_moment, _enc_value as {{ name }}
    from {{ name }}_times as times
    inner join {{ name }}_events as events
        on times._enc_key = events._enc_key and times._enc_found = events._enc_position
    where {{ dbt_encoders._broad_filter('_enc_is_asked = 1') }}
),
{% endmacro %}

{#- {column of that CTE: SQL over the input}. -#}
{% macro _latest_place(plan, latest) %}
    {{ return({
        latest.name ~ '_key': dbt_encoders._pack_columns(latest.columns | map(attribute='sql')),
        latest.name ~ '_moment':
            dbt_encoders._start_of_day(plan, dbt_encoders._time_value(latest.time.sql), latest.timing.dated,
                latest.name ~ '_is_daily = 1'),
    }) }}
{% endmacro %}

{% macro _join_latest(plan) %}
    {{ dbt_encoders._recalled_beside(plan) }}
    {% for latest in plan.latest.values() %}
    {{ 'cross join {}_clock'.format(latest.name) if latest.timing.dated }}
    left join {{ latest.name }}_values
        {% for column, sql in dbt_encoders._latest_place(plan, latest).items() %}
        {{ 'on' if loop.first else 'and' }} {{ sql | indent(8) }} = {{ column }}
        {% endfor %}
    {% endfor %}
{% endmacro %}
