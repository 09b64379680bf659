{#- The rows are each entity at each cut-off at which it is active. Their targets are what `history` sees from
    `known_at` over the horizon, so labels and features share one definition of a window's edges. -#}
{% macro _labels(events, question) %}
    {% if dbt_encoders._while_parsing(events) %}
        {{ return(dbt_encoders._while_parsing(events)) }}
    {% endif %}
    {% set spec, names = question.spec, question.entity + ['cut_off', 'known_at'] %}
    {% set columns = dbt_encoders._each(dbt_encoders._column, names, after=[spec, '_enc_answers']) %}
with
-- The events, under one name.
_enc_events as {{ spec.traits.inline_hint }}(
    select * from {{ events }}
),
{{ dbt_encoders._cut_offs(question) }}
{{ dbt_encoders._active_entities(question) }}
-- What happened between each row's cut_off and its known_at.
_enc_answers as (
    {{ dbt_encoders._nested(dbt_encoders._point_in_time('_enc_asked', spec, {'events': '_enc_events'})) }}
),
select
    {{ dbt_encoders._listed(columns, 4) }}
    {% for target in question.targets %}
    case when _enc_is_finished = 1 then {{ target.value }} end
        as {{ dbt_encoders._identifiers([target.name], spec.traits, spec.quote)[0] }},
    {% endfor %}
from _enc_answers
{% endmacro %}

{#- Time is cut into blocks as long as `active`, so the span before a cut-off touches two of them. It holds an event of
    a block if that block's first is before its end, and its last is not before its start. With no `active`, all time is
    one block. -#}
{% macro _active_entities(question) %}
    {% set spec = question.spec %}
    {% set entity = dbt_encoders._each(dbt_encoders._column, question.entity, after=[spec, '_enc_events']) %}
    {% set names = dbt_encoders._filled('_enc_entity{}', range(1, entity | length + 1)) %}
    {% set active = dbt_encoders._float(question.active) if question.active else none %}
-- Each entity's first and last event{{ ' in each block of time as long as `active`' if active }}.
_enc_activity as (
    select
        {{ dbt_encoders._listed(names) }}
        {{ dbt_encoders._pack_columns(names) | indent(8) }} as _enc_exact,
        {{ 'floor(_enc_time / {}) as _enc_block,'.format(active) if active }}
        min(_enc_time) as _enc_first, max(_enc_time) as _enc_last,
    from (
        select
            {% for column in entity %}
            {{ column }} as {{ names[loop.index0] }},
            {% endfor %}
            {{ dbt_encoders._time_value(dbt_encoders._column(question.time, spec, '_enc_events')) | indent(8) }}
                as _enc_time,
        from _enc_events
        where {{ entity | join(' is not null and ') }} is not null
    ) as _enc_timed
    {{ dbt_encoders._group_by(names | length + (2 if active else 1)) }}
),
-- The rows: each entity at each cut-off that follows an event of its own{{ ' within `active`' if active }}.
_enc_asked as {{ spec.traits.store_hint }}(
    select
        {% for name in dbt_encoders._identifiers(question.entity, spec.traits, spec.quote) %}
        {{ names[loop.index0] }} as {{ name }},
        {% endfor %}
        {% for name, time in [['cut_off', '_enc_cut_off'],
            ['known_at', '_enc_cut_off + ' ~ dbt_encoders._float(question.horizon)]] %}
        {{ dbt_encoders._as_time_of(question, time) }} as {{ dbt_encoders._identifier(name, spec.traits, spec.quote) }},
        {% endfor %}
        _enc_is_finished,
    from (
        select {{ 'distinct ' if active }}{{ names | join(', ') }}, _enc_exact, _enc_cut_off, _enc_is_finished
        from _enc_activity
        {% if active %}
        inner join (
            select _enc_cut_offs.*, floor((_enc_start - _enc_back * {{ active }}) / {{ active }}) as _enc_touched
            from _enc_cut_offs
            cross join {{ dbt_encoders._numbers('_enc_back', [0, 1], spec.traits) }} as _enc_ends
        ) as _enc_spans
            on _enc_block = _enc_touched
        where _enc_first < _enc_start and _enc_last >= _enc_start - {{ active }}
        {% else %}
        cross join _enc_cut_offs
        where _enc_first < _enc_start
        {% endif %}
    ) as _enc_active
),
{% endmacro %}

{#- A time, which is held as a float, in the type of the question's cut-offs. -#}
{% macro _as_time_of(question, time) %}
    {{ return({
        'number': 'cast({} as bigint)'.format(time),
        'timestamp': dbt_encoders._from_instant(time),
        'date': 'cast({} as date)'.format(dbt_encoders._from_instant(time)),
    }[question.type]) }}
{% endmacro %}
