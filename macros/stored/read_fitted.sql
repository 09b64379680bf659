{#- `is_stored` is off for a fit made in the same query. -#}
{% macro _fitted_source(plan, fitted, is_stored=true, name='_enc_fitted') %}
    {% set traits, layout, optional = plan.traits, dbt_encoders._fitted_layout(plan.traits), [] %}
    {% set read = dict(layout) %}
    {% for added, type in dict(dbt_encoders._added_by_format_3(traits), as_of='date', fit_id='bigint').items() %}
        {% do optional.append({'name': added, 'type': type, 'alias': '_enc_' ~ added}) %}
        {% do read.update({'_enc_{0} as {0}'.format(added): type}) %}
    {% endfor %}
    {% if is_stored %}
-- The fitted table as it is stored.
{{ name }}_stored as {{ traits.inline_hint }}(
    select * from {{ fitted }}
),
    {% endif %}
    {% set widened = dbt_encoders._optional_columns(name ~ '_stored', layout | list, optional) | indent(4) %}
-- The fitted table.{{ ' Formats 1 and 2 lack some columns. There the name finds a NULL.' if is_stored }}
{{ name }} as {{ traits.inline_hint }}(
    {{ dbt_encoders._read_stored(plan, read, '(\n        {}\n    ) as widened'.format(widened)) if is_stored
        else dbt_encoders._read_stored(plan, dbt_encoders._written_layout(traits), fitted) }}
),
    {% if 'verb' in plan and dbt_encoders._reads_precision(plan) %}
-- The precision in which each column was cut into bins.
_enc_precision as (
    select
        {% for input in dbt_encoders._reads_precision(plan) %}
        max(case when encoding = {{ dbt_encoders._literal(input.columns[0].id, traits) }} then signature end)
            as {{ input.name }}_fitted,
        {% endfor %}
    from {{ name }}
    where row_kind = 'precision'
),
    {% endif %}
{% endmacro %}

{#- For a verb that reads no rows but the fitted table's. An empty one has no problems. -#}
{% macro _checks_of_fitted_alone(plan, checks=[], joined=[]) %}
{{ dbt_encoders._checks(dict(plan, facts='(select count(*) as _enc_count from _enc_fitted) as facts'),
    [dbt_encoders._stored_check()] + checks, ['_enc_stored_checks'] + joined) }}
{% endmacro %}

{% macro _fitted_integrity(plan) %}
    {% set key = 'coalesce(partition_key, {0}) || coalesce(level_key, {0})'.format("''") if plan.partition_by
        else 'level_key' %}
{{ dbt_encoders._stored_checks(plan, {
    'name': '_enc_fitted', 'kind': 'fitted', 'remedy': 'Fit again', 'doubled': 'it mixes two fits', 'periods': [],
        'sections': [],
    'uncounted': 'train_rows is null',
    'facts': dict(
        dbt_encoders._identity_facts(), _enc_first_key='min({})'.format(key), _enc_last_key='max({})'.format(key)),
}, dbt_encoders._fitted_signature) }}
{% endmacro %}

{#- The checks of the fitted table itself, and _enc_fitted_columns: a row for each of `_key_columns`, in that order. A
    column that was always NULL has no family. So a missing one counts as lost only where a stored key shows a
    value. -#}
{% macro _fitted_checks(plan) %}
{{ dbt_encoders._fitted_integrity(plan) }}
    {% set traits, places, rows = plan.traits, {}, [] %}
    {% for output in plan.outputs %}
        {% for column in plan.partition_by + output.key.columns %}
            {% if column.family not in places or output.key.columns | length == 1 %}
                {% do places.update({column.family: [dbt_encoders._stored_name(plan, output), loop.index]}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for column in dbt_encoders._key_columns(plan) %}
        {% set names = [dbt_encoders._literal(column.name, traits), dbt_encoders._literal(column.id, traits)] %}
        {% do rows.append([loop.index] + names + places[column.family]) %}
    {% endfor %}
    {% set family = "max(case when _enc_is_header = 1 and row_kind = 'column' then _enc_signature end)" %}
    {% set first = dbt_encoders._piece('_enc_first_key', '_enc_piece') %}
-- Checks: the columns of the keys, each with an output that has it, and its place in that output's key.
_enc_key_columns as (
    {{ dbt_encoders._constants(['_enc_position', '_enc_column', '_enc_id', '_enc_output', '_enc_piece'],
        rows, traits) }}
),
-- Checks: the family of type and the spelling that each column had in training, and whether it held a value.
_enc_fitted_columns as (
    select
        _enc_position as _enc_column_number,
        _enc_column,
        {#- On DuckDB, format 1 gave an array of decimals or timestamps the family of its elements. #}
        case
            when {{ family }} in ('number', 'timestamp')
                and count(case when _enc_is_header = 0 and {{ first }} like '[%' then 1 end) > 0
                then 'array'
            else {{ family }}
        end as _enc_fitted_family,
        max(case when _enc_is_header = 1 and row_kind = 'column'
            then nullif(_enc_last_key, '') end) as _enc_fitted_spelling,
        count(case when _enc_is_header = 0 and row_kind = 'level' and (
            {{ first }} <> '~n'
            or {{ dbt_encoders._piece('_enc_last_key', '_enc_piece') }} <> '~n'
        ) then 1 end) as _enc_values_seen,
    from _enc_key_columns
    cross join {{ dbt_encoders._numbers('_enc_is_header', [0, 1], traits) }} as sides
    left join _enc_sections
        on case when _enc_is_header = 1 then _enc_id else _enc_output end = _enc_sections.encoding
    group by 1, 2
),
{% endmacro %}

{#- _enc_column_facts: the facts of the rows once for each column of a key, with its type in training and now.
    So each check of a column stands once in the query, however many columns there are. -#}
{% macro _column_facts(plan) %}
    {% set keys, spellings = dbt_encoders._key_columns(plan), [] %}
    {% set spelled = dbt_encoders._spelled_columns(plan) | map(attribute='family') | list %}
    {% for column in keys %}
        {% do spellings.append(dbt_encoders._spelling_name(column) if column.family in spelled
            else 'cast(null as {})'.format(plan.traits.text)) %}
    {% endfor %}
    {% set families = keys | map(attribute='family') | list %}
-- Checks: each column's type in training, beside its type now.
_enc_column_facts as (
    select
        *,
        {{ dbt_encoders._pick('_enc_column_number', families) | indent(8) }} as _enc_current_family,
        {{ dbt_encoders._pick('_enc_column_number', spellings) | indent(8) }} as _enc_current_spelling,
    from {{ plan.facts }}
    cross join _enc_fitted_columns
),
{% endmacro %}

{% macro _lost_column_check(plan) %}
    {{ return(dbt_encoders._check(plan.traits, '_enc_fitted_family is null and _enc_values_seen > 0',
        'the fitted table has missing rows: it lacks the `column` row that gives the type of ',
        [], ['_enc_column', "'. Fit again'"])) }}
{% endmacro %}

{#- They read `_enc_column_facts`. -#}
{% macro _fitted_type_checks(plan) %}
    {% set families = "'the column ' || _enc_column || ' has another family of type than the fitted table was '\n"
        ~ "|| 'learned from, so its levels cannot match. Cast it, or fit again. Fitted on '\n"
        ~ "|| _enc_fitted_family || ', now ' || _enc_current_family" %}
    {% set spellings = "'the levels of ' || _enc_column || ' are spelled in two ways, so equal values may not '\n"
        ~ "|| 'match. Use the type and the settings of the fit, or fit again. Fitted on ['\n"
        ~ "|| _enc_fitted_spelling || '], now [' || _enc_current_spelling || ']'" %}
    {% set engines = "'the levels of ' || _enc_column || ' are floats, which each engine writes in its own way. '\n"
        ~ "|| 'Fit again here, or cast the column to a decimal. The table was fitted on ' || _enc_engine" %}
    {{ return([
        dbt_encoders._lost_column_check(plan),
        [dbt_encoders._families_differ('_enc_current_family', '_enc_fitted_family'), families],
    ] + ([
        ["_enc_fitted_spelling like 'array of %' and _enc_current_spelling like 'array of %'\n"
            ~ 'and _enc_fitted_spelling <> _enc_current_spelling',
            families | replace('_family', '_spelling')],
    ] if plan.inputs.values() | selectattr('kind', 'eq', 'tokens') | list else []) + [
        ['_enc_fitted_spelling <> _enc_current_spelling', spellings],
        ["_enc_engine <> {}\nand (_enc_fitted_spelling like '%float%' or _enc_fitted_spelling like '%double%')".format(
            dbt_encoders._engine_name(plan.traits)), engines],
    ]) }}
{% endmacro %}

{#- The 'level' rows of one lookup, or the 'unseen' rows of several, with a column for each slot. Grouped, so that no
    fitted table can double a row. A target's mean has the numbers behind it too, which only a person reads. -#}
{% macro _fitted_values(plan, name, lookups, kind) %}
    {% set lookup, is_stacked = lookups[0] if kind == 'level' else none, lookups[0].is_stacked %}
    {% set slots, rows, items = lookups | map(attribute='slots') | sum(start=[]), [], [] %}
    {% set behind = {'n': 'target_n', 's': 'target_n * target_mean', 'm': 'smoothing'} if lookup
        else {'prior': 'target_mean'} %}
    {% for number in slots %}
        {% set slot, names = plan.slots[number - 1], [] %}
        {% for index in slot.outputs %}
            {% do names.append(dbt_encoders._stored_name(plan, plan.outputs[index])) %}
            {% do rows.append([names[-1], plan.outputs[index].key.id, number]) %}
        {% endfor %}
        {% set is_own = [] if slots | length == 1 else ['_enc_slot = ' ~ number] if is_stacked
            else ['encoding in ({})'.format(dbt_encoders._listed(names, 35)[:-1])] %}
        {% set terms = dbt_encoders._terms_behind(slot.recipe) + ['value'] %}
        {% for term, sql in dict(behind, value='value').items() if term in terms %}
            {% do items.append('max({}) as _enc_{}{}'.format(dbt_encoders._only_when(is_own, sql), term, number)) %}
        {% endfor %}
    {% endfor %}
    {% set names = dbt_encoders._listed(rows | map('first') | list)[:-1] %}
-- {{ lookup.title ~ ': the fitted value of each level, and the numbers behind it' if lookup
    else 'What a level that is absent from training gets.' }}
{{ name }} as (
    select
        {{ 'partition_key as _enc_part,' if plan.scope }}
        {{ '_enc_key,' if is_stacked }}
        {% if lookup %}
        {{ dbt_encoders._unpack('level_key', 1) if lookup.unpacked else 'level_key' }} as _enc_level,
        {% endif %}
        {{ dbt_encoders._listed((['max(train_rows) > 0 as _enc_is_known'] if lookup else []) + items) }}
    from _enc_fitted
    {% if is_stacked %}
    inner join (
        {{ dbt_encoders._constants(['_enc_name', '_enc_key', '_enc_slot'], rows, plan.traits) | indent(4) }}
    ) as outputs
        on _enc_fitted.encoding = outputs._enc_name
    {% endif %}
    where {{ dbt_encoders._broad_filter("row_kind = '{}'".format(kind)
        ~ ('' if is_stacked else ' and encoding in ({})'.format(names))) }}
    {{ dbt_encoders._group_by(lookups[0].scope | length + (1 if lookup else 0)) }}
),
{% endmacro %}
