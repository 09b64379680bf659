{#- What fitted and summary tables share. docs/stored.md describes both. -#}

{#- One branch of a stored table's union: the columns of `layout`, each from `values` or NULL. The first branch fixes
    their types, so a constant needs no cast in the others. -#}
{% macro _stored_columns(plan, layout, values, is_first=false) %}
    {% set version, items = dbt_encoders._format_version(plan) if 'stores' in plan.verb else 3, [] %}
    {% for name, type in layout.items() %}
        {% set value = values.get(name, version if name == 'format_version' else 'null') | string | indent(8) %}
        {% set is_cast = type and (is_first or not modules.re.fullmatch("null|-?[0-9]+|'[^']*'", value)) %}
        {% do items.append('{} as {}'.format('cast({} as {})'.format(value, type) if is_cast else value, name)) %}
    {% endfor %}
    select
        {{ dbt_encoders._listed(items) }}
{% endmacro %}

{#- A stored table's columns. Its text may have taken a collation from its schema, or take the session's. -#}
{% macro _read_stored(plan, layout, relation) -%}
    {%- set items = [] -%}
    {%- for name, type in layout.items() -%}
        {%- do items.append('{} as {}'.format(dbt_encoders._exact('cast({} as {})'.format(name, type)), name)
            if type == plan.traits.text and name != 'row_kind' else name) -%}
    {%- endfor -%}
    select
        {{ dbt_encoders._listed(items) }}
    from {{ relation }}
{%- endmacro %}

{#- A summary is written in the oldest format that can hold it, so one of format 1 can go on growing. -#}
{% macro _format_version(plan) %}
    {{ return(2 if plan.columns.values() | selectattr('rule') | list
        else plan.outputs | map(attribute='recipe.format') | max) }}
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
