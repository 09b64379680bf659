{% macro _fitted_source(plan, fitted) %}
-- The fitted table.
_enc_fitted as {{ plan.traits.inline_hint }}(
    {{ dbt_encoders._read_stored(plan, dbt_encoders._fitted_layout(plan.traits), fitted) }}
),
{% endmacro %}

{#- The facts of a verb that reads no rows but the fitted table's. -#}
{% macro _fitted_facts() %}
-- Checks: an empty table has no problems.
_enc_facts as (
    select count(*) as _enc_count from _enc_fitted
),
{% endmacro %}

{% macro _fitted_integrity(plan) %}
    {% set key = 'coalesce(partition_key, {0}) || coalesce(level_key, {0})'.format("''") if plan.partition_by else 'level_key' %}
{{ dbt_encoders._stored_checks(plan, {
    'name': '_enc_fitted', 'kind': 'fitted', 'remedy': 'Fit again', 'doubled': 'it mixes two fits', 'periods': [], 'sections': [],
    'uncounted': 'train_rows is null',
    'facts': {'_enc_first_key': 'min({})'.format(key), '_enc_last_key': 'max({})'.format(key)},
}, dbt_encoders._fitted_signature) }}
{% endmacro %}

{#- The checks of the fitted table itself, and _enc_fitted_columns: each key column's family of type in training.
    A column that was always NULL has none. So a missing one counts as lost only where a stored key shows a value. -#}
{% macro _fitted_checks(plan) %}
{{ dbt_encoders._fitted_integrity(plan) }}
    {% set places = {} %}
    {% for output in plan.outputs %}
        {% for column in plan.partition_by + output.key.columns %}
            {% do places.update({column.family: [output, loop.index]} if column.family not in places or output.key.columns | length == 1 else {}) %}
        {% endfor %}
    {% endfor %}
-- Checks: the family of type and the spelling that each column had in training, and whether it held a value.
_enc_fitted_columns as (
    select
        {% for column in dbt_encoders._key_columns(plan) %}
            {% set output, position = places[column.family] %}
            {% set is_its_row = "row_kind = 'column' and encoding = " ~ dbt_encoders._literal(column.id, plan.traits) %}
            {% set family = 'max(case when {} then _enc_signature end)'.format(is_its_row) %}
        {#- On DuckDB, format 1 gave an array of decimals or timestamps the family of its elements. #}
        case when {{ family }} in ('number', 'timestamp')
            and count(case when encoding = {{ dbt_encoders._stored_name(plan, output) }}
                and {{ dbt_encoders._piece('_enc_first_key', position) }} like '[%' then 1 end) > 0 then 'array'
            else {{ family }}
        end as {{ column.family }}_fitted,
        max(case when {{ is_its_row }}
            then nullif(_enc_last_key, '') end) as {{ dbt_encoders._spelling_name(column) }}_fitted,
        count(case when row_kind = 'level' and encoding = {{ dbt_encoders._stored_name(plan, output) }} and (
            {{ dbt_encoders._piece('_enc_first_key', position) }} <> '~n'
            or {{ dbt_encoders._piece('_enc_last_key', position) }} <> '~n'
        ) then 1 end) as {{ column.family }}_due,
        {% endfor %}
    from _enc_sections
),
{% endmacro %}

{% macro _lost_column_check(plan, column) %}
    {{ return(dbt_encoders._check(plan.traits, '{0}_fitted is null and {0}_due > 0'.format(column.family),
        'the fitted table has missing rows: it lacks the `column` row that gives the type of {}. Fit again', [column.name])) }}
{% endmacro %}

{% macro _fitted_type_checks(plan) %}
    {% set checks, keys = [], dbt_encoders._key_columns(plan) %}
    {% for column in keys %}
        {% set fitted = column.family ~ '_fitted' %}
        {% do checks.extend([
            dbt_encoders._lost_column_check(plan, column),
            dbt_encoders._check(plan.traits, dbt_encoders._families_differ(column.family, fitted),
                'the column {} has another family of type than the fitted table was learned from, so its levels cannot match. Cast it, or fit again. Fitted on ',
                [column.name], [fitted, "', now '", column.family]),
        ]) %}
    {% endfor %}
    {% for column in dbt_encoders._spelled_columns(plan) if column in keys %}
        {% set now = dbt_encoders._spelling_name(column) %}
        {% do checks.append(dbt_encoders._spelling_check(plan.traits, column, [['Fitted on', now ~ '_fitted'], ['now', now]],
            'Use the type and the settings of the fit, or fit again')) %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{#- The 'level' rows of one lookup, or the 'unseen' rows of several, with a column for each slot.
    Grouped, so that no fitted table can double a row. -#}
{% macro _fitted_values(plan, name, lookups, kind) %}
    {% set lookup = lookups[0] if kind == 'level' else none %}
    {% set by_slot, by_key, names = {}, {}, [] %}
    {% for number in lookups | map(attribute='slots') | sum(start=[]) %}
        {% for index in plan.slots[number - 1].outputs %}
            {% set stored_name = dbt_encoders._stored_name(plan, plan.outputs[index]) %}
            {% do by_slot.setdefault(number, []).append(stored_name) %}
            {% do by_key.setdefault(plan.outputs[index].key.id, []).append(stored_name) %}
            {% do names.append(stored_name) %}
        {% endfor %}
    {% endfor %}
-- {{ lookup.title ~ ': the fitted value of each level' if lookup else 'What a level that is absent from training gets.' }}
{{ name }} as (
    select
        {% if plan.scope %}
        partition_key as _enc_part,
        {% endif %}
        {% if lookups[0].is_stacked %}
        case
            {% for key_id, key_names in by_key.items() %}
            when encoding in ({{ dbt_encoders._listed(key_names, 30)[:-1] }}) then {{ key_id }}
            {% endfor %}
        end as _enc_key,
        {% endif %}
        {% if lookup %}
        {{ dbt_encoders._unpack('level_key', 1) if lookup.unpacked else 'level_key' }} as _enc_level,
        true as _enc_is_known,
        {% endif %}
        {% for number, slot_names in by_slot.items() %}
            {% if by_slot | length == 1 %}
        max(value) as _enc_slot{{ number }},
            {% else %}
        max(case when encoding in ({{ dbt_encoders._listed(slot_names, 35)[:-1] }}) then value end) as _enc_slot{{ number }},
            {% endif %}
        {% endfor %}
    from _enc_fitted
    where {{ dbt_encoders._broad_filter("row_kind = '{}' and encoding in (\n        {}\n    )".format(kind, dbt_encoders._listed(names)[:-1])) }}
    {{ dbt_encoders._group_by(lookups[0].scope | length + (1 if lookup else 0)) }}
),
{% endmacro %}
