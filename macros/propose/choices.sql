{#- The entries that a spec can be made of: each one's `options`, and `why`. None of them numbers levels by what it has
    seen, so no refit changes the meaning of an output. -#}
{% macro _choices(table) %}
    {% set mean = {'method': 'out_of_fold'} if table.delay is none else {'method': 'past_only', 'delay': table.delay} %}
    {% set of_rows = 'in the other folds' if table.delay is none else 'in earlier rows' %}
    {{ return({
        'flags': {'options': {'method': 'one_hot', 'suffix': 'is'}, 'why': 'Few levels: a column for each'},
        'mean': {'options': dict(mean, suffix='mean'), 'why': "Each level's mean target " ~ of_rows},
        'count': {
            'options': {'method': 'count', 'include_self': false, 'suffix': 'count'},
            'why': 'Many levels: how common each is',
        },
        'history': {
            'options': {'method': 'history', 'statistics': ['count', 'since_last']},
            'why': "Many levels: how many earlier rows each has, "
                "and the time since the last. `fit` needs `as_of` for that",
        },
        'tokens': {
            'options': dict(mean, suffix='target', aggregate=['mean', 'min', 'max']),
            'why': "Tags, words and runs of characters: the mean, lowest and highest of their mean targets",
        },
        'rarity': {
            'options': {'method': 'count', 'scale': 'log', 'include_self': false, 'suffix': 'count',
                'aggregate': ['mean', 'sum']},
            'why': 'How common and how many those are',
        },
        'part': {'options': {'method': 'label', 'suffix': 'number'}, 'why': 'Dates, as the numbers of their parts'},
    }) }}
{% endmacro %}

{#- An item is one key of one of the `_choices`: {choice, key, columns, derive, worth, note}, and perhaps `levels`. -#}
{% macro _item(choice, trial, share=1) %}
    {% set key = trial.columns | map(attribute='name') | list %}
    {{ return({
        'choice': choice, 'key': trial.name if key | length == 1 else key, 'columns': trial.columns,
        'derive': {trial.name: dict({'from': key[0]}, **trial.rule)} if trial.rule else {},
        'worth': (trial.gain if 'parts' in trial else trial.r2 + 0.002) * share,
        'note': 'adds {:.3f} to the R² of its parts'.format(trial.gain) if 'parts' in trial
            else 'holdout R² {:.3f}'.format([trial.r2, 0] | max) if share == 1 else '',
    }) }}
{% endmacro %}

{% macro _chosen_items(table) %}
    {% set items, small = [], [] %}
    {% for column in table.columns if column.kind == 'category' and column.distinct <= 8 %}
        {% do small.append(column) %}
    {% endfor %}
    {% do dbt_encoders._ask_levels(table, small) %}
    {% for column in table.columns if column.kind in ['category', 'code', 'tags', 'text', 'date'] %}
        {% do items.extend(dbt_encoders._column_items(table, column)) %}
    {% endfor %}
    {% if table.time and table.time.family != 'number' %}
        {% do items.extend(dbt_encoders._part_items(table, table.time, ['weekday', 'hour'])) %}
    {% endif %}
    {% for trial in table.crosses %}
        {% do items.extend([dbt_encoders._item('mean', trial), dbt_encoders._item('count', trial, 0.3)]) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}

{% macro _column_items(table, column) %}
    {% set own, items = column.trials.get(''), [] %}
    {% if column.kind == 'date' %}
        {% do items.extend(dbt_encoders._part_items(table, column,
            ['year', 'month', 'day_of_year', 'weekday', 'hour'])) %}
        {% do items.extend([dbt_encoders._item('mean', own)]
            if own and not table.time and dbt_encoders._helps(table, own.r2 / 3) else []) %}
    {% elif 'levels' in column %}
        {% set is_pair = column.distinct == 2 and column.present == table.rows %}
        {% do items.append(dict(dbt_encoders._item('flags', own),
            levels=column.levels[:1] if is_pair else column.levels)) %}
    {% elif own %}
        {% if column.kind == 'code' and column.trials.range.r2 > 0.3 * own.r2 %}
            {#- Its order tells something too. Under another name, the number itself stays a feature. -#}
            {% set own = dict(own, name=dbt_encoders._derived_name(column, 'value', table.taken),
                rule={'buckets': 4294967296}) %}
        {% endif %}
        {% do items.extend([dbt_encoders._item('mean', own), dbt_encoders._item('count', own, 0.3)]) %}
        {% do items.extend([dbt_encoders._item('history', own, 0.5)] if table.time else []) %}
    {% endif %}
    {% for trial in column.trials.values() if 'tokens' in (trial.rule or {})
        and (column.kind in ['tags', 'text'] or dbt_encoders._helps(table, trial.r2)) %}
        {% do items.extend([dbt_encoders._item('tokens', trial), dbt_encoders._item('rarity', trial, 0.2)]) %}
    {% endfor %}
    {% do items.extend([dbt_encoders._item('history', own, 0.5)]
        if table.time and 'levels' in column and column.distinct > 2 else []) %}
    {{ return(items) }}
{% endmacro %}

{% macro _part_items(table, column, parts) %}
    {% set items, days = [], ((column.high or 0) - (column.low or 0)) / 86400000000 %}
    {% set varies = {'hour': column.fractions, 'weekday': days >= 1, 'day_of_year': days >= 1, 'month': days >= 28,
        'year': days >= 28} %}
    {% for part in parts if varies[part] %}
        {% set trial = {'columns': [column], 'name': dbt_encoders._derived_name(column, part, table.taken),
            'rule': {'part': part}, 'r2': 0} %}
        {% do items.append(dbt_encoders._item('part', trial, 2)) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}

{#- The worthiest items that fit `max_outputs`, in their first order. Each gets its `entry`, with a suffix under which
    its outputs clash with no column. A column that is left with none gets its reason. -#}
{% macro _within_limits(table, items) %}
    {% set choices, taken, count = dbt_encoders._choices(table), table.taken, namespace(outputs=0) %}
    {% set tables, limit = dbt_encoders._tables(), table.traits.max_name_bytes %}
    {% set endings = {} %}
    {% for item in items | sort(attribute='worth', reverse=true) %}
        {% set entry = dict(choices[item.choice].options, **({'levels': item.levels} if 'levels' in item else {})) %}
        {% set id = entry | string %}
        {% do endings.update({} if id in endings else {id: dbt_encoders._endings(table, entry, tables)}) %}
        {% set start, tried = dbt_encoders._as_list(item.key) | join('__') ~ '_', [] %}
        {% for attempt in range(1, 100) if not tried %}
            {% set suffix, names = entry.get('suffix', 'history') ~ ('' if attempt == 1 else attempt), [] %}
            {% for ending in endings[id] %}
                {% do names.append((start ~ suffix ~ ending) | lower) %}
            {% endfor %}
            {% do tried.extend([] if names | select('in', taken) | list else [suffix, names]) %}
        {% endfor %}
        {% set suffix, names = tried %}
        {% set is_long = limit and dbt_encoders._bytes_in(start ~ suffix) + endings[id] | map('length') | max > limit %}
        {% if not is_long and count.outputs + names | length <= table.max_outputs %}
            {% set count.outputs = count.outputs + names | length %}
            {% do taken.extend(names) %}
            {% do item.update({'entry': entry if suffix == 'history' else dict(entry, suffix=suffix)}) %}
            {% do item.columns[0].update({'is_used': true}) %}
        {% elif is_long %}
            {% do item.columns[0].update({'is_long': true}) %}
        {% endif %}
    {% endfor %}
    {% for column in table.columns if column.kind not in dbt_encoders._reasons() and 'is_used' not in column %}
        {% do column.update({'kind': 'long' if 'is_long' in column else 'dropped'}) %}
    {% endfor %}
    {{ return(items | selectattr('entry') | list) }}
{% endmacro %}

{#- How the names of an entry's outputs end, after their suffix. -#}
{% macro _endings(table, entry, tables) %}
    {% set read, endings = dbt_encoders._read_entry(1, entry, dict(table.outcome, target='y'), tables), [] %}
    {% for ending, recipe in dbt_encoders._variants(read, tables) %}
        {% for aggregate in entry.get('aggregate', ['']) %}
            {% do endings.append(ending ~ (aggregate and '_' ~ aggregate)) %}
        {% endfor %}
    {% endfor %}
    {{ return(endings) }}
{% endmacro %}
