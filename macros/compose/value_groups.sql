{#- Many rows share an encoding's value, and each refit moves it a little. An edge on that value would send them all to
    the next group, so it lies halfway to the next value. -#}
{% macro _deciles(counts) %}
    {% set in_order = 'partition by _enc_key order by _enc_value' %}
-- The reference's nine edges. The largest value has none above it, so its edge lies below it.
_enc_deciles as (
    select
        _enc_key,
        {% for tenth in range(1, 10) %}
        min(case when 10 * _enc_running >= {{ tenth }} * _enc_total then _enc_edge end) as _enc_edge{{ tenth }},
        {% endfor %}
        case when count(*) = 1 then min(_enc_value) end as _enc_only_value,
    from (
        select
            _enc_key,
            _enc_value,
            (_enc_value + coalesce(
                lead(_enc_value) over ({{ in_order }}),
                lag(_enc_value) over ({{ in_order }}),
                _enc_value
            )) / 2 as _enc_edge,
            sum(_enc_count) over ({{ in_order }} rows unbounded preceding) as _enc_running,
            sum(_enc_count) over (partition by _enc_key) as _enc_total,
        from {{ counts }}
        where _enc_value is not null
    ) as sorted
    group by 1
),
{% endmacro %}


{#- _enc_groups: the rows of both tables in each of the reference's deciles, and those with NULL as the group -1. Where
    the reference has one value, the groups are below it, at it and above it.

    Refits move a level's value a little each night, so a week of them fills a decile or two, and tonight's rows of
    that level all fall on one side. So a value that 1% of the rows share, and 5 at least, has a slack of 5% of its size
    or of the deciles' range. Within that, its rows are counted on the side of an edge where the reference has them. -#}
{% macro _value_groups() %}
    {% set cuts = {'before': [], 'least': [], 'most': []} %}
    {% set sums = {'before': ['_enc_before', ''], 'least': ['_enc_after', ' + _enc_slack'],
        'most': ['_enc_after', ' - _enc_slack']} %}
    {% set traits, known = dbt_encoders._traits(), 'case when _enc_value is not null then {} else 0 end' %}
-- Each value's rows in both tables, and its slack.
_enc_sides as (
    select
        sides.*, _enc_only_value,
        {{ dbt_encoders._listed(('_enc_edge' ~ range(1, 10) | join(' _enc_edge')).split(' ')) }}
        case
            when _enc_after >= 5 and 100 * _enc_after >= sum(_enc_after) over (partition by sides._enc_key)
                and abs(_enc_value) < 1e300 and abs(_enc_edge9) < 1e300 and abs(_enc_edge1) < 1e300
                then 0.05e0 * greatest(abs(_enc_value), _enc_edge9 - _enc_edge1)
            else 0
        end as _enc_slack,
    from (
        select _enc_key, _enc_value, _enc_count as _enc_after, 0 as _enc_before from _enc_after_values
        union all
        select _enc_key, _enc_value, 0 as _enc_after, _enc_count as _enc_before from _enc_before_values
    ) as sides
    left join _enc_deciles
        on sides._enc_key = _enc_deciles._enc_key
),
-- The rows up to each edge: the reference's, and the least and the most that the slack allows.
_enc_up_to as (
    select
        _enc_key,
        {% for name, (rows, slack) in sums.items() %}
            {% for cut in range(10) %}
                {% do cuts[name].append('_enc_{}{}'.format(name, cut)) %}
        sum(case when _enc_value{{ slack }} {{ '<= _enc_edge' ~ cut if cut else '< _enc_only_value' }}
            then {{ rows }} else 0 end) as {{ cuts[name][-1] }},
            {% endfor %}
        {% endfor %}
        {% for side in ['_enc_after', '_enc_before'] %}
        sum({{ side }}) as {{ side }}_rows,
        sum({{ known.format(side) }}) as {{ side }}_numbers,
        sum(case when {{ side }} > 0 then {{ side }} * _enc_value end) as {{ side }}_total,
        {% endfor %}
    from _enc_sides
    group by 1
),
-- The same with a row for each edge, and the count within the slack that is nearest to the reference's share.
_enc_cuts as (
    select
        *,
        least(_enc_most, greatest(_enc_least, coalesce(
            cast(_enc_before_cut as {{ traits.float }}) * _enc_after_numbers / nullif(_enc_before_numbers, 0), 0
        ))) as _enc_after_cut,
    from (
        select
            _enc_up_to.*, _enc_group,
            {% for name, side, alias in [
                ['before', '_enc_before', '_enc_before_cut'], ['least', '_enc_after', '_enc_least'],
                ['most', '_enc_after', '_enc_most'],
            ] %}
            {{ dbt_encoders._pick('_enc_group', ['0'] + cuts[name] + [side ~ '_numbers'], -1) | indent(12) }}
                as {{ alias }},
            {% endfor %}
        from _enc_up_to
        cross join {{ dbt_encoders._numbers('_enc_group', range(-1, 11), traits) }} as numbers
    ) as each_edge
),
-- The rows between each two edges, and those with NULL.
_enc_groups as (
    select
        _enc_key,
        {% for side in ['_enc_after', '_enc_before'] %}
        coalesce(
            {{ side }}_cut - lag({{ side }}_cut) over (partition by _enc_key order by _enc_group),
            {{ side }}_rows - {{ side }}_numbers
        ) as {{ side }},
        case when _enc_group = 0 then {{ side }}_rows - {{ side }}_numbers else 0 end as {{ side }}_nulls,
        case when _enc_group = 0 then {{ side }}_numbers else 0 end as {{ side }}_known,
        case when _enc_group = 0 then {{ side }}_total end as {{ side }}_sum,
        {% endfor %}
    from _enc_cuts
),
{% endmacro %}
