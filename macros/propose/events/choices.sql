{#- The groups of outputs that a table of events can give. Windows and half-lives are in horizons.

    entries  each one's statistics, of the group's column if it has one. The first has one output, which is judged
    combine  {ending: [an operation, one of its outputs, another]}, by their positions
    shares   the second of those is from the key's `activity`. The group is then judged by the first share
    grows    it grows with the number of events, and so may only repeat what `activity` tells. It must explain 90% of
             that, half of what the best group does, and no less than its column's `typical`
    follows  it helps where its column's `typical` does. An overall mean, even of noise, tells entities apart -#}
{% macro _event_choices() %}
    {{ return({
        'activity': {
            'why': 'how many there were, and how long ago',
            'entries': [
                {'statistics': ['count'], 'half_life': 4},
                {'statistics': ['count'], 'half_life': 1},
                {'statistics': ['count', 'since_last', 'since_first']},
            ],
            'combine': {'freshness': ['ratio', 1, 0], 'lifetime': ['difference', 4, 3]},
        },
        'pace': {
            'why': 'how many there were lately',
            'entries': [
                {'statistics': ['count'], 'windows': [12]},
                {'statistics': ['count'], 'windows': [0.25, 1, 3]},
            ],
            'combine': {'trend': ['ratio', 2, 0]},
            'grows': true,
        },
        'typical': {
            'why': 'their usual and latest values',
            'entries': [
                {'statistics': ['mean'], 'half_life': 4},
                {'statistics': ['mean'], 'half_life': 1},
                {'statistics': ['last']},
            ],
        },
        'range': {
            'why': 'their overall and extreme values',
            'entries': [{'statistics': ['mean']}, {'statistics': ['min', 'max'], 'windows': [12]}],
            'follows': true,
        },
        'total': {
            'why': 'their sums',
            'entries': [{'statistics': ['sum'], 'half_life': 4}, {'statistics': ['sum'], 'windows': [1, 3, none]}],
            'combine': {'trend': ['ratio', 1, 3]},
            'grows': true,
        },
        'variety': {
            'why': 'how many different values they have',
            'entries': [
                {'statistics': ['distinct'], 'windows': [12]},
                {'statistics': ['distinct'], 'windows': [0.5, 1, 3, none]},
            ],
            'grows': true,
        },
        'kind': {
            'why': 'those with',
            'entries': [
                {'statistics': ['count'], 'half_life': 4},
                {'statistics': ['count'], 'half_life': 1},
                {'statistics': ['count', 'since_last']},
            ],
            'combine': {'share': ['ratio', 0, 0], 'recent_share': ['ratio', 1, 1], 'whole_share': ['ratio', 2, 2]},
            'shares': true,
        },
    }) }}
{% endmacro %}

{#- Every group that the tables of events can give, for the rows' keys and for the `hops`. -#}
{% macro _event_groups(table) %}
    {% set groups = [] %}
    {% for events in table.events %}
        {% set keys = [events['keys'] | list] if events['keys'] else [] %}
        {% do keys.extend(events['keys'] | batch(1) | list if events['keys'] | length > 1 else []) %}
        {% set hops = table.hops | map(attribute='name') | select('in', events.names) | list %}
        {% for key in keys + hops | batch(1) | list %}
            {% set activity = dbt_encoders._event_group(table, events, key, 'activity') %}
            {% do groups.extend([dict(activity, is_needed=loop.first),
                dbt_encoders._event_group(table, events, key, 'pace', activity=activity)]) %}
            {% for column in events.columns if column.name not in events['keys'].values() | list + key %}
                {% for choice, where in dbt_encoders._ways_of(events, column)
                    if column.name not in hops or choice == 'variety' %}
                    {% do groups.append(dbt_encoders._event_group(table, events, key, choice, column, where,
                        activity)) %}
                {% endfor %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(groups | selectattr('fits') | list) }}
{% endmacro %}

{#- A group: its `entries`, the names of their `outputs`, its part of `combine`, and the `probe` that is judged.
    It `fits` unless a name is too long or is taken. -#}
{% macro _event_group(table, events, key, choice, column=none, where=none, activity=none) %}
    {% set row, entries, outputs, combine = table.event_choices[choice], [], [], {} %}
    {% set said = none if not where else 'below_0' if where is mapping
        else dbt_encoders._label(where[0] | string, 12) %}
    {% set suffix = events.name if not where else dbt_encoders._new_name(table.suffixes.setdefault(key | join(' '), []),
        '{}_{}_{}'.format(events.name, column.name, said) | lower) %}
    {% for shape in row.entries %}
        {% set entry = {'method': 'history', 'events': events.name, 'columns': [key if key[1:] else key[0]]} %}
        {% do entry.update({'where': {column.name: where}, 'suffix': suffix} if where else {}) %}
        {% do entry.update(dbt_encoders._scaled(table, events.time, shape, none if where else column)) %}
        {% do entries.append(entry) %}
        {% for ending in dbt_encoders._history_endings(table, entry) %}
            {% do outputs.append('{}_{}{}'.format(key | join('__'), suffix, ending)) %}
        {% endfor %}
    {% endfor %}
    {% set start = '{}_{}{}_'.format(key | join('__'), suffix, '_' ~ column.name if column and not where else '') %}
    {% for ending, rule in row.get('combine', {}).items() %}
        {% do combine.update({start ~ ending:
            {rule[0]: [outputs[rule[1]], (activity.outputs if 'shares' in row else outputs)[rule[2]]]}}) %}
    {% endfor %}
    {% set group = {
        'choice': choice, 'events': events.name, 'key': key, 'column': column.name if column else none, 'where': where,
        'entries': entries, 'outputs': outputs, 'combine': combine, 'activity': activity,
        'probe': start ~ 'share' if 'shares' in row else outputs[0],
    } %}
    {{ return(dict(group, fits=dbt_encoders._names_fit(table, outputs + combine | list)
        and (not activity or activity.fits))) }}
{% endmacro %}

{% macro _names_fit(table, names) %}
    {% set limit = table.traits.max_name_bytes %}
    {% for name in names if name | lower in table.taken or (limit and dbt_encoders._bytes_in(name) > limit) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}

{#- An entry's options, from its shape in `_event_choices`. -#}
{% macro _scaled(table, time, shape, column) %}
    {% set options = {'statistics': []} %}
    {% for statistic in shape.statistics %}
        {% do options.statistics.append({statistic: column.name} if column else statistic) %}
    {% endfor %}
    {% for times in shape.get('windows', []) %}
        {% do options.setdefault('windows', []).append(
            dbt_encoders._horizons(table, time, times) if times else 'all') %}
    {% endfor %}
    {{ return(dict(options, half_life=dbt_encoders._horizons(table, time, shape.half_life)) if 'half_life' in shape
        else options) }}
{% endmacro %}

{% macro _history_endings(table, entry) %}
    {% set id = [entry.statistics, entry.get('windows'), entry.get('half_life')] | string %}
    {% do table.endings.update({} if id in table.endings
        else {id: dbt_encoders._endings(table, entry, table.tables)}) %}
    {{ return(table.endings[id]) }}
{% endmacro %}

{#- The earlier targets of the entity and of each hop, as far as they were known. -#}
{% macro _past_label_groups(table) %}
    {% set groups = [] %}
    {% for key in ([table.entity] + table.hops | map(attribute='name') | batch(1) | list if table.known else []) %}
        {% set entries, outputs = [], [] %}
        {% for suffix, times in {'past': none, 'lately': 2}.items() %}
            {% set entry = dict({'method': 'past_only', 'columns': [key if key[1:] else key[0]]}, **table.known) %}
            {% do entry.update({'smoothing': 1, 'suffix': suffix}) %}
            {% do entry.update({'half_life': dbt_encoders._horizons(table, table.time, times)} if times else {}) %}
            {% do entries.append(entry) %}
            {% for ending in dbt_encoders._endings(table, entry, table.tables) %}
                {% do outputs.append('{}_{}{}'.format(key | join('__'), suffix, ending)) %}
            {% endfor %}
        {% endfor %}
        {% do groups.append({'choice': 'labels', 'events': none, 'key': key, 'column': none, 'where': none,
            'entries': entries, 'outputs': outputs, 'combine': {}, 'activity': none, 'is_needed': true, 'r2': 0})
            if dbt_encoders._names_fit(table, outputs) %}
    {% endfor %}
    {{ return(groups) }}
{% endmacro %}
