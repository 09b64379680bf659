{#- What the plan reads from a row: columns, keys, and the helper columns that are made of them. -#}

{#- Columns of the rows, or of the `table` of events of that name. `name` is for messages, and `written` as in the
    spec. -#}
{% macro _plan_columns(plan, names, table=none) %}
    {% set columns, events = [], dbt_encoders._plan_events(plan, table) if table else none %}
    {% for name in names %}
        {% set id = (table ~ '.' if table else '') ~ dbt_encoders._column_id(name, plan.spec) %}
        {% set entry = 'events\n' ~ id if table else id %}
        {% if entry not in plan.columns %}
            {% set label = dbt_encoders._new_name(plan.names, dbt_encoders._label(name)) %}
            {% do plan.columns.update({entry: {
                'id': id, 'name': table ~ '.' ~ name if table else name, 'written': name, 'table': table,
                    'label': label,
                'source_name': (events or plan).source, 'family': '_enc_family_' ~ label,
                'sql': dbt_encoders._column(name, plan.spec, (events or plan).source),
            }}) %}
        {% endif %}
        {% do columns.append(plan.columns[entry]) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{#- A column of a key. A derived one also has its `rule`, and its `source`, whose `sql` and `family` it shares.
    It may name the helper columns that it is made from: `number`, `bits` and `clock`. -#}
{% macro _plan_key_column(plan, name) %}
    {% set rule = (dbt_encoders._derived_among(plan.spec, [name]) or [none])[0] %}
    {% if not rule or rule.kind == 'latest' %}
        {{ return(dbt_encoders._plan_latest(plan, rule) if rule and plan.has_events
            else dbt_encoders._plan_recalled(plan, rule) if rule and dbt_encoders._maybe_held('any', {})
            else dbt_encoders._plan_columns(plan, [name])[0]) }}
    {% endif %}
    {% set id = dbt_encoders._column_id(name, plan.spec) %}
    {% set entry = 'derived\n' ~ id %}
    {% if entry not in plan.columns %}
        {% set source = dbt_encoders._plan_columns(plan, [rule.source])[0] %}
        {% set label = dbt_encoders._new_name(plan.names, dbt_encoders._label(name)) %}
        {% set column = dict(source, id=id, name=name, label=label, rule=rule, source=source) %}
        {% if rule.role == 'number' %}
            {% do column.update({'number': dbt_encoders._plan_input(plan, 'binned', [source], asks=true).name}) %}
            {% if dbt_encoders._depends_on_precision(rule)
                or ('matches' in plan.verb and 'attaches' not in plan.verb) %}
                {% do column.update({'bits': dbt_encoders._plan_input(plan, 'bits', [source], asks=true).name}) %}
            {% endif %}
        {% elif rule.role == 'time' %}
            {% set clock = dbt_encoders._plan_input(plan, 'clock', [source], {'zone': rule.zone}, asks=true) %}
            {% do clock.update({'has_hours': true} if rule.part == 'hour' else {}) %}
            {% do column.update({'clock': clock.name}) %}
        {% endif %}
        {% do plan.learned.extend([column] if 'learned' in rule else []) %}
        {% do plan.columns.update({entry: column}) %}
    {% endif %}
    {{ return(plan.columns[entry]) }}
{% endmacro %}

{#- `tokens` is its column of tokens, if any, and `bins` are the positions, from 1, of its columns of bins. Its source
    gives it an `id`, so the same columns are another key for each table of `events` that is learned from. -#}
{% macro _plan_key(plan, names, events) %}
    {% set id = [names, events] | string %}
    {% if id not in plan.keys_by_id %}
        {% set columns, bins = [], [] %}
        {% for name in names %}
            {% do columns.append(dbt_encoders._plan_key_column(plan, name)) %}
            {% do bins.extend([loop.index] if 'number' in columns[-1] else []) %}
        {% endfor %}
        {% do dbt_encoders._register(plan.keys_by_id, id, {
            'columns': columns,
            'events': events,
            'tokens': (columns | selectattr('rule') | selectattr('rule.kind', 'eq', 'tokens') | list or [none])[0],
            'bins': bins,
            'label': dbt_encoders._label(columns | map(attribute='label') | join('__')),
            'signature': dbt_encoders._key_signature(columns, plan.partition_by),
        }) %}
    {% endif %}
    {{ return(plan.keys_by_id[id]) }}
{% endmacro %}

{#- A helper column of the rows. `kind` is its row in rows/inputs.sql, and `details` are what that kind needs.
    `asks` says that a row needs it to find its value, and not only to teach. -#}
{% macro _plan_input(plan, kind, columns, details={}, asks=false) %}
    {% set id = [kind, columns | map(attribute='label') | list, details] | string %}
    {% set inputs = (plan.events[columns[0].table] if columns[0].table else plan).inputs %}
    {% if id not in inputs %}
        {% set name = '_enc_' ~ kind
            ~ ('' if kind in ['period', 'part', 'weight', 'row_id'] else '_' ~ columns[0].label) %}
        {% set name = dbt_encoders._new_name(plan.names, name) %}
        {% do inputs.update({id: dict(details, kind=kind, columns=columns, name=name, asks=false)}) %}
    {% endif %}
    {% do inputs[id].update({'asks': true} if asks else {}) %}
    {{ return(inputs[id]) }}
{% endmacro %}

{% macro _plan_named_input(plan, kind, name, details={}, asks=false, table=none) %}
    {{ return(dbt_encoders._plan_input(plan, kind, dbt_encoders._plan_columns(plan, [name], table), details, asks)) }}
{% endmacro %}

{#- The input's columns that levels and partitions are made from. -#}
{% macro _key_columns(plan) %}
    {% set columns = {} %}
    {% for column in plan.partition_by + plan.outputs | map(attribute='key.columns') | sum(start=[]) %}
        {% do columns.setdefault(column.family, column.get('source', column)) %}
    {% endfor %}
    {{ return(columns.values() | list) }}
{% endmacro %}

{#- The columns, other than derived ones, that these outputs encode. -#}
{% macro _plain_columns_of(outputs) %}
    {{ return(outputs | map(attribute='key.columns') | sum(start=[]) | rejectattr('rule')
        | unique(case_sensitive=true, attribute='id') | list) }}
{% endmacro %}

{#- The columns whose levels the spec names. -#}
{% macro _named_columns(plan) %}
    {{ return(dbt_encoders._plain_columns_of(plan.outputs | selectattr('recipe.level') | list
        + plan.outputs | selectattr('recipe.listed') | list)) }}
{% endmacro %}

{% macro _sorted_columns(plan) %}
    {{ return(dbt_encoders._plain_columns_of(plan.outputs | selectattr('recipe.sort', 'eq', 'value'))) }}
{% endmacro %}

{#- The columns whose family of type is checked, or stored. -#}
{% macro _typed_columns(plan) %}
    {% set columns = dbt_encoders._key_columns(plan) if 'matches' in plan.verb
        else dbt_encoders._named_columns(plan) + dbt_encoders._sorted_columns(plan) %}
    {% set kinds = ['target', 'weight', 'summed', 'binned', 'clock', 'tokens', 'time', 'known']
        + (['class', 'counted'] if 'matches' in plan.verb else []) %}
    {% for input in plan.inputs.values() if input.kind in kinds %}
        {% do columns.append(input.columns[0].get('source', input.columns[0])) %}
    {% endfor %}
    {{ return((columns + plan.numeric + plan.matched + plan.matched_times) | unique(attribute='family') | list) }}
{% endmacro %}
