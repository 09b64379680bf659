{#- Problems with a single key or value. -#}

{% macro _shape_problems(given, tables) %}
    {% if given is undefined or given is not mapping %}
        {{ return(["the spec is {}. Allowed: a dict with `encoders`. If it comes from var(), "
            "check the var's name and that the project defines it".format(
            'missing' if given is undefined else dbt_encoders._shown(given))]) }}
    {% endif %}
    {% set keys = tables.options.items() | selectattr('1.in_spec', 'defined') | map('first') | list %}
    {% set problems = dbt_encoders._form_problems('the spec', given, keys, tables.options, tables.forms) %}
    {% if dbt_encoders._needs_no_entries(given) and given.get('encoders') in [none, [], ()] %}
        {{ return(problems) }}
    {% elif not dbt_encoders._is_list(given.get('encoders')) %}
        {{ return(problems + ['the spec: `encoders` is {}. Allowed: a list of {{method, columns, ...}}'.format(
            dbt_encoders._shown(given.get('encoders')))]) }}
    {% endif %}

    {% for entry in given.encoders %}
        {% if entry is not mapping %}
            {% do problems.append('encoders entry {}: is {}. Allowed: {{method, columns, ...}}'.format(loop.index,
                dbt_encoders._shown(entry))) %}
        {% elif entry.get('method') is not string or entry.method not in tables.methods %}
            {% do problems.append('encoders entry {}: `method` is {}. Allowed: one of {}'.format(
                loop.index, dbt_encoders._shown(entry.get('method')), tables.methods | join(', '))) %}
        {% else %}
            {% set place = dbt_encoders._entry_place(loop.index, entry) %}
            {% set method, rows = tables.methods[entry.method], dict(tables.options) %}
            {% for option, meant in method.get('means', {}).items() %}
                {% do rows.update({option: tables.options[meant]}) %}
            {% endfor %}
            {% do problems.extend(dbt_encoders._form_problems(place, entry, method.options, rows, tables.forms)) %}
            {% if 'columns' not in entry %}
                {% do problems.append('{}: `columns` is missing. Allowed: a list of column names'.format(place)) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{#- A spec may have only plain numbers. While dbt parses, their list may be empty. -#}
{% macro _needs_no_entries(given) %}
    {{ return(given.get('keep') or given.get('combine') or ('keep' in given and not execute)) }}
{% endmacro %}

{% macro _form_problems(place, given, allowed, rows, forms) %}
    {% set problems = [] %}
    {% for key, value in given.items() %}
        {% if key not in allowed %}
            {% do problems.append('{}: does not take {}. Allowed: {}{}'.format(
                place, dbt_encoders._shown(key), allowed | join(', '), dbt_encoders._yaml_hint(key, 'key'))) %}
        {% elif 'form' in rows[key] %}
            {% set row = rows[key] %}
            {% set expected = forms[row.form].allowed(value, row) %}
            {% if expected %}
                {% do problems.append('{}: `{}` is {}. Allowed: {}{}'.format(
                    place, key, dbt_encoders._shown(value), expected, dbt_encoders._yaml_hint(value, row.form))) %}
            {% endif %}
            {% for other in row.get('excludes', []) if other in given %}
                {% do problems.append('{}: `{}` and `{}` exclude each other. Keep one'.format(place, key, other)) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{% macro _yaml_hint(value, form) %}
    {% set text = [value] | string %}
    {% if form != 'boolean' and modules.re.search('[\\[ {](True|False|true|false)[\\],:}]', text) %}
        {{ return('. YAML reads on, off, yes and no as true or false: put such a word in quotes') }}
    {% elif modules.re.search("['\"][-+]?[0-9.]+[eE][-+]?[0-9]+['\"]", text) %}
        {{ return('. YAML reads a number like 1e-3 as text: write 0.001 or 1.0e-3') }}
    {% elif '{{' in text %}
        {{ return('. dbt does not render Jinja inside vars') }}
    {% elif form in ['column', 'columns', 'kept', 'keys', 'suffix']
        and modules.re.search('[\\[ ][0-9.]+[\\],]', text) %}
        {{ return('. YAML reads bare digits as a number: put the name in quotes') }}
    {% endif %}
    {{ return('') }}
{% endmacro %}

{% macro _check_arguments(macro_name, given) %}
    {% set rows = dict(dbt_encoders._options(), **dbt_encoders._arguments()) %}
    {% do dbt_encoders._refuse(dbt_encoders._form_problems(macro_name, given, given | list, rows,
        dbt_encoders._forms())) %}
{% endmacro %}

{% macro _check_relation(macro_name, argument, relation) %}
    {% if relation is undefined or relation is none or relation is number or relation == ''
        or (relation is mapping and 'encoders' in relation) or relation is boolean %}
        {% do dbt_encoders._refuse([
            '{}: `{}` is missing or is not a relation. Allowed: a ref(), a source() or the name of a CTE'.format(
                macro_name, argument)]) %}
    {% endif %}
    {% do dbt_encoders._refuse_one_batch(macro_name, argument, relation) %}
{% endmacro %}
