{#- What can be wrong in one row. Rows that do not carry the input's columns hold what the source checks found. -#}
{% macro _row_checks(plan) %}
    {% set checks = dbt_encoders._source_checks(plan) %}
    {{ return(([['_enc_source_problem is not null', '_enc_source_problem']] if checks and not plan.keeps_columns
        else checks) + dbt_encoders._value_checks(plan)) }}
{% endmacro %}

{#- Checks that read the input's own columns. -#}
{% macro _source_checks(plan) %}
    {% set found = [] %}
    {% for input in plan.inputs.values() if input.kind in ['fold', 'row_id', 'period'] %}
        {% for column in input.columns %}
            {% do found.append([column.sql ~ ' is null',
                'the {} {} is NULL in some row (code: null_value). Fill it, or filter those rows out',
                    [input.get('option', input.kind), column.name]]) %}
        {% endfor %}
    {% endfor %}
    {% set filters = plan.inputs.values() | selectattr('filters') | map(attribute='filters') | sum(start=[]) %}
    {% for column in filters | selectattr('bounds') | map(attribute='column') | unique(attribute='label') %}
        {% do found.append(["{} is not null and {} <> 'number'".format(column.sql, dbt_encoders._family(column.sql)),
            '`where` gives bounds for {}, which is not a number. Cast it, or list its levels', [column.name]]) %}
    {% endfor %}
    {% set filtered = filters | selectattr('is_boolean') | map(attribute='column') | list %}
    {% for column in dbt_encoders._plain_columns_of(plan.outputs | selectattr('recipe.names_boolean')) + filtered %}
        {% do found.append(["lower(cast({} as {})) in ('yes', 'no', 'on', 'off')".format(column.sql, plan.traits.text),
            '`{}` holds a boolean, but {} holds yes, no, on or off. YAML reads those words as true or false: '
            'put them in quotes',
            ['where' if column in filtered else 'levels', column.name]]) %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits) + dbt_encoders._ambiguity_checks(plan)) }}
{% endmacro %}

{#- Checks that read the helper columns. -#}
{% macro _value_checks(plan) %}
    {% set infinite = ' is infinite (or beyond 1e100) in some row. Make those values NULL, or cap them' %}
    {% set wrong = {
        'weight': ['not coalesce({} between 0 and 1e100, false)',
            'the weight {} is negative, NULL or not finite (over 1e100) in some row (code: bad_weight). '
            'Weights are numbers of 0 or more'],
        'target': ['abs({}) > 1e100', 'the target {}' ~ infinite],
        'summed': ['abs({}) > 1e100', 'the column {}' ~ infinite],
        'time': ['{} is null', 'the time {} is NULL in some row (code: null_value). Fill it, or filter those rows out'],
    } %}
    {% set found = [] %}
    {% for kind, check in wrong.items() %}
        {% for input in plan.inputs.values() if input.kind == kind %}
            {% do found.append([check[0].format(input.name), check[1], [input.columns[0].name]]) %}
            {% if 'is_binary' in input %}
                {% do found.append([input.name ~ ' not in (0, 1)',
                    'statistic woe needs a binary target, but {} is neither 0 nor 1 in some row. Set `positive`',
                        [input.columns[0].name]]) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for timing in dbt_encoders._own_timings(plan) if timing.known_at %}
        {% set time = dbt_encoders._start_of_day(plan, timing.time.name, timing.known_at.columns) %}
        {% do found.append(['{} < {}'.format(timing.known_at.name, time),
            'known_at {} is before the time {} in some row, so the row would see its own target',
                [timing.known_at.columns[0].name, timing.time.columns[0].name]]) %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits)) }}
{% endmacro %}
