{#- Problems between values that are each well formed. -#}

{% macro _entry_problems(entry, spec) %}
    {% set settings, takes = entry.settings, entry.method.options %}
    {% set kinds = {} %}
    {% for option, value in settings.items() if spec.tables.options[option].get('form') in ['duration', 'windows'] %}
        {% for duration in dbt_encoders._as_list(value)
            if duration not in ['all', 0] and not (duration is mapping and 'rows' in duration) %}
            {% do kinds.setdefault(duration is mapping, '`{}` is {}'.format(option, duration)) %}
        {% endfor %}
    {% endfor %}
    {% set checks = [
        ['target' in takes and 'target' not in settings,
            '`target` is missing. Set it in the spec or in this entry'],
        ['time' in takes and 'time' not in settings,
            '`time` is missing. Set it in the spec or in this entry. Allowed: a date, timestamp or number column'],
        ['target' in takes and 'delay' in takes and 'delay' not in settings and 'known_at' not in settings,
            'needs `delay` or `known_at`, to say when a target becomes known. For churn in the next 28 days, write '
            ~ '`delay: {days: 28}`. For a target that is known at once, write `delay: 0`'],
        ['top' in takes and 'levels' not in settings and 'top' not in settings,
            'needs `levels: [...]` or `top: k`, since columns are named before any row is read'],
        ['figures' in entry.method.get('means', {}).values() and 'figures' not in settings,
            'needs `statistics`, such as [{mean: amount}]'],
        ['folds' in takes and not spec.row_id and 'group_by' not in settings and 'fold_column' not in settings,
            'folds need `row_id` in the spec, or `group_by` or `fold_column` in this entry (code: needs_row_id)'],
        [settings.get('noise') and not spec.row_id,
            '`noise` needs `row_id` in the spec: the column, or columns, that identify a row (code: needs_row_id)'],
        ['noise_type' in settings and 'noise' not in settings,
            '`noise_type` needs `noise`'],
        [kinds | length > 1,
            '{}. Allowed: all durations like {{days: 7}}, or all plain numbers'.format(kinds.values() | join(' and '))],
    ] %}
    {% set levels = settings.get('levels', settings.get('listed')) %}
    {% for key in dbt_encoders._as_list(settings.columns) if levels %}
        {% set width = dbt_encoders._as_list(key) | length %}
        {% for level in dbt_encoders._listed_values(levels)
            if (dbt_encoders._as_list(level) or [none]) | length != width or 'max_cross' in settings %}
            {% do checks.append([loop.first,
                'the level {} does not fit {}. Allowed: one value for each column of the key, '
                'and no `max_cross`'.format(dbt_encoders._shown(level), key)]) %}
        {% endfor %}
    {% endfor %}
    {{ return(dbt_encoders._problems_found(entry.place, checks)) }}
{% endmacro %}

{% macro _recipe_problems(entry, recipes, tables) %}
    {% set checks = [] %}
    {% for recipe in recipes %}
        {% set formula = recipe.formula %}
        {% set title = 'the statistic ' ~ formula.get('title', recipe.statistic) %}
        {% for option in formula.get('refuses', []) %}
            {% do checks.append([option in entry.settings,
                '{} takes no `{}`. Remove one of the two'.format(title, option)]) %}
        {% endfor %}
        {% set limits = [[title, formula]] %}
        {% for option in entry.settings %}
            {% do limits.append(['`{}`'.format(option), tables.options[option]]) %}
        {% endfor %}
        {% for name, row in limits if 'rules' in row and recipe.smoothing_rule %}
            {% do checks.append([recipe.smoothing_rule not in row.rules,
                '{} needs `smoothing` to be {}'.format(name,
                    row.rules | join(' or ') | replace('fixed', 'a number'))]) %}
        {% endfor %}
        {% do checks.extend([
            [recipe.smoothing_rule and 'estimated' in tables.smoothing_rules[recipe.smoothing_rule]
                and 'estimates' not in entry.method,
                '`smoothing` is {}, which is for target_mean and out_of_fold. Allowed here: a number, '
                'or {{inflection, steepness}}'.format(recipe.smoothing)],
            [recipe.smoothing == 'laplace', '`smoothing: laplace` is for `statistic: woe`'],
            [recipe.holdout not in formula.get('holdouts', [recipe.holdout]),
                '{} is for target_mean and out_of_fold'.format(title)],
            [recipe.half_life and recipe.smoothing == 0,
                '`half_life` needs `smoothing` to be a number above 0, '
                'so that a level whose rows have faded gets the prior'],
            ['type' in recipe.formula and recipe.unseen is number
                and (recipe.unseen % 1 != 0 or recipe.unseen | abs > 2 ** 53),
                '`unseen` is {}. Allowed: a whole number up to 2^53 or null, since this output is a bigint'.format(
                    recipe.unseen)],
        ]) %}
    {% endfor %}
    {{ return(dbt_encoders._problems_found(entry.place, checks)) }}
{% endmacro %}

{#- The messages of the checks, each [is wrong, message], that found a problem. -#}
{% macro _problems_found(place, checks) %}
    {% set problems = [] %}
    {% for is_wrong, message in checks if is_wrong %}
        {% do problems.append('{}: {}'.format(place, message)) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}

{#- Counted by formula, so that a `max_cross` of millions is refused before any cross is made. -#}
{% macro _size_problems(entries, spec, combined) %}
    {% set sizes, places = [combined], ['`combine`'] + entries | map(attribute='place') | list %}
    {% for entry in entries %}
        {% set settings, keys = entry.settings, dbt_encoders._as_list(entry.settings.columns) %}
        {% set per_token_key = dbt_encoders._as_list(settings.get('aggregate', 'mean')) | length %}
        {% set crossed = dbt_encoders._plain_columns(settings) if 'max_cross' in settings else [] %}
        {% set tokens = dbt_encoders._derived_among(spec, crossed, ['tokens']) | length %}
        {% set plain = crossed | length - tokens %}
        {% set pairs = plain * (plain - 1) // 2 %}
        {% set counts = [pairs + tokens * plain * per_token_key,
            pairs * (plain - 2) // 3 + tokens * pairs * per_token_key if settings.get('max_cross') == 3 else 0] %}
        {% for key in keys %}
            {% do counts.append(per_token_key
                if dbt_encoders._derived_among(spec, dbt_encoders._as_list(key), ['tokens']) else 1) %}
        {% endfor %}
        {% do sizes.append(counts | sum * dbt_encoders._variant_count(entry, spec.tables)) %}
    {% endfor %}
    {% if sizes | sum <= 500 %}
        {{ return([]) }}
    {% endif %}
    {% set largest = sizes.index(sizes | max) %}
    {{ return(['the spec makes {} outputs, {} of them in {}. Allowed: at most 500. List fewer columns, '
        'or lower `max_cross`'.format(
        sizes | sum, sizes[largest], places[largest])]) }}
{% endmacro %}

{#- Two lists may not give every pair of their items, so the variants are then made, unless they are far too many. -#}
{% macro _variant_count(entry, tables) %}
    {% set count = namespace(value=1, lists=0) %}
    {% for option, value in entry.settings.items() if 'each' in tables.options[option] %}
        {% set count.value = count.value * (value if tables.options[option].form == 'ranks' else 1
            if value is string or value is number else value | length) %}
        {% set count.lists = count.lists + 1 %}
    {% endfor %}
    {{ return(dbt_encoders._variants(entry, tables) | length if count.lists > 1 and count.value <= 1500
        else count.value) }}
{% endmacro %}

{% macro _name_problems(spec) %}
    {% set limit = spec.traits.max_name_bytes %}
    {% set makers = {} %}
    {% set problems = [] %}
    {% for output in dbt_encoders._all_outputs(spec) %}
        {% if output.name | lower in makers %}
            {% do problems.append(
                '{}: the output `{}` is already made by {}. Names must differ in more than letter case: {}'.format(
                output.place, output.name, makers[output.name | lower],
                'choose another' if 'operands' in output
                    else 'drop one, or name its levels or classes in a mapping'
                    if makers[output.name | lower] == output.place else 'set another `suffix`, or drop one')) %}
        {% endif %}
        {% do makers.update({output.name | lower: output.place}) %}
        {% set bytes = dbt_encoders._bytes_in(output.name) if limit and '_enc_stand_in' not in output.name else 0 %}
        {% if limit and bytes > limit %}
            {% do problems.append(
                '{}: the output name `{}` is too long: {} bytes. Allowed on {}: {}. Set a shorter `suffix`, '
                'or rename the column'.format(
                output.place, output.name, bytes, adapter.type(), limit)) %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{#- A target that picks a row's level, partition, fold or time, or is summed as history, would reach its encoding.
    A column of earlier events may share its name. -#}
{% macro _leak_problems(spec, given) %}
    {% set targets = ([given] + given.encoders | list) | selectattr('target', 'defined') | map(attribute='target')
        | map('lower') | list %}
    {% set problems = [] %}
    {% for use in dbt_encoders._column_uses(spec) if use.role not in ['target', 'class', 'weight']
        and use.name | lower in targets and (not use.table or use.option == 'where') %}
        {% do problems.append(
            '{}: `{}` holds the target `{}`. A target used as a feature leaks: remove it there'.format(use.place,
                use.option, use.name)) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}
