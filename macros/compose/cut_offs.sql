{#- _enc_cut_offs: a question's cut-offs as floats, and whether the horizon of each has ended. `_enc_start` is where the
    past ends: as for features, that is the start of the cut-off's day if the events have only dates. -#}
{% macro _cut_offs(question) %}
    {% set traits, time = question.spec.traits, dbt_encoders._column(question.time, question.spec, '_enc_events') %}
    {% set every, starts = dbt_encoders._float(question.every) if question.every else none, [] %}
    {% for start in question.starts %}
        {% do starts.append('select {} as _enc_start'.format(dbt_encoders._given_time(question, start))) %}
    {% endfor %}
    {% set texts = modules.re.findall("'[^']*'", question.starts | join(' ')) %}
-- The {{ 'first cut-off' if every else 'cut-offs' }}, as given.
_enc_starts as (
    {% if question.is_temporal and texts == question.starts %}
    select {{ dbt_encoders._instant('_enc_text') | indent(4) }} as _enc_start
    from ({{ dbt_encoders._constants(['_enc_text'], texts | batch(1), traits) }}) as _enc_texts
    {% else %}
    {{ starts | join('\nunion all\n') | indent(4) }}
    {% endif %}
),
-- The span of the events. The checks stand here, since a wrong question may leave no row to raise them on.
_enc_span as {{ traits.store_hint }}(
    select *
    from (
        select
            _enc_found.*, _enc_given.*,
            {{ dbt_encoders._given_time(question, question.until) | indent(12) if question.until else '_enc_latest' }}
                as _enc_until,
        from (
            select
                count(*) as _enc_count, count(_enc_time) as _enc_timed, max(_enc_family) as _enc_family,
                min(_enc_time) as _enc_earliest, max(_enc_time) as _enc_latest,
            from (
                select
                    {{ dbt_encoders._time_value(time) | indent(16) }} as _enc_time,
                    case when {{ time }} is not null
                        then {{ dbt_encoders._family(time) | indent(24) }} end as _enc_family,
                from _enc_events
            ) as _enc_times
        ) as _enc_found
        cross join (
            select
                min(_enc_start) as _enc_origin,
                count(*) - count(case when _enc_start = floor(_enc_start) then 1 end) as _enc_unread,
            from _enc_starts
        ) as _enc_given
    ) as _enc_known
    where {{ dbt_encoders._raises(dbt_encoders._first_problem(dbt_encoders._cut_off_checks(question), traits))
        | indent(4) }}
),
-- The cut-offs{{ ', up to the end of the events' if every }}.
_enc_cut_offs as {{ traits.store_hint }}(
    select
        _enc_cut_off,
        case when _enc_family = 'date' then {{ dbt_encoders._whole_days('_enc_cut_off') }}
            else _enc_cut_off end as _enc_start,
        case when _enc_cut_off + {{ dbt_encoders._float(question.horizon) }} <= _enc_until then 1 else 0 end
            as _enc_is_finished,
    from (
    {% if every %}
        select _enc_origin + (100 * _enc_hundreds + _enc_ones) * {{ every }} as _enc_cut_off, _enc_until, _enc_family
        from _enc_span
        {% for name in ['_enc_hundreds', '_enc_ones'] %}
        cross join (
            select 10 * _enc_a + _enc_b as {{ name }}
            from {{ dbt_encoders._numbers('_enc_a', range(10) | list, traits) }} as _enc_high
            cross join {{ dbt_encoders._numbers('_enc_b', range(10) | list, traits) }} as _enc_low
        ) as {{ name }}_table
        {% endfor %}
    ) as _enc_steps
    where _enc_cut_off <= _enc_until
    {% else %}
        select distinct _enc_start as _enc_cut_off, _enc_until, _enc_family from _enc_starts cross join _enc_span
    ) as _enc_listed
    {% endif %}
),
{% endmacro %}

{#- A user's SQL for a time, as a float. NULL where it is of the other kind than the question's durations. -#}
{% macro _given_time(question, sql) %}
    {% set given = '({})'.format(dbt_encoders._typed(sql, question.spec.traits)) %}
    {{ return(dbt_encoders._only_when([dbt_encoders._family(given) ~ (" <> 'number'" if question.is_temporal
        else " = 'number'")], (dbt_encoders._instant if question.is_temporal else dbt_encoders._number)(given))) }}
{% endmacro %}

{% macro _cut_off_checks(question) %}
    {% set traits, time, day = question.spec.traits, [question.time], dbt_encoders._microseconds().days %}
    {% set kind = 'a date, a timestamp or ISO text' if question.is_temporal else 'a whole number' %}
    {% set checks = dbt_encoders._worded([
        ["_enc_family not in ('number', 'date', 'timestamp')",
            'the time {} is text or boolean. Cast it to a date, a timestamp or a number', time],
        ["_enc_family = 'number'", 'the time {} is a number, so `horizon` and other durations must be plain numbers '
            '(code: time_is_number)', time] if question.is_temporal
        else ["_enc_family <> 'number'", 'the time {} is a date or timestamp, so `horizon` and other durations need a '
            'unit, such as days', time],
        ['_enc_timed < _enc_count', 'the time {} is NULL in some row (code: null_value). Fill it, or filter those '
            'rows out', time],
        ['_enc_unread > 0', 'a cut-off is NULL, or is not {}', [kind]],
        ['_enc_until is null and _enc_count > 0', '`until` is NULL, or is not {}', [kind]],
    ] + ([["_enc_family = 'date'", 'the time {} holds only dates, so `horizon` and `active` must be whole days', time]]
        if question.horizon % day or (question.active or 0) % day else []), traits) %}
    {{ return(checks + (dbt_encoders._regular_checks(question) if question.every else [])) }}
{% endmacro %}

{#- Each message ends in a line that would mend the question. -#}
{% macro _regular_checks(question) %}
    {% set traits, limit = question.spec.traits, dbt_encoders._max_cut_offs() %}
    {% set every, horizon = dbt_encoders._float(question.every), dbt_encoders._float(question.horizon) %}
    {% set unit = dbt_encoders._float(dbt_encoders._microseconds().days if question.is_temporal else 1) %}
    {% set shown = dict(question, type='date' if question.is_temporal else 'number') %}
    {% set text, whole = 'cast({} as ' ~ traits.text ~ ')', 'cast(cast({} as bigint) as ' ~ traits.text ~ ')' %}
    {% set open, close = ["'{days: '", "'}'"] if question.is_temporal else ["''", "''"] %}
    {% set second_day = '(floor(_enc_earliest / {0}) + 1) * {0}'.format(unit) %}
    {% set first_with_rows = '_enc_origin + {0} * greatest(0, floor((_enc_earliest - _enc_origin) / {0}) + 1)'.format(
        every) %}
    {% set unfinished = 'no cut-off has a finished horizon, so every target would be NULL. The events end at' %}
    {% set end = text.format(dbt_encoders._as_time_of(shown, 'floor(_enc_until)')) %}
    {{ return([
        dbt_encoders._check(traits, '_enc_count > 0 and {} + {} > _enc_until and {} + {} > _enc_until'.format(
            first_with_rows, horizon, second_day, horizon), unfinished ~ ' ', [],
            [end, "'. Shorten the horizon, as in `horizon: '", open,
                whole.format('greatest(1, floor((_enc_until - _enc_earliest) / 4 / {}))'.format(unit)), close, "'`'"]),
        dbt_encoders._check(traits, '_enc_count > 0 and {} + {} > _enc_until'.format(first_with_rows, horizon),
            unfinished ~ ' ', [], [end, "'. Start earlier, as in `first: '",
                text.format(dbt_encoders._as_time_of(shown, second_day)), "'`'"]),
        dbt_encoders._check(traits, '_enc_origin + {} * {} <= _enc_until'.format(limit, every),
            'the question has over {} cut-offs. Start later, or space them out, as in `every: ', [limit],
            [open, whole.format('floor((_enc_until - _enc_origin) / {} / {}) + 1'.format(limit, unit)), close, "'`'"]),
    ]) }}
{% endmacro %}
