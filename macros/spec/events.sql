{#- The spec's tables of events, by name: each one's `time`, or none for the rows' name, its `keys` by column
    id, and in `known` its `delay` or `known_at`, if any. -#}
{% macro _read_events(given, spec) %}
    {% set tables = {} %}
    {% for name, table in given.get('events', {}).items() %}
        {% set keys = {} %}
        {% for ours, theirs in (table or {}).get('keys', {}).items() %}
            {% do keys.update({dbt_encoders._column_id(ours, spec): theirs}) %}
        {% endfor %}
        {% do tables.update({name: {'time': (table or {}).get('time'), 'keys': keys,
            'known': dbt_encoders._known_settings(table)}}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{#- Those of a table's or an entry's options that say when a row becomes known. -#}
{% macro _known_settings(given) %}
    {{ return(dbt_encoders._only(given if given is mapping else {}, ['delay', 'known_at'])) }}
{% endmacro %}

{#- What a table of events calls a column of the rows. A derived column is made from its source there too. -#}
{% macro _name_in_events(spec, table, name) %}
    {% set keys, rule = spec.events[table]['keys'], (dbt_encoders._derived_among(spec, [name]) or [none])[0] %}
    {% set source = rule.source if rule and rule.kind != 'latest' else name %}
    {{ return(keys.get(dbt_encoders._column_id(name, spec), keys.get(dbt_encoders._column_id(source, spec), source))) }}
{% endmacro %}

{% macro _event_problems(entries, spec) %}
    {% set problems, named = [], spec.events | join(', ') or 'none, since the spec has no `events`' %}
    {% for entry in entries %}
        {% set table, filtered = entry.settings.get('table'), entry.settings.get('where', {}) | list %}
        {% do problems.extend(dbt_encoders._problems_found(entry.place, [
            [table and table not in spec.events, "`events` is '{}'. Allowed: {}".format(table, named)],
            [table and 'unseen' in entry.settings,
                '`unseen` does not go with `events`: a level that they lack has nothing to see. Remove it'],
            [not table and dbt_encoders._derived_among(spec, filtered),
                '`where` names a derived column. Allowed: a column of the input'],
        ])) %}
    {% endfor %}
    {% set latest = spec.derive.values() | selectattr('kind', 'eq', 'latest') | list %}
    {% for rule in latest %}
        {% do problems.extend(dbt_encoders._problems_found('the spec', [
            [rule.table not in spec.events,
                "the `events` of {} are '{}'. Allowed: {}".format(rule.name, rule.table, named)],
            [not spec.time, '`latest` needs `time` in the spec: the time at which each row looks back'],
            [dbt_encoders._derived_among(spec, rule.columns),
                'the `columns` of {} hold a derived column. Allowed: columns of the rows'.format(rule.name)],
        ])) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{#- Stops unless `events`, a macro's argument, has a relation for each of the spec's tables and for no other. -#}
{% macro _check_events(macro_name, spec, events) %}
    {% set given = dbt_encoders._named_events(events) %}
    {% set problems = [] if events is none or given is not none else [
        "{}: `events` must map each table's name to its relation, as in {{'orders': ref('orders')}}".format(macro_name)
    ] %}
    {% for name in spec.events if name not in (given or {}) %}
        {% do problems.append("{0}: the spec names the events '{1}', but they are not passed. ".format(macro_name, name)
            ~ "Pass events={'" ~ name ~ "': ref(...)}") %}
    {% endfor %}
    {% for name in given or {} if name not in spec.events %}
        {% do problems.append("{}: the events '{}' are passed, but the spec's `events` do not name them".format(
            macro_name, name)) %}
    {% endfor %}
    {% do dbt_encoders._refuse(problems) %}
    {% for relation in (given or {}).values() %}
        {% do dbt_encoders._check_relation(macro_name, 'events', relation) %}
    {% endfor %}
{% endmacro %}

{#- The argument if it maps names to relations, and else none. One of dbt's relations is a mapping too. -#}
{% macro _named_events(events) %}
    {{ return(events if events is mapping and not (events.render is defined and events.render is callable) else none) }}
{% endmacro %}

{% macro _refuse_events(macro_name, spec) %}
    {% do dbt_encoders._refuse([
        '{}: does not take a spec with `events`. Use fit or fit_transform, which do'.format(macro_name)
    ] if spec.events else []) %}
{% endmacro %}
