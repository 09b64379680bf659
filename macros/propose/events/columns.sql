{#- What each column of a table of events is good for, from how its values lie among entities and in time.

    stays      how often an entity's next event has the same value, beyond chance
    sharers    how many entities have each value
    lifetime   the share of the table's span between a value's first event and its last
    commonest  the share of the events that have the commonest value -#}
{% macro _profile_events(events) %}
    {% set asked, float = [], events.traits.float %}
    {% for column in events.columns if column.family in ['text', 'number', 'boolean'] and not column.get('fractions')
        and 1 < column.get('distinct', 0) < 0.8 * column.present and column.name not in events['keys'].values() %}
        {% do asked.append([column, dbt_encoders._text(dbt_encoders._own(events, column)) ~ " || '|'"]) %}
    {% endfor %}
    {% set steps %}
_enc_moments as (
    select place, entity, moment, min(x) as x, case when min(x) = max(x) then 1 else 0 end as is_single
    from _enc_stacked
    where x is not null
    group by place, entity, moment
),
_enc_asked as (
    select
        *,
        lag(x) over (partition by place, entity order by moment) as last_x,
        cast(count(*) over (partition by place, x) as {{ float }}) / count(*) over (partition by place) as chance,
        max(moment) over (partition by place, x) - min(moment) over (partition by place, x) as lifetime,
    from _enc_moments
),
    {% endset %}
    {% set time = events.time %}
    {% do dbt_encoders._ask_each(events, asked, {
        'stays': 'coalesce(avg(case when last_x is not null'
            ~ ' then case when last_x = x then is_single else 0 end - chance end), 0)',
        'sharers': 'cast(count(distinct entity || x) as {}) / count(distinct x)'.format(float),
        'lifetime': 'avg(lifetime) / {}'.format(dbt_encoders._float(time.high - time.low or 1)),
        'commonest': 'max(chance)',
    }, steps, events.sample, {
        'entity': dbt_encoders._key_of(events, events['keys'].values() | list or [time.name]),
        'moment': dbt_encoders._float_of(time, dbt_encoders._own(events, time), events.traits),
    }) %}
    {% set common = [] %}
    {% for column in asked | map('first') if column.get('commonest', 0) >= 0.15 and column.distinct <= 1000
        and column.get('length', 0) <= 100 %}
        {% do common.append(column) %}
    {% endfor %}
    {% do dbt_encoders._ask_levels(dict(events, relation=events.sample), common) %}
{% endmacro %}

{#- The columns whose latest value leads on to other events, as a driver's team does: each {name, events, rule}.
    Such a value stays with an entity, and others share it. The best one is taken, and the best that reaches each table
    with no key of the rows. -#}
{% macro _find_hops(table) %}
    {% set found, hops = [], {} %}
    {% for events in table.events if events['keys'] %}
        {% for column in events.columns if column.get('stays', 0) >= 0.5 and column.sharers >= 1.5
            and column.distinct >= 5 and column.name | lower not in table.taken %}
            {% do found.append({'name': column.name, 'events': events.name,
                'rank': -(column.stays * column.present ** 0.25) | round(9),
                'rule': {'from': column.name, 'latest': {'events': events.name, 'columns': events['keys'] | list}}}) %}
        {% endfor %}
    {% endfor %}
    {% set ranked = found | sort(attribute='rank') %}
    {% for events in table.events %}
        {% set own = ranked if events['keys'] else ranked | selectattr('name', 'in', events.names) | list %}
        {% do dbt_encoders._refuse([] if own or events['keys'] else [dbt_encoders._no_key(table, events)]) %}
        {% do hops.setdefault(own[0].name, own[0]) if own %}
    {% endfor %}
    {% do table.taken.extend(hops | map('lower') | list) %}
    {{ return(hops.values() | list) }}
{% endmacro %}

{#- The ways to describe a column: each [a row of `_event_choices`, its `where` or none]. -#}
{% macro _ways_of(events, column) %}
    {% if column.get('distinct', 0) < 2 or column.family not in ['text', 'number', 'boolean'] %}
        {{ return([]) }}
    {% endif %}
    {% set is_whole = column.family != 'text' and not column.fractions %}
    {#- The number of an order, or of a row, tells only when it was. -#}
    {% set is_label = column.get('lifetime', 1) < 0.02 and column.distinct < 0.3 * column.present
        or is_whole and column.distinct == events.rows %}
    {% set is_number = column.family != 'text' and not is_label and [-column.low, column.high] | max < 1e100 %}
    {% set ways = [['typical', none], ['range', none], ['total', none]] if is_number else [] %}
    {% do ways.extend([['kind', {'below': 0}]] if is_number and column.low < 0 and column.high > 0 else []) %}
    {% do ways.extend([['variety', none]] if 'stays' in column and column.distinct > 2 else []) %}
    {% for level in column.get('levels', [])[:3 if column.distinct <= 30 or not is_number else 1] %}
        {% do ways.append(['kind', [level | int if is_whole and column.family == 'number' else level]]) %}
    {% endfor %}
    {{ return(ways) }}
{% endmacro %}
