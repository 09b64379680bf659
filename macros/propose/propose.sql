{#- A spec for the table `relation`, under the `arguments` of `propose`. `numbered` says that the caller gives rows
    without an id their position. Where it has `resampled` them, a rare level's count would tell of a row's copies, and
    so of its class.

    `known` has each column's name, in order, with what the caller knows of it: its `type` in the engine's words, and
    perhaps the `zone` of its times or the `order` of its levels. `sources` has the same for each table of events, by
    its name: {relation, known}.

    Returns the `spec`; the same as `yaml`, with its reasons; each column's kind, in `kinds`; the options of its entry
    for the `mean` target; and `warnings`, each with its `column`, `text` and the arguments that are its `remedy`. -#}
{% macro _propose(relation, known, arguments, numbered=false, sources={}, resampled=false) %}
    {% set table = dbt_encoders._read_table(relation, known, arguments, sources | length > 0) %}
    {% do dbt_encoders._profile(table) %}
    {% do dbt_encoders._read_target(table) %}
    {% do dbt_encoders._read_event_tables(table, sources, arguments.get('events') or {}) %}
    {% do dbt_encoders._sort_columns(table) %}
    {% do dbt_encoders._leave_out_other_targets(table) %}
    {% do dbt_encoders._judge(table) %}
    {% set items = dbt_encoders._within_limits(table, dbt_encoders._chosen_items(table)
        | rejectattr('choice', 'in', ['count', 'rarity'] if resampled else []) | list) %}
    {% do table.update({'event_groups': dbt_encoders._chosen_groups(table) if sources else []}) %}
    {% set warnings, kinds = dbt_encoders._warnings(table), {} %}
    {% for column in table.columns %}
        {% do kinds.update({column.name: column.kind}) %}
    {% endfor %}
    {{ return(dict(dbt_encoders._written_spec(table, items, warnings, numbered), kinds=kinds, warnings=warnings,
        mean=dbt_encoders._choices(table).mean.options)) }}
{% endmacro %}

{#- The arguments, checked, with each name as the table spells it. `columns` are those that may become features. -#}
{% macro _read_table(relation, known, given, has_events) %}
    {% set traits, names, arguments = dbt_encoders._traits(), known | list, {'target': none} %}
    {% for name, value in given.items() if value not in [none, [], {}] %}
        {% do arguments.update({name: value}) %}
    {% endfor %}
    {% set allowed = ['target', 'time', 'delay', 'row_id', 'exclude', 'max_outputs', 'group_by', 'kinds', 'events'] %}
    {% for name in given if name not in allowed %}
        {% do dbt_encoders._refuse(['propose: there is no argument {}. Allowed: {}'.format(dbt_encoders._shown(name),
            allowed | join(', '))]) %}
    {% endfor %}
    {% do arguments.pop('events', none) %}
    {% do dbt_encoders._check_arguments('propose', arguments) %}
    {% set found, problems = {}, [] %}
    {% for argument in ['target', 'time', 'row_id', 'exclude', 'group_by', 'kinds'] %}
        {% set value = arguments.get(argument) %}
        {% do found.update({argument: []}) %}
        {% for wanted in (value | list if value is mapping else dbt_encoders._as_list(value)) %}
            {% set matches = [wanted] if wanted in known else [] %}
            {% for name in names if wanted not in known and name | lower == wanted | lower %}
                {% do matches.append(name) %}
            {% endfor %}
            {% do found[argument].extend(matches[:1]) %}
            {% do problems.extend([] if matches
                else ['propose: `{}` names {}, but the table has no such column. It has {}'.format(
                argument, dbt_encoders._shown(wanted), names[:30] | join(', '))]) %}
        {% endfor %}
    {% endfor %}
    {% do found.update({'time': found.time or dbt_encoders._default_time(known, has_events)} if not problems else {}) %}
    {% do dbt_encoders._refuse(problems + dbt_encoders._problems_found('propose', [
        [names | length > 2000, 'the table has {} columns. Allowed: at most 2,000'.format(names | length)],
        ['delay' in arguments and not found.time, '`delay` needs `time`'],
        [found.target and found.target[0] in found.group_by + found.time + found.kinds,
            'the target cannot also stand in `time`, `group_by` or `kinds`'],
    ])) %}

    {% set table = {
        'relation': relation, 'names': names, 'traits': traits, 'columns': [], 'row_id': found.row_id,
        'quote': dbt_encoders._needs_quotes(names, traits), 'events': [], 'entity': [], 'hops': [],
        'delay': arguments.get('delay'), 'max_outputs': arguments.get('max_outputs'), 'time': none, 'groups': [],
    } %}
    {% set told = dict(zip(found.kinds, arguments.get('kinds', {}).values())) %}
    {% for name in names %}
        {% set column = dict(known[name], name=name, told=told.get(name), trials={}) %}
        {% if name in found.target + found.time %}
            {% do table.update({'target' if name in found.target else 'time': column}) %}
        {% else %}
            {% set is_usable = dbt_encoders._is_usable_name(name) %}
            {% set kind = 'excluded' if name in found.exclude else 'group' if name in found.group_by
                else 'row_id' if name in found.row_id and not column.told else none if is_usable else 'unnamed' %}
            {% do column.update({'kind': kind} if kind else {}) %}
            {% do table.columns.append(column) %}
        {% endif %}
        {% do table.groups.extend([column] if name in found.group_by else []) %}
    {% endfor %}
    {% do dbt_encoders._find_known_at(table) %}
    {{ return(table) }}
{% endmacro %}

{% macro _is_usable_name(name) %}
    {{ return(not dbt_encoders._form_column(name, {}) and name.splitlines() == [name]
        and not name.lower().startswith('_enc_') and not dbt_encoders._would_be_filled(name)) }}
{% endmacro %}

{#- Whether the engine would read one of the names in another letter case, unless it is quoted. -#}
{% macro _needs_quotes(names, traits) %}
    {% for name in names if dbt_encoders._is_plain(name)
        and name != {'lower': name | lower, 'upper': name | upper}.get(traits.bare_case, name) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{#- Sets `outcome`, the spec's keys that say what is predicted, and `judged`, the positive values to judge by. -#}
{% macro _read_target(table) %}
    {% set target, time = table.target, table.time %}
    {% set is_text, is_many = target.family == 'text', target.get('distinct', 0) > 20 %}
    {% set problems = [
        [table.rows == 0, 'the table has no rows'],
        [table.rows and target.get('distinct', 2 if target.family else 0) < 2,
            'the target {} is constant or always NULL, so there is nothing to predict'.format(target.name)],
        [target.family not in [none, 'text', 'number', 'boolean'],
            'the target {} is of the type {}. Allowed: a number, a boolean or labels'.format(target.name, target.type)],
        [is_text and is_many and 'number' in target,
            'the target {} is text that holds numbers. Cast it to a number'.format(target.name)],
        [is_text and is_many and target.distinct > target.present / 2,
            'the target {} is text in which few rows share a label. Allowed: a number, or classes'.format(target.name)],
        [target.family == 'number' and target.present and [-target.low, target.high] | max > 1e100,
            'the target {} is infinite in some row. Make those values NULL'.format(target.name)],
        [time and table.rows and (time.family not in ['number', 'date', 'timestamp'] or time.present < table.rows),
            'the time {} must be a date, a timestamp or a number in every row'.format(time.name if time else '')],
        [time and table.delay and (table.delay is mapping) == (time.family == 'number'),
            '`delay` must be a plain number for a numeric time, and else a duration like {days: 7}'],
    ] %}
    {% for column in table.groups if table.rows %}
        {% do problems.append([column.present < table.rows or column.get('distinct', 0) < 2,
            '`group_by` needs a plain value of {} in every row, and more than one group'.format(column.name)]) %}
    {% endfor %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', problems)) %}
    {% do dbt_encoders._ask_levels(table, [target] if is_text else []) %}
    {% set labels = target.get('levels', [])[:20] | sort(case_sensitive=true) %}
    {% do table.update({
        'outcome': {'classes': labels} if labels | length > 2 else {'positive': labels[-1]} if labels else {},
        'judged': target.levels[:3] if labels | length > 2 else labels[-1:] or [none],
    }) %}
{% endmacro %}
