{#- The entries that a spec can be made of, in its order: each one's `options`, and `why`. None of them numbers levels
    by what it has seen, so no refit changes the meaning of an output. -#}
{% macro _choices(table) %}
    {% set mean = dict({'method': 'past_only'}, **table.known) if table.known else {'method': 'out_of_fold'} %}
    {% set groups = table.groups | map(attribute='name') | list %}
    {% do mean.update({'group_by': groups if groups[1:] else groups[0]} if groups and not table.known else {}) %}
    {% set of_rows = 'in earlier rows' if table.known else 'in the other folds' %}
    {{ return({
        'number': {'options': {'method': 'number'}, 'why': 'The number in a text, and times as days or seconds'},
        'flag': {'options': {'method': 'one_hot', 'suffix': 'is'}, 'why': 'Two levels: 1 for the commoner'},
        'code': {'options': {'method': 'label', 'suffix': 'code'}, 'why': "Few levels: each one's place in a list"},
        'mean': {'options': dict(mean, suffix='mean'), 'why': "Each level's mean target " ~ of_rows},
        'size': {'options': {'method': 'count', 'suffix': 'count'}, 'why': 'Few levels: how common each is'},
        'count': {
            'options': {'method': 'count', 'include_self': false, 'suffix': 'count'},
            'why': 'Many levels: how many other rows have each',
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

{#- An item is one key of one of the `_choices`: {choice, key, columns, derive, worth, note}, with any `options` of its
    own. Its worth is a `share` of what its trial explains. -#}
{% macro _item(choice, trial, share=1, options={}) %}
    {% set key = trial.columns | map(attribute='name') | list %}
    {% set r2 = dbt_encoders._three_places(trial.gain if 'gain' in trial else trial.r2) %}
    {{ return({
        'choice': choice, 'key': trial.name if key | length == 1 else key, 'columns': trial.columns, 'options': options,
        'derive': {trial.name: dict({'from': key[0]}, **trial.rule)} if trial.rule else {},
        'worth': ((trial.gain if 'gain' in trial else trial.r2 + 0.002) * share) | round(9),
        'note': '' if choice not in ['mean', 'tokens'] else 'adds {} to the R² of its parts'.format(r2)
            if 'gain' in trial else 'holdout R² ' ~ r2,
    }) }}
{% endmacro %}

{#- A share as text, from 0.000 to 1.000. dbt 2 has no format for it. -#}
{% macro _three_places(share) %}
    {% set digits = (10000 + 1000 * [share, 0] | max) | round | int | string %}
    {{ return(digits[1] ~ '.' ~ digits[2:]) }}
{% endmacro %}

{#- Also marks the columns that the spec keeps as they are. -#}
{% macro _chosen_items(table) %}
    {% set items, small = [], [] %}
    {% for column in table.columns if column.kind == 'category' and dbt_encoders._is_small(column) %}
        {% do small.append(column) %}
    {% endfor %}
    {% do dbt_encoders._ask_levels(table, small) %}
    {% for column in table.columns | rejectattr('kind', 'in', dbt_encoders._reasons() | list) %}
        {% do items.extend(dbt_encoders._as_number_items(column) if column.kind in ['number', 'code', 'date']
            or 'number' in column else []) %}
        {% do items.extend(dbt_encoders._part_items(table, column) if column.kind == 'date' else []) %}
        {% do items.extend(dbt_encoders._level_items(table, column)
            if '' in column.trials and column.kind != 'number' else []) %}
        {% for trial in column.trials.values() if trial.rule
            and (column.kind != 'category' or dbt_encoders._helps(table, trial.r2)) %}
            {% do items.extend([dbt_encoders._item('tokens', trial), dbt_encoders._item('rarity', trial, 0.2)]) %}
        {% endfor %}
    {% endfor %}
    {#- A question's few cut-offs say little of the calendar, and a service then needs only the entity's key. -#}
    {% if table.in_time and not table.is_question %}
        {% do items.extend(dbt_encoders._as_number_items(table.time)) %}
        {% do items.extend(dbt_encoders._part_items(table, table.time) if table.time.family != 'number' else []) %}
    {% endif %}
    {% for trial in table.crosses %}
        {% do items.extend([dbt_encoders._item('mean', trial), dbt_encoders._item('count', trial, 0.3)]) %}
    {% endfor %}
    {#- An entity has as many rows as cut-offs at which it is active, so a count over all of them tells its future. -#}
    {{ return(items | rejectattr('choice', 'in', ['size', 'count', 'rarity'] if table.is_question else []) | list) }}
{% endmacro %}

{% macro _as_number_items(column) %}
    {% if column.family in ['number', 'boolean'] %}
        {% do column.update({'is_kept': true}) %}
        {{ return([]) }}
    {% endif %}
    {% set trial = {'columns': [column], 'name': column.name, 'rule': none, 'r2': column.get('line_r2', 0)} %}
    {% set has_comma = column.get('number', {}).get('decimal') == ',' %}
    {{ return([dbt_encoders._item('number', trial, 3, {'decimal': ','} if has_comma else {})]) }}
{% endmacro %}

{% macro _level_items(table, column) %}
    {% set own = column.trials[''] %}
    {% set mean = dbt_encoders._item('mean', own) %}
    {% if column.kind == 'date' %}
        {{ return([mean] if not table.time and dbt_encoders._helps(table, (own.r2 - column.line_r2) / 3) else []) }}
    {% elif column.kind == 'code' and dbt_encoders._is_small(column) %}
        {{ return([mean]) }}
    {% elif 'levels' not in column %}
        {#- A level that belongs to one group has rows in training, and none when it is new. -#}
        {% set is_inside = table.groups and not dbt_encoders._helps(table, own.r2) %}
        {{ return([mean] + ([] if is_inside else [dbt_encoders._item('count', own, 0.3)])
            + ([dbt_encoders._item('history', own, 0.5)] if table.time else [])) }}
    {% elif column.distinct + (1 if column.present < table.rows else 0) == 2 %}
        {{ return([dbt_encoders._item('flag', own, 1, {'levels': column.levels[:1]})]) }}
    {% endif %}
    {#- Where the levels hardly differ, their means would bring little but the noise between folds. -#}
    {% set code = dbt_encoders._item('code', own, 0.9, {'levels': dbt_encoders._in_order(column)}) %}
    {{ return([mean, code, dbt_encoders._item('size', own, 0.3)] if own.r2 > 0.001 else [code]) }}
{% endmacro %}

{#- A column's levels in their own order, or by value, or else as text. Never by the target, which would leak. -#}
{% macro _in_order(column) %}
    {% set placed, order = [], column.get('order', []) %}
    {% for level in column.levels | sort(case_sensitive=true) %}
        {% do placed.append({'level': level, 'place': order.index(level) if level in order
            else level | float if column.family == 'number' else 0}) %}
    {% endfor %}
    {{ return(placed | sort(attribute='place') | map(attribute='level') | list) }}
{% endmacro %}

{#- The rows' own time has a season only once each has come round again. -#}
{% macro _part_items(table, column) %}
    {% set items, days = [], column.high - column.low %}
    {% set seasons = days >= (730 if table.time and column.name == table.time.name else 28) %}
    {% set varies = {'month': seasons, 'day_of_year': seasons, 'weekday': days >= 1, 'hour': column.fractions} %}
    {% for part in varies if varies[part] %}
        {% set trial = {'columns': [column], 'name': dbt_encoders._derived_name(column, part, table.taken),
            'rule': dict({'part': part}, **({'zone': column.zone} if column.get('zone') else {})), 'r2': 0} %}
        {% do items.append(dbt_encoders._item('part', trial, 2)) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}
