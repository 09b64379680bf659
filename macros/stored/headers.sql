{#- _enc_headers: the rows that describe a stored table. Each output has one with its signature, and so has a table of
    none. Each of `columns` that held a value has one with its family of type and its spelling. `notes` are further
    rows, each [row_kind, name, text in SQL or NULL for no row]. They stand outside the table's sums. -#}
{% macro _headers(plan, signature_of, columns, notes) %}
    {% set rows, texts, spellings = [], ['_enc_signature'], ['null'] %}
    {% for name, signature in dbt_encoders._signatures(plan, signature_of) or [["''", "'nothing is learned'"]] %}
        {% do rows.append(["'output'", name, signature, 0]) %}
    {% endfor %}
    {% set types = dbt_encoders._stored_types(plan) %}
    {% for column in columns %}
        {% do rows.append(["'column'", dbt_encoders._literal(column.id, plan.traits), "''", texts | length]) %}
        {% do texts.append(dbt_encoders._first_of(types.families[column.family])) %}
        {% do spellings.append(dbt_encoders._first_of(types.spellings.get(column.family, ['null']))) %}
    {% endfor %}
    {% for kind, name, text in notes %}
        {% do rows.append(["'{}'".format(kind), dbt_encoders._literal(name, plan.traits), "''", texts | length]) %}
        {% do texts.append(text) %}
    {% endfor %}
    {% set events = plan.events.values() | map(attribute='facts') | list %}
-- The outputs with their signatures, the columns whose types are stored, and notes on how the table was made.
_enc_header_names as (
    {{ dbt_encoders._constants(['_enc_kind', '_enc_name', '_enc_signature', '_enc_position'], rows, plan.traits) }}
),
-- The rows that describe the table.
_enc_headers as (
    select
        {{ '_enc_period, ' if '_enc_period' in plan.scope }}_enc_kind, _enc_name,
        {{ '_enc_time_min, _enc_time_max,' if plan.cut and 'stores' in plan.verb }}
        {{ dbt_encoders._named(dbt_encoders._rows_learned(plan), '_enc_count') }},
        {% for table in plan.events.values() %}
        {{ dbt_encoders._rows_learned(dict(plan, **table)) }} as {{ table.rows }}_count,
        {% endfor %}
        {{ dbt_encoders._pick('_enc_position', texts, 0) | indent(8) }} as _enc_signature,
        {{ dbt_encoders._pick('_enc_position', spellings, 0) | indent(8) }} as _enc_spelling,
    from _enc_facts
    {% for table in events + ['_enc_header_names'] %}
    cross join {{ table }}
    {% endfor %}
    {% set counted = ['_enc_facts'] + ([] if plan.outputs | rejectattr('recipe.time') | list else events) %}
    where {{ counted | join('._enc_count + ') }}._enc_count > 0
),
{% endmacro %}

{% macro _rows_learned(plan) %}
    {% set is_cut = plan.as_of is not none and (plan.cut or plan.origin.is_stored) %}
    {{ return(plan.facts ~ ('._enc_kept' if is_cut else '._enc_count')) }}
{% endmacro %}

{% macro _first_of(values) %}
    {{ return(values[0] if values | length == 1 else 'coalesce({})'.format(values | join(', '))) }}
{% endmacro %}

{#- {families, spellings}, each {a column's family: SQL that may tell it}. Where the rows have no value, the events
    do. -#}
{% macro _stored_types(plan) %}
    {% set families, spellings = {}, {} %}
    {% for column in plan.typed %}
        {% do families.update({column.family: [column.family]}) %}
    {% endfor %}
    {% for column in dbt_encoders._spelled_columns(plan) %}
        {% do spellings.update({column.family: [dbt_encoders._single_spelling(column)]}) %}
    {% endfor %}
    {% for table in plan.events.values() %}
        {% set spelled = dbt_encoders._spelled_columns(dbt_encoders._events_plan(plan, table)) %}
        {% for ours, theirs in table.pairs.values() %}
            {% do families[ours.family].append(theirs.family) %}
            {% do spellings.get(ours.family,
                []).extend([dbt_encoders._single_spelling(theirs)] if theirs in spelled else []) %}
        {% endfor %}
    {% endfor %}
    {{ return({'families': families, 'spellings': spellings}) }}
{% endmacro %}

{#- The engine, whose way of writing floats the levels have, the precision of each column that is cut into bins,
    and the unit of each that the method `number` reads. -#}
{% macro _shared_notes(plan) %}
    {% set notes = [['engine', '', dbt_encoders._engine_name(plan.traits)]] %}
    {% for input in plan.inputs.values() if input.kind in ['bits', 'unit'] %}
        {% do notes.append(['precision' if input.kind == 'bits' else 'unit', input.columns[0].id,
            'cast(_enc_facts.{} as {})'.format(input.name, plan.traits.text)]) %}
    {% endfor %}
    {{ return(notes) }}
{% endmacro %}

{% macro _engine_name(traits) %}
    {{ return(dbt_encoders._literal(traits.get('writes_like', adapter.type()), traits)) }}
{% endmacro %}

{% macro _header_values(plan, section_count) %}
    {% set is_note = "_enc_kind not in ('output', 'column')" %}
    {{ return({
        'period': '_enc_period', 'row_kind': '_enc_kind', 'encoding': '_enc_name', 'signature': '_enc_signature',
        'section_count': 'case when {} then -1 else {} end'.format(is_note, section_count),
        'train_rows': '_enc_count', 'level_key': '_enc_spelling',
        'format_version': 'case when {} then 3 when _enc_spelling is null then {} else 2 end'.format(
            is_note, dbt_encoders._format_version(plan)),
    }) }}
{% endmacro %}
