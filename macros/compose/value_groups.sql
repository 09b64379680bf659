{#- From _enc_values, the rows of each output, side and value, to the groups that psi compares. A side is the judged
    rows, named '', or a period of the reference. -#}

{#- Where most rows are 0 or NULL, every edge would lie there. So an output's other values are compared on their own as
    well, under its key with a minus sign. -#}
{% macro _value_parts() %}
-- The value that two thirds of the reference's numbers share, if any.
_enc_usual as (
    select _enc_key, _enc_value as _enc_usual_value
    from (
        select
            _enc_key, _enc_value, sum(_enc_count) as _enc_own,
            sum(sum(_enc_count)) over (partition by _enc_key) as _enc_total,
        from _enc_values
        where _enc_side <> '' and _enc_value is not null
        group by 1, 2
    ) as pooled
    where 3 * _enc_own > 2 * _enc_total
),
-- Every value, and once more those that are not NULL, not that one, and not shared by most of their side.
_enc_parts as (
    select _enc_key * _enc_sign as _enc_key, _enc_side, _enc_value, _enc_count
    from (
        select
            _enc_values.*, _enc_usual_value,
            sum(_enc_count) over (partition by _enc_values._enc_key, _enc_side) as _enc_total,
        from _enc_values
        left join _enc_usual
            on _enc_values._enc_key = _enc_usual._enc_key
    ) as marked
    cross join {{ dbt_encoders._numbers('_enc_sign', [1, -1], dbt_encoders._traits()) }} as signs
    where _enc_sign = 1
        or (_enc_value is not null and coalesce(_enc_value <> _enc_usual_value, true) and 2 * _enc_count <= _enc_total)
),
{% endmacro %}

{#- Many rows share an encoding's value, and each refit moves it a little. An edge on that value would send them all to
    the next group, so it lies halfway to the next value. The groups below the floor and above the ceiling are empty in
    the reference. With periods they begin its whole range away, so that a few wild values show. -#}
{% macro _deciles(has_periods) %}
    {% set in_order = 'partition by _enc_key order by _enc_value' %}
    {% set if_wild = 'case when max(abs(_enc_value)) < 1e300 then 2 * {}(_enc_value) - {}(_enc_value) end' %}
-- The reference's nine edges. The largest value has none above it, so its edge lies below it.
_enc_deciles as (
    select
        _enc_key,
        {% for tenth in range(1, 10) %}
        min(case when 10 * _enc_running >= {{ tenth }} * _enc_total then _enc_edge end) as _enc_edge{{ tenth }},
        {% endfor %}
        {{ if_wild.format('min', 'max') if has_periods else 'case when count(*) = 1 then min(_enc_value) end' }}
            as _enc_floor,
        {{ if_wild.format('max', 'min') ~ '\n            as _enc_ceiling,' if has_periods }}
        count(*) as _enc_value_count,
        case when max(_enc_first_side) = min(_enc_last_side) and min(_enc_first_side) = max(_enc_last_side)
            then 1 else 0 end as _enc_is_one_period,
    from (
        select
            _enc_key, _enc_value, min(_enc_side) as _enc_first_side, max(_enc_side) as _enc_last_side,
            (_enc_value + coalesce(
                lead(_enc_value) over ({{ in_order }}),
                lag(_enc_value) over ({{ in_order }}),
                _enc_value
            )) / 2 as _enc_edge,
            sum(sum(_enc_count)) over ({{ in_order }} rows unbounded preceding) as _enc_running,
            sum(sum(_enc_count)) over (partition by _enc_key) as _enc_total,
        from _enc_parts
        where _enc_side <> '' and _enc_value is not null
        group by 1, 2
    ) as sorted
    group by 1
),
{% endmacro %}

{#- _enc_groups: for each side, its rows and those of the rest of the reference in each group. NULL is the group -1.

    Refits move a level's value a little each night, so a week of them fills a decile or two, and tonight's rows of
    that level all fall on one side. So a value that 1% of the rows share, and 5 at least, has a slack of 5% of the
    deciles' range. Within that, its rows are counted on the side of an edge where the reference has them.

    That range is too narrow for a few levels with close values. So where no periods show how far values move, the slack
    is also a share of the value's size: for the outputs `moving` alone, and only for a value that a refit can have
    made, which is one that the reference lacks. -#}
{% macro _value_groups(moving, has_periods) %}
    {% set traits, cuts = dbt_encoders._traits(), {'own': [], 'least': [], 'most': []} %}
    {% set tests = ['{} < _enc_floor'] + ('{} <= _enc_edge' ~ range(1, 10) | join(',{} <= _enc_edge')).split(',')
        + (['coalesce({} <= _enc_ceiling, _enc_value is not null)'] if has_periods else []) %}
{{ dbt_encoders._value_parts() }}
{{ dbt_encoders._deciles(has_periods) }}
-- Each value's slack.
_enc_sides as (
    select
        *,
        case
            when _enc_count >= 5 and 100 * _enc_count >= _enc_total
                and abs(_enc_value) < 1e300 and abs(_enc_edge9) < 1e300 and abs(_enc_edge1) < 1e300
                then greatest(0.05e0 * (_enc_edge9 - _enc_edge1), abs(_enc_value) * case
                    when _enc_value = _enc_previous_value or abs(_enc_key) not in (
                        {{ dbt_encoders._listed((moving or [0]) | map('string') | list, 24)[:-1] }}
                    ) then 0
                    when _enc_is_one_period = 1 then {{ '0.25e0' if has_periods else '0.05e0' }}
                    when _enc_value_count = 1 then 0.05e0
                    else 0
                end)
            else 0
        end as _enc_slack,
    from (
        select
            _enc_parts.*, _enc_floor, {{ '_enc_ceiling, ' if has_periods }}_enc_value_count, _enc_is_one_period,
            {{ dbt_encoders._listed(('_enc_edge' ~ range(1, 10) | join(' _enc_edge')).split(' '), 12) }}
            sum(_enc_count) over (partition by _enc_parts._enc_key, _enc_side) as _enc_total,
            lag(_enc_value) over (partition by _enc_parts._enc_key order by _enc_value asc, _enc_side desc)
                as _enc_previous_value,
        from _enc_parts
        left join _enc_deciles
            on _enc_parts._enc_key = _enc_deciles._enc_key
    ) as beside_edges
),
-- The rows up to each edge, and the least and the most that the slack allows.
_enc_up_to as (
    select
        _enc_key, _enc_side,
        {% for name, slack in [['own', ''], ['least', ' + _enc_slack'], ['most', ' - _enc_slack']] %}
            {% for test in tests %}
                {% do cuts[name].append('_enc_{}{}'.format(name, loop.index0)) %}
        sum(case when {{ test.format('_enc_value' ~ slack) }}
            then _enc_count else 0 end) as {{ cuts[name][-1] }},
            {% endfor %}
        {% endfor %}
        sum(_enc_count) as _enc_after_rows,
        sum(case when _enc_value is not null then _enc_count else 0 end) as _enc_after_numbers,
        sum(_enc_count * _enc_value) as _enc_sum,
        {{ 'count(case when _enc_value < _enc_floor or _enc_value > _enc_ceiling then 1 end)' if has_periods else 0 }}
            as _enc_wild,
    from _enc_sides
    group by 1, 2
),
    {% set in_reference = "case when _enc_side <> '' then {} else 0 end" %}
-- The same with a row for each edge, beside the rest of the reference.
_enc_cuts as (
    select
        *,
        {% for own, rest in [['own', 'cut'], ['after_rows', 'rows'], ['after_numbers', 'numbers']] %}
        sum({{ in_reference.format('_enc_' ~ own) }}) over (partition by _enc_key, _enc_group)
            - {{ in_reference.format('_enc_' ~ own) }} as _enc_before_{{ rest }},
        {% endfor %}
    from (
        select
            _enc_key, _enc_side, _enc_group, _enc_after_rows, _enc_after_numbers, _enc_sum, _enc_wild,
            {% for name, columns in cuts.items() %}
            {{ dbt_encoders._pick('_enc_group', ['0'] + columns + ['_enc_after_numbers'], -1) | indent(12) }}
                as _enc_{{ name }},
            {% endfor %}
        from _enc_up_to
        cross join {{ dbt_encoders._numbers('_enc_group', range(-1, tests | length + 1), traits) }} as numbers
        {#- Such a period is from before the output was in the spec. #}
        {{ "where _enc_side = '' or _enc_after_numbers > 0" if has_periods }}
    ) as each_edge
),
-- The rows between each two edges. Of the counts within the slack, the nearest to the reference's share is taken.
_enc_groups as (
    select
        _enc_key, _enc_side, _enc_after_rows, _enc_after_numbers, _enc_before_rows, _enc_sum, _enc_wild,
        {% for side in ['_enc_after', '_enc_before'] %}
        coalesce(
            {{ side }}_cut - lag({{ side }}_cut) over (partition by _enc_key, _enc_side order by _enc_group),
            {{ side }}_rows - {{ side }}_numbers
        ) as {{ side }},
        {% endfor %}
    from (
        select
            *,
            least(_enc_most, greatest(_enc_least, coalesce(
                cast(_enc_before_cut as {{ traits.float }}) * _enc_after_numbers / nullif(_enc_before_numbers, 0), 0
            ))) as _enc_after_cut,
        from _enc_cuts
    ) as nearest
),
{% endmacro %}
