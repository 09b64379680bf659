{#- What can be wrong with the input. Wrong types come first, since they cause the problems in the values. -#}
{% macro _input_checks(plan) %}
    {{ return(dbt_encoders._pair_checks(plan) + dbt_encoders._type_checks(plan) + dbt_encoders._time_checks(plan)
        + [['_enc_row_problem is not null', '_enc_row_problem']]
        + dbt_encoders._whole_checks(plan) + dbt_encoders._match_checks(plan) + dbt_encoders._kept_checks(plan)) }}
{% endmacro %}

{#- Each of `found`, [condition, text, names], as a check. -#}
{% macro _worded(found, traits) %}
    {% set checks = [] %}
    {% for condition, text, names in found %}
        {% do checks.append(dbt_encoders._check(traits, condition, text, names)) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{% macro _type_checks(plan) %}
    {% set numbers, times = "not in ('number', 'boolean')", "not in ('number', 'date', 'timestamp')" %}
    {% set wrong = {
        'weight': [numbers, 'the weight {} is not a number. Cast it'],
        'target': [numbers, 'the target {} is not a number or a boolean. Cast it, or set `positive` or `classes`'],
        'summed': [numbers,
            'the column {} is not a number or a boolean, so it has no sum, mean or other statistic. Cast it'],
        'binned': [numbers, 'the column {} is not a number, so it cannot be cut into bins. Cast it'],
        'clock': ["not in ('date', 'timestamp')",
            'the column {} is no date or timestamp, so it has no `part`. Cast it'],
        'time': [times, 'the time {} is text or boolean. Cast it to a date, a timestamp or a number'],
        'known': [times, 'the known_at {} is text or boolean. Cast it to a date, a timestamp or a number'],
    } %}
    {% set found = [] %}
    {% for kind, check in wrong.items() %}
        {% for input in plan.inputs.values() if input.kind == kind %}
            {% do found.append(['{} {}'.format(input.columns[0].family, check[0]), check[1],
                [input.columns[0].name]]) %}
        {% endfor %}
    {% endfor %}
    {% for column in plan.numeric %}
        {% do found.append([column.family ~ ' ' ~ numbers,
            'the column {} is no number or boolean. Cast it, or use the method `number`', [column.name]]) %}
    {% endfor %}
    {% for column in plan.inputs.values() | selectattr('has_hours') | map(attribute='columns') | map('first') %}
        {% do found.append([column.family ~ " = 'date'",
            'the column {} is a date, so it has no hour. Derive `part: hour` from a timestamp', [column.name]]) %}
    {% endfor %}
    {% for timing in dbt_encoders._own_timings(plan) if timing.known_at %}
        {% set time, known = timing.time.columns[0], timing.known_at.columns[0] %}
        {% do found.append(["({} = 'number') <> ({} = 'number')".format(time.family, known.family),
            'the time {} and known_at {} must both be numbers, or both dates or timestamps',
                [time.name, known.name]]) %}
    {% endfor %}
    {% for column in plan.inputs.values() | selectattr('kind', 'eq', 'tokens') | map(attribute='columns')
        | map('first') %}
        {% do found.append([column.family ~ " <> 'array'",
            'the column {} is not an array, so `tokens: array` cannot split it. Use `words` or a `delimiter`',
                [column.source.name]]
            if column.rule.split == 'array' else [column.family ~ " = 'array'",
            'the column {} is an array. Split it with `tokens: array`', [column.source.name]]) %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits) + dbt_encoders._level_checks(plan)) }}
{% endmacro %}

{% macro _level_checks(plan) %}
    {% set found = [] %}
    {% for column in dbt_encoders._sorted_columns(plan) %}
        {% do found.append([column.family ~ " not in ('number', 'date', 'timestamp')",
            'the column {} is no number, date or timestamp, so it has no `order: value`. Cast it, '
            'or remove that option', [column.name]]) %}
    {% endfor %}
    {% for column in dbt_encoders._named_columns(plan) %}
        {% do found.append([column.family ~ " = 'array'",
            'the column {} is an array, so no row equals one of `levels`. To match its elements, '
            'derive a column from it with `tokens: array`', [column.name]]) %}
    {% endfor %}
    {% for output in plan.outputs if output.recipe.never_in %}
        {% for column in dbt_encoders._plain_columns_of([output]) %}
            {% set check = ["{} in ('{}')".format(column.family, output.recipe.never_in | join("', '")),
                '`levels` lists a text that {} cannot hold, as a number or a boolean. Read it as text',
                [column.name]] %}
            {% do found.append(check) if check not in found %}
        {% endfor %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits)) }}
{% endmacro %}

{% macro _time_checks(plan) %}
    {% set found = [] %}
    {% for input in plan.inputs.values() if input.kind == 'time' %}
        {% set time = input.columns[0] %}
        {% if 'has_units' in input %}
            {% do found.append([time.family ~ " = 'number'",
                'the time {} is a number, so `delay`, `window` and other durations must be plain numbers '
                '(code: time_is_number)', [time.name]]) %}
        {% endif %}
        {% if 'has_numbers' in input %}
            {% do found.append([time.family ~ " <> 'number'",
                'the time {} is a date or timestamp, so `delay`, `window` and other durations need a unit, '
                'such as days', [time.name]]) %}
        {% endif %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits) + dbt_encoders._as_of_checks(plan)) }}
{% endmacro %}

{% macro _whole_checks(plan) %}
    {% set found = [] %}
    {% for input in plan.inputs.values() %}
        {% set names = input.columns | map(attribute='name') | join(', ') %}
        {% if input.kind == 'fold' %}
            {% do found.append([input.name ~ '_is_single',
                'the {} {} puts every row in a single fold, so no row has others to learn from',
                    [input.option, names]]) %}
        {% elif input.kind in ['time', 'known'] %}
            {% do found.append(["{} = 'number' and {}_largest >= {}".format(input.columns[0].family, input.name,
                2 ** 53 - input.get('delay', 0) | int),
                'the time {} reaches 2^53, where floats merge neighbours. Use a coarser unit, or a timestamp',
                    [names]]) %}
        {% elif input.kind == 'target' and input.get('is_taken_out') %}
            {% do found.append([input.name ~ '_dwarfs', dbt_encoders._dwarfs_message(), [names]]) %}
        {% endif %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits)) }}
{% endmacro %}

{#- Past 1e19 the big part of a sum no longer adds exactly, so taking such a row out would lose the small ones. -#}
{% macro _dwarfs(largest, smallest) -%}
    ({{ largest }} > 1e19
    and {{ smallest }} < {{ largest }} / 1e6)
{%- endmacro %}

{% macro _dwarfs_message() -%}
    {{ return('the target {} holds values beyond 1e19 beside far smaller ones, which leave_one_out would lose. '
        'Use out_of_fold, or divide the target so that it stays below 1e19') }}
{%- endmacro %}

{#- One period of a summary may lack a class. -#}
{% macro _match_checks(plan) %}
    {% set found = [] %}
    {% for input in plan.inputs.values() if input.kind == 'class' and '_enc_period' not in plan.scope %}
        {% do found.append([input.name ~ '_matches = 0',
            'the positive value or class "{}" matches no row of the target {}. Check its spelling and letter case{}', [
            input.positive, input.columns[0].name,
                '. YAML reads yes and no as true and false, unless they are in quotes'
                    if input.positive in ['true', 'false'] else '']]) %}
    {% endfor %}
    {{ return(dbt_encoders._worded(found, plan.traits)) }}
{% endmacro %}

{#- The timings whose times are those of this plan's own table. -#}
{% macro _own_timings(plan) %}
    {{ return(plan.timings.values() | selectattr('table', 'eq', plan.get('name')) | list) }}
{% endmacro %}
