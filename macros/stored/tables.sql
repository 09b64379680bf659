{#- What fitted and summary tables share. docs/stored.md describes both. -#}

{#- One branch of a stored table's union: the columns of `layout`, each from `values` or NULL, with its type fixed. -#}
{% macro _stored_columns(plan, layout, values) %}
    {% set version = dbt_encoders._format_version(plan) if 'stores' in plan.verb else 3 %}
    select
        {% for name, type in layout.items() %}
            {% set value = values.get(name, version if name == 'format_version' else 'null') | string | indent(8) %}
        {{ 'cast({} as {})'.format(value, type) if type else value }} as {{ name }},
        {% endfor %}
{% endmacro %}

{#- A stored table's columns. Its text may have taken a collation from its schema, or take the session's. -#}
{% macro _read_stored(plan, layout, relation) -%}
    select
        {% for name, type in layout.items() %}
            {% if type == plan.traits.text and name != 'row_kind' %}
        {{ dbt_encoders._exact('cast({} as {})'.format(name, type)) }} as {{ name }},
            {% else %}
        {{ name }},
            {% endif %}
        {% endfor %}
    from {{ relation }}
{%- endmacro %}

{#- A summary is written in the oldest format that can hold it, so one of format 1 can go on growing. -#}
{% macro _format_version(plan) %}
    {{ return(2 if plan.columns.values() | selectattr('rule') | list else plan.outputs | map(attribute='recipe.format') | max) }}
{% endmacro %}

{% macro _unknown_format() %}
    {{ return({
        'sql': 'max(case when format_version in (1, 2, 3) then 0 else 1 end)',
        'text': 'has an unknown format version. Upgrade the package',
    }) }}
{% endmacro %}

{% macro _stored_name(plan, output) %}
    {{ return(dbt_encoders._literal(output.name | lower, plan.traits)) }}
{% endmacro %}

{#- [name, signature] in SQL for each output. `signature_of` is a macro of (spec, recipe). -#}
{% macro _signatures(plan, signature_of) %}
    {% set recipes, rows = {}, [] %}
    {% for output in plan.outputs %}
        {% if output.recipe.id not in recipes %}
            {% do recipes.update({output.recipe.id: signature_of(plan.spec, output.recipe)}) %}
        {% endif %}
        {% set signature = [output.key.signature, recipes[output.recipe.id]] | select | join(' ') %}
        {% do rows.append([dbt_encoders._stored_name(plan, output), dbt_encoders._literal(signature, plan.traits)]) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{#- A row for each output, with its signature, and one for each of `columns` that held a value, with its family of type
    and its spelling. -#}
{% macro _headers(plan, signature_of, columns) %}
    {% set rows, spellings, spelled = [], ['null'], dbt_encoders._spelled_columns(plan) %}
    {% for name, signature in dbt_encoders._signatures(plan, signature_of) %}
        {% do rows.append(["'output'", name, signature, 0]) %}
    {% endfor %}
    {% for column in columns %}
        {% do rows.append(["'column'", dbt_encoders._literal(column.id, plan.traits), "''", loop.index]) %}
        {% do spellings.append(dbt_encoders._single_spelling(column) if column in spelled else 'null') %}
    {% endfor %}
-- The outputs with their signatures, and the columns whose types are stored.
_enc_header_names as (
    {{ dbt_encoders._constants(['_enc_kind', '_enc_name', '_enc_signature', '_enc_position'], rows, plan.traits) }}
),
-- The rows that describe the table.
_enc_headers as (
    select
        {{ '_enc_period, ' if '_enc_period' in plan.scope }}_enc_kind, _enc_name, _enc_count,
        {{ dbt_encoders._pick('_enc_position', ['_enc_signature'] + columns | map(attribute='family') | list, 0) | indent(8) }} as _enc_signature,
        {{ dbt_encoders._pick('_enc_position', spellings, 0) | indent(8) }} as _enc_spelling,
    from _enc_facts
    cross join _enc_header_names
    where _enc_count > 0
),
{% endmacro %}

{% macro _header_values(plan, section_count) %}
    {{ return({
        'period': '_enc_period', 'row_kind': '_enc_kind', 'encoding': '_enc_name', 'signature': '_enc_signature',
        'section_count': section_count, 'train_rows': '_enc_count', 'level_key': '_enc_spelling',
        'format_version': 'case when _enc_spelling is null then {} else 2 end'.format(dbt_encoders._format_version(plan)),
    }) }}
{% endmacro %}
