{#- What the rows tell of the question behind them. Those of `labels` have `cut_off` and `known_at`. -#}

{#- The column of that name in any letter case, or none. -#}
{% macro _named_like(names, wanted) %}
    {% for name in ([wanted] if wanted in names else names) if name | lower == wanted | lower %}
        {{ return(name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _time_names(known) %}
    {% set names = [] %}
    {% for name, column in known.items() if modules.re.match('(?i)date|timestamp', column.type) %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{#- The rows' time where the arguments name none. -#}
{% macro _default_time(known, has_events) %}
    {% set cut_off, times = dbt_encoders._named_like(known, 'cut_off'), dbt_encoders._time_names(known) %}
    {% if cut_off and (has_events or dbt_encoders._named_like(known, 'known_at')) %}
        {{ return([cut_off]) }}
    {% endif %}
    {% do dbt_encoders._refuse(['propose: `events` needs the time at which each row looks back. Write `time: {}`'
        .format(dbt_encoders._yaml(times[0]) if times else 'its_column')]
        if has_events and times | length != 1 else []) %}
    {{ return(times if has_events else []) }}
{% endmacro %}

{#- Sets `known_at`, its column's name or none, and `known`: the options that say when a target becomes known. -#}
{% macro _find_known_at(table) %}
    {% set name = dbt_encoders._named_like(table.columns | map(attribute='name') | list, 'known_at')
        if table.time else none %}
    {% for column in table.columns if column.name == name %}
        {% do column.update({'kind': 'known_at'}) %}
    {% endfor %}
    {% do table.update({'known_at': name, 'known': {'delay': table.delay} if table.delay is not none
        else {'known_at': name} if name else {}}) %}
    {% do table.update({'is_question': name is not none or (table.time and table.time.name | lower == 'cut_off')}) %}
{% endmacro %}

{#- The columns that stand before the time, as a question's entity does. -#}
{% macro _leading_names(table) %}
    {{ return(table.names[:table.names.index(table.time.name)] if table.is_question else []) }}
{% endmacro %}

{#- Nothing marks the other targets of a question. But a target changes from one cut-off of an entity to the next, so
    every number that does is left out, and so is every number if no entity has two rows. -#}
{% macro _leave_out_other_targets(table) %}
    {% set entity, asked = table.entity or dbt_encoders._leading_names(table), [] %}
    {% for column in table.columns if table.is_question and column.family in ['number', 'boolean']
        and column.name not in entity and not column.told and column.kind not in dbt_encoders._reasons() %}
        {% do asked.append([column, dbt_encoders._number(dbt_encoders._own(table, column))]) %}
    {% endfor %}
    {% do dbt_encoders._ask_each(table, asked, {'changes': 'sum(changes)', 'most_rows': 'max(n)'},
        '_enc_asked as (\nselect place, count(*) as n,\n'
        ~ 'case when min(x) < max(x) or count(x) not in (0, count(*)) then 1 else 0 end as changes\n'
        ~ 'from _enc_stacked group by place, entity\n),', table.relation,
        {'entity': dbt_encoders._key_of(table, entity) if entity else 1}) %}
    {% for column in asked | map('first') if column.changes or column.most_rows < 2 %}
        {% do column.update({'kind': 'outcome'}) %}
    {% endfor %}
{% endmacro %}

{% macro _own_named(table, names) %}
    {% set columns = [] %}
    {% for name in names %}
        {% do columns.append(dbt_encoders._own(table, {'name': name})) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro _key_of(table, names) %}
    {{ return(dbt_encoders._pack_columns(dbt_encoders._own_named(table, names))) }}
{% endmacro %}

{#- The span that windows are scaled to, in days or in the units of a numeric time: the horizon, or else the step
    between the rows' times, but no less than a fiftieth of the events' span. -#}
{% macro _horizon(table) %}
    {% set time, found = table.time, {'horizon': none} %}
    {% if table.known_at %}
        {% set known = dbt_encoders._own(table, {'name': table.known_at}) %}
        {% do dbt_encoders._ask(table, [[found, 'horizon', 'avg({} - {})'.format(dbt_encoders._time_value(known),
            dbt_encoders._time_value(dbt_encoders._own(table, time)))]], table.relation) %}
    {% elif table.delay %}
        {% do found.update(dbt_encoders._read_duration('horizon', table.delay)) %}
    {% endif %}
    {% set spans = [(time.high - time.low) / [time.distinct - 1, 1] | max] %}
    {% for events in table.events if events.rows %}
        {% do spans.append((events.time.high - events.time.low) / 50) %}
    {% endfor %}
    {{ return(found.horizon / (1 if time.family == 'number' else dbt_encoders._microseconds().days)
        if found.horizon and found.horizon > 0 else spans | max or 1) }}
{% endmacro %}

{#- So many horizons as a duration, in whole units. A time in whole days or numbers needs windows of at least one. -#}
{% macro _horizons(table, time, times) %}
    {% set length = times * ([table.horizon, 0 if time.fractions else 4] | max) %}
    {% if time.family == 'number' %}
        {{ return(length | round | int if length >= 2 or not time.fractions else length | round(9)) }}
    {% endif %}
    {% for unit, size in {'days': 1, 'hours': 24, 'minutes': 1440, 'seconds': 86400}.items() %}
        {% if length * size >= 2 or not time.fractions or loop.last %}
            {{ return({unit: [(length * size + 0.499) | int, 1] | max}) }}
        {% endif %}
    {% endfor %}
{% endmacro %}
