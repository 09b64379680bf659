{#- The CTE of a `latest` column: its value for each key and time that the rows have. -#}
{% macro _latest_values(plan, latest) %}
    {% set name, events, value = latest.name, plan.events[latest.table].rows, latest.value.name %}
    {% set key, time = dbt_encoders._latest_place(plan, latest).values() %}
-- {{ latest.column.label }}: for each key and time of the rows, the time of the latest event before it
{{ name }}_times as (
    select
        _enc_key, _enc_moment, _enc_is_asked,
        max(case when _enc_is_event = 1 then _enc_moment end) over (
            partition by _enc_key order by _enc_moment asc rows between unbounded preceding and 1 preceding
        ) as _enc_known,
    from (
        select _enc_key, _enc_moment, max(_enc_is_event) as _enc_is_event, 1 - min(_enc_is_event) as _enc_is_asked
        from (
            select {{ latest.key.name }} as _enc_key, {{ latest.known.name }} as _enc_moment, 1 as _enc_is_event
            from {{ events }}
            union all
            select
                {{ key | indent(16) }} as _enc_key,
                {{ time | indent(16) }} as _enc_moment,
                0 as _enc_is_event,
            from {{ plan.source }}
        ) as both_sides
        group by 1, 2
    ) as moments
),
-- {{ latest.column.label }}: its value in that event. Of several at one time, the first in text order
{{ name }}_values as {{ plan.traits.store_hint }}(
    select
        times._enc_key as {{ name }}_key, times._enc_moment as {{ name }}_moment, {{ value }} as {{ name }},
    from {{ name }}_times as times
    inner join (
        select
            {{ latest.key.name }}, {{ latest.known.name }}, {{ value }},
            row_number() over (
                partition by {{ latest.key.name }} order by {{ latest.known.name }} asc,
                {{ dbt_encoders._text_order(dbt_encoders._text(value)) | indent(16) }} asc nulls last
            {#- BigQuery partitions by no float, so the rows of earlier times are taken away. #}
            ) + 1 - rank() over (partition by {{ latest.key.name }} order by {{ latest.known.name }} asc)
                as _enc_position,
        from {{ events }}
    ) as events
        on times._enc_key = events.{{ latest.key.name }} and times._enc_known = events.{{ latest.known.name }}
    where {{ dbt_encoders._broad_filter('_enc_is_asked = 1') }}
        and {{ dbt_encoders._broad_filter('_enc_position = 1') }}
),
{% endmacro %}

{#- {column of that CTE: SQL over the input}. -#}
{% macro _latest_place(plan, latest) %}
    {{ return({
        latest.name ~ '_key': dbt_encoders._pack_columns(latest.columns | map(attribute='sql')),
        latest.name ~ '_moment':
            dbt_encoders._start_of_day(plan, dbt_encoders._time_value(latest.time.sql), latest.known.columns),
    }) }}
{% endmacro %}

{% macro _join_latest(plan) %}
    {% for latest in plan.latest.values() %}
    left join {{ latest.name }}_values
        {% for column, sql in dbt_encoders._latest_place(plan, latest).items() %}
        {{ 'on' if loop.first else 'and' }} {{ sql | indent(8) }} = {{ column }}
        {% endfor %}
    {% endfor %}
{% endmacro %}
