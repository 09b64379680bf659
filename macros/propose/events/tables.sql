{#- The tables of events. Each is profiled like the rows, and gains

    time     its time column
    keys     {a column of the rows: its own}
    written  what the spec's `events` say of it
    sample   a relation with the events of some entities, on which trials are judged

    The rows gain `entity`, the keys of the first table that has any, and a `sample` of the same entities. -#}
{% macro _read_event_tables(table, sources, options) %}
    {% do dbt_encoders._refuse(dbt_encoders._event_option_problems(sources, options)) %}
    {% for name in sources | sort %}
        {% do table.events.append(
            dbt_encoders._read_event_table(table, name, sources[name], options.get(name) or {})) %}
    {% endfor %}
    {% for events in table.events if events['keys'] %}
        {% do table.update({} if table.entity else {'entity': events['keys'] | list}) %}
        {% for column in table.columns if column.name in events['keys'] and not column.told %}
            {% do column.update({'kind': 'entity'}) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_encoders._refuse([dbt_encoders._no_key(table, table.events[0])]
        if sources and not table.entity else []) %}
    {% do dbt_encoders._sample_entities(table) if sources %}
{% endmacro %}

{% macro _event_option_problems(sources, options) %}
    {% set problems = [] %}
    {% for name, given in options.items() %}
        {% set own = dict(given) if given is mapping else given %}
        {% set excluded = own.pop('exclude', name) if given is mapping else name %}
        {% set allowed = dbt_encoders._form_event_tables({name: own}, {}) or dbt_encoders._form_kept(excluded, {}) %}
        {% do problems.extend(dbt_encoders._problems_found('propose', [
            [name not in sources, '`events` names ' ~ dbt_encoders._shown(name) ~ ', but no such table is given'],
            [allowed, '`events` has ' ~ dbt_encoders._shown(given) ~ ' for ' ~ name ~ '. Allowed: ' ~ allowed
                ~ ', and `exclude`, its columns to leave out'],
        ])) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{#- The line that would say more of a table of events. -#}
{% macro _events_line(name, options) %}
    {{ return('Write `events: ' ~ dbt_encoders._yaml({name: options}) ~ '`') }}
{% endmacro %}

{% macro _read_event_table(table, name, source, given) %}
    {% set names, found = source.known | list, {'time': [], 'known_at': [], 'exclude': [], 'keys': []} %}
    {% for option in found %}
        {% set value = given.get(option) or none %}
        {% for wanted in (value.values() | list if value is mapping else dbt_encoders._as_list(value)) %}
            {% do found[option].append(dbt_encoders._column_among(names, wanted, option, 'the table ' ~ name)) %}
        {% endfor %}
    {% endfor %}
    {% set times = dbt_encoders._time_names(source.known) | reject('in', found.known_at + found.exclude) | list %}
    {% set time = found.time[0] if found.time
        else dbt_encoders._named_like(names, table.time.name) or (times[0] if times | length == 1 else none) %}
    {% do dbt_encoders._refuse([] if time else ['propose: the events ' ~ name ~ ' have '
        ~ ('several times: ' ~ times | join(', ') if times else 'no date or timestamp') ~ '. '
        ~ dbt_encoders._events_line(name, {'time': times[0] if times else 'its_column'})]) %}

    {% set events = {'name': name, 'relation': source.relation, 'traits': table.traits, 'names': names, 'columns': [],
        'time': none, 'groups': [], 'target': dict(source.known[time], name=time, told=none)} %}
    {% for own in names if own != time and own not in found.exclude + found.known_at
        and dbt_encoders._is_usable_name(own) %}
        {% do events.columns.append(dict(source.known[own], name=own, told=none)) %}
    {% endfor %}
    {% do dbt_encoders._profile(events) %}
    {% do events.update({'time': events.target, 'sample': events.relation, 'keys': {}}) %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', [
        [not events.rows, 'the events {} have no rows'.format(name)],
        [events.rows and (events.time.family not in ['number', 'date', 'timestamp']
            or events.time.present < events.rows),
            'the time {} of the events {} must be a date, a timestamp or a number in every row'.format(time, name)],
    ])) %}

    {% for ours in given.get('keys', {}) %}
        {% do events['keys'].update({
            dbt_encoders._column_among(table.names, ours, 'keys', 'the table'): found['keys'][loop.index0]}) %}
    {% endfor %}
    {% do events['keys'].update(events['keys'] or dbt_encoders._keys_in_common(table, events)) %}
    {% do table.update({'quote': true} if dbt_encoders._needs_quotes(names, table.traits) else {}) %}
    {% set written, renamed = {'time': time}, {} %}
    {% for ours, theirs in events['keys'].items() if ours != theirs %}
        {% do renamed.update({ours: theirs}) %}
    {% endfor %}
    {% do written.update({'keys': renamed} if renamed else {}) %}
    {% do written.update({'known_at': found.known_at[0]} if found.known_at else dbt_encoders._known_settings(given)) %}
    {{ return(dict(events, written=written)) }}
{% endmacro %}

{% macro _column_among(names, wanted, option, owner) %}
    {% set name = dbt_encoders._named_like(names, wanted) %}
    {% do dbt_encoders._refuse([] if name else ['propose: `{}` names {}, but {} has no such column. It has {}'.format(
        option, dbt_encoders._shown(wanted), owner, names[:30] | join(', '))]) %}
    {{ return(name) }}
{% endmacro %}

{#- The names that both tables have. Of a question's rows only its entity counts, since a target may share the name of
    the column that it sums. A fraction is no key, nor is an id that each table has of its own rows. -#}
{% macro _keys_in_common(table, events) %}
    {% set leading, kinds = dbt_encoders._leading_names(table), [{}, {}, {}] %}
    {% for column in table.columns if column.kind not in ['excluded', 'known_at', 'unnamed'] %}
        {% set name = dbt_encoders._named_like(events.columns | map(attribute='name') | list, column.name) %}
        {% for own in events.columns if own.name == name and own.family in ['text', 'number', 'boolean']
            and not own.get('fractions') %}
            {% set rank = 0 if column.name in leading else 2 if own.get('distinct') == events.rows else 1 %}
            {% do kinds[rank].update({} if leading and rank and own.family != 'text' else {column.name: name}) %}
        {% endfor %}
    {% endfor %}
    {{ return(kinds[0] or kinds[1] or kinds[2]) }}
{% endmacro %}

{% macro _no_key(table, events) %}
    {% set ours = table.entity or dbt_encoders._leading_names(table) or table.columns | map(attribute='name') | list %}
    {{ return('propose: the events ' ~ events.name ~ ' have no key in common with the rows. '
        ~ dbt_encoders._events_line(events.name, {'keys': {ours[0] if ours else 'a_column': 'its_column'}})
        ~ ', with one of ' ~ events.names[:30] | join(', ')) }}
{% endmacro %}

{#- Whole entities are drawn, so that each keeps its history. -#}
{% macro _sample_entities(table) %}
    {% set own, found = [], {} %}
    {% for events in table.events if events['keys'] | list == table.entity %}
        {% do own.append(events) %}
    {% endfor %}
    {% do dbt_encoders._ask(table, [[found, 'entities', 'count(distinct {})'.format(
        dbt_encoders._key_of(table, table.entity))]], table.relation) %}
    {% set wanted = [30000 / table.target.present, 200000 / own | map(attribute='rows') | sum] | min %}
    {% set share = [[wanted, 5000 / table.target.present, 30 / found.entities] | max, 1] | min %}
    {% do table.update({'sample': dbt_encoders._some_entities(table, table.entity, share), 'sample_share': share}) %}
    {% for events in own %}
        {% do events.update({'sample': dbt_encoders._some_entities(events, events['keys'].values(), share)}) %}
    {% endfor %}
{% endmacro %}

{% macro _some_entities(table, names, share) %}
    {% set draw = dbt_encoders._draw('propose', 2, dbt_encoders._hash_key(dbt_encoders._own_named(table, names))) %}
    {{ return(table.relation if share == 1
        else '(select * from (select * from {}) as _enc_source where {} < {}) as _enc_drawn'.format(
            table.relation, draw, (share * 4294967296) | int)) }}
{% endmacro %}
