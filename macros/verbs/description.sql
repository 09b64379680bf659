{#- What a program must know of a spec to load the input and run the verbs itself, as the Python package does.

    columns       each use of a column: its `name`, `role`, `option` and `table` of events. One that is only named at
                  the top of the spec is not `read`, and `transform` needs those that are `scored`
    outputs       each output's type, by its name
    numbers       the column that each output of the method `number` reads, by the output's name
    origins       the `method` and `columns` of each output that an entry makes
    keys          the columns whose levels are encoded
    holdouts      what outputs hide from a training row among the other training rows
    entries       each entry's number of `outputs`, and whether it `takes` the rows' target from the spec
    held_out      the macro `_held_out`, where fits without a fold can give training rows their values
    replays       only `fit_transform` itself can give them exactly
    needs_row_id  folds or noise are drawn from `row_id`
    summed_once   a macro that gives the three queries with shared sums, where they save time
    level_text    a macro that gives a column's text as a level

    With no spec, it gives the `options` that any spec may hold, and their `forms`. -#}
{% macro _description(given=none) %}
    {% if given is none %}
        {{ return({'options': dbt_encoders._options(), 'forms': dbt_encoders._forms()}) }}
    {% endif %}
    {% set spec = dbt_encoders._read_spec(given) %}
    {% set found = {'outputs': {}, 'origins': {}, 'numbers': {}, 'keys': [], 'holdouts': [], 'needs_row_id': false,
        'entries': []} %}
    {% for output in dbt_encoders._all_outputs(spec) %}
        {% do found.outputs.update({output.name: output.type}) %}
        {% do found.origins.update({output.name: {'method': output.recipe.method, 'columns': output.columns}}
            if 'recipe' in output else {}) %}
    {% endfor %}
    {% for output in spec.numbers %}
        {% do found.numbers.update({output.name: output.columns[0]}) %}
    {% endfor %}
    {% for output in spec.outputs %}
        {% set recipe = output.recipe %}
        {% do found['keys'].extend(output.columns[:output.columns | length - output.parents]) %}
        {% do found.holdouts.extend([] if recipe.table or recipe.holdout == 'nothing' else [recipe.holdout]) %}
        {% if 'noise' in recipe.settings and recipe.noise
            or recipe.holdout == 'fold' and not recipe.group_by and not recipe.fold_column %}
            {% do found.update({'needs_row_id': true}) %}
        {% endif %}
    {% endfor %}
    {% for entry in given.encoders %}
        {% set own = spec.outputs | selectattr('place', 'eq', dbt_encoders._entry_place(loop.index, entry)) | list %}
        {% set has_own = 'target' in entry or 'positive' in entry or 'classes' in entry or 'events' in entry %}
        {% do found.entries.append({'outputs': own | length or dbt_encoders._as_list(entry.columns) | length,
            'takes': own and own[0].recipe.target and not has_own}) %}
    {% endfor %}
    {% set recipes = spec.outputs | map(attribute='recipe') | list %}
    {% set is_folded = found.holdouts and 'future' not in found.holdouts %}
    {% set differs = recipes | selectattr('formula.trained', 'defined') | list and not is_folded %}
    {% do found.update({
        'held_out': dbt_encoders._held_out if is_folded else none,
        'replays': differs or recipes | selectattr('noise') | list or found.holdouts | reject('eq', 'fold') | list,
    }) %}
    {#- Folds would be hashed a second time, which costs what the shared sums save. -#}
    {% set shares = 'fold' not in found.holdouts and not dbt_encoders._sums_problems('sums', spec) %}
    {{ return(dict(found, columns=dbt_encoders._described_columns(spec), time=spec.time,
        summed_once=dbt_encoders._summed_once if shares else none, level_text=dbt_encoders._text)) }}
{% endmacro %}

{% macro _described_columns(spec) %}
    {% set scored = ['columns', 'derive', 'parent', 'partition_by', 'keep', 'combine']
        + (['time'] if spec.events or spec.max_age else []) %}
    {% set columns = [] %}
    {% for use in dbt_encoders._column_uses(spec) %}
        {% do columns.append(dict(use, read=true, scored=use.option in scored)) %}
    {% endfor %}
    {% for option in ['target', 'weight', 'time'] if spec[option] %}
        {% set is_read = option == 'time' and spec.max_age is not none %}
        {% do columns.append({'name': spec[option], 'role': option, 'option': option, 'table': none, 'read': is_read,
            'scored': option in scored}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
