{#- A user's question, checked.

    starts   SQL for each listed cut-off, or for the first of the regular ones, which have `every`
    type     of `cut_off` and `known_at`: 'date', 'timestamp' or 'number'
    targets  each one's `name`, and its `value` as SQL over the outputs of `spec`
    spec     looks back from `known_at` over the horizon, which is what the targets cover

    `every`, `active` and `horizon` are in microseconds, or in the units of a numeric time. -#}
{% macro _read_question(given) %}
    {% do dbt_encoders._refuse(dbt_encoders._question_shape_problems(given)) %}
    {% set is_regular = given.cut_offs is mapping %}
    {% set starts = [given.cut_offs['first']] if is_regular else dbt_encoders._as_list(given.cut_offs) %}
    {% set durations = {'horizon': given.horizon} %}
    {% do durations.update({'every': given.cut_offs.every} if is_regular else {}) %}
    {% do durations.update({'active': given.active} if 'active' in given else {}) %}
    {% do dbt_encoders._refuse(dbt_encoders._question_problems(given, durations, starts)) %}

    {% set question = {
        'entity': dbt_encoders._as_list(given.entity), 'time': given.time, 'every': none, 'active': none, 'starts': [],
        'until': dbt_encoders._moment_sql(given.until) if 'until' in given else none,
    } %}
    {% for name, duration in durations.items() %}
        {% do question.update(dbt_encoders._read_duration(name, duration)) %}
    {% endfor %}
    {% set day, found = dbt_encoders._microseconds().days, namespace(are_dates=true) %}
    {% for start in starts %}
        {% do question.starts.append(dbt_encoders._moment_sql(start)) %}
        {% set found.are_dates = found.are_dates
            and modules.re.fullmatch("(date )?'[0-9-]+'|current_date([(][)])?", question.starts[-1] | lower) %}
    {% endfor %}
    {% set is_daily = found.are_dates and question.horizon % day == 0 and (question.every or 0) % day == 0 %}
    {{ return(dict(dict(question, **dbt_encoders._read_targets(given)),
        type='number' if not question.is_temporal else 'date' if is_daily else 'timestamp')) }}
{% endmacro %}

{#- As SQL, a bare 2025-01-31 would be 1993. -#}
{% macro _moment_sql(value) %}
    {% set iso = dbt_encoders._iso_time(value) %}
    {{ return("'{}'".format(iso) if iso else value | string | trim) }}
{% endmacro %}

{#- In the order of their names, since dbt 2 sorts the mappings in vars. -#}
{% macro _read_targets(given) %}
    {% set of_count, statistics, targets = dbt_encoders._target_kinds().of_count, [], [] %}
    {% for name in given.targets | sort %}
        {% set target = given.targets[name] %}
        {% set statistic = target if target is mapping else 'count' %}
        {% do statistics.extend([] if statistic in statistics else [statistic]) %}
        {% set alias = '_enc_target{}'.format(statistics.index(statistic) + 1) %}
        {% do targets.append({'name': name, 'value': alias if target is mapping else of_count[target].format(alias)}) %}
    {% endfor %}
    {% set entry = {'method': 'history', 'events': 'events', 'columns': [dbt_encoders._as_list(given.entity)],
        'statistics': statistics, 'windows': [given.horizon]} %}
    {% do entry.update({'where': given.where} if 'where' in given else {}) %}
    {% set spec = dbt_encoders._read_spec({'time': 'known_at', 'quote': given.get('quote', false),
        'events': {'events': {'time': given.time}}, 'encoders': [entry]}, is_named=false) %}
    {% for output in spec.outputs %}
        {% do output.update({'alias': '_enc_target{}'.format(loop.index)}) %}
    {% endfor %}
    {{ return({'targets': targets, 'spec': spec}) }}
{% endmacro %}

{% macro _question_shape_problems(given) %}
    {% if given is undefined or given is not mapping %}
        {{ return(["labels: the question is {}. Allowed: a dict with entity, time, cut_offs, horizon and targets. "
            "If it comes from var(), check the var's name".format(
            'missing' if given is undefined else dbt_encoders._shown(given))]) }}
    {% endif %}
    {% set keys = dbt_encoders._question_keys() %}
    {% set problems = dbt_encoders._form_problems('labels', given, keys | list, keys,
        dbt_encoders._question_forms()) %}
    {% for key, row in keys.items() if 'example' in row and key not in given %}
        {% do problems.append('labels: `' ~ key ~ '` is missing. Write a line like `'
            ~ key ~ ': ' ~ row.example ~ '`') %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{% macro _question_problems(given, durations, starts) %}
    {% set plain, limit = durations.values() | reject('mapping') | list, dbt_encoders._max_cut_offs() %}
    {% set names = dbt_encoders._as_list(given.entity) + ['cut_off', 'known_at'] + given.targets | list %}
    {% set problems = dbt_encoders._problems_found('labels', [
        [plain and plain | length < durations | length,
            'either all of ' ~ durations | join(', ') ~ ' have a unit, like {days: 28}, '
            ~ 'or none has, for a numeric time'],
        [plain | map('int') | list != plain, 'the durations of a numeric time must be whole numbers. Use a finer unit'],
        [starts | length > limit, '`cut_offs` lists {} times. Allowed: at most {}'.format(starts | length, limit)],
    ]) %}
    {% for name in names if (names | map('lower') | list).count(name | lower) > 1 %}
        {% do problems.append('labels: two columns would be named `{}`. Rename one'.format(name | lower)) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}
