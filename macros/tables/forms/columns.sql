{#- Whether the `form` objects to any of `values`. -#}
{% macro _any_wrong(form, values, row={}) %}
    {{ return(dbt_encoders._each(form, values, after=[row]) | select | list != []) }}
{% endmacro %}

{% macro _form_column(value, row) %}
    {{ return(none if value is string and modules.re.fullmatch('[^\\x00-\\x1f]+', value)
        else 'a column name, as text on one line') }}
{% endmacro %}

{% macro _form_suffix(value, row) %}
    {{ return('text on one line, not empty' if dbt_encoders._form_column(value, row) else none) }}
{% endmacro %}

{% macro _form_columns(value, row) %}
    {% set names = dbt_encoders._as_list(value) or [none] %}
    {% for name in names if dbt_encoders._form_column(name, row) or names.count(name) > 1 %}
        {{ return('a column name, or a list of different column names') }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_kept(value, row) %}
    {{ return(none if value in [[], ()] else dbt_encoders._form_columns(value, row)) }}
{% endmacro %}

{% macro _read_columns(option, value) %}
    {{ return({option: dbt_encoders._as_list(value)}) }}
{% endmacro %}

{% macro _form_keys(value, row) %}
    {% set is_wrong = dbt_encoders._any_wrong(dbt_encoders._form_columns, dbt_encoders._as_list(value) or [none]) %}
    {{ return('a list of column names, in which an inner list of different names is a cross' if is_wrong else none) }}
{% endmacro %}

{% macro _form_combine(value, row) %}
    {% set operations = dbt_encoders._operations() %}
    {% set shape = 'one of ' ~ operations | join(', ')
        ~ ', with two columns or outputs, as in {ratio: [area, rooms]}' %}
    {% if value is not mapping %}
        {{ return('a mapping from new names to ' ~ shape) }}
    {% endif %}
    {% for name, rule in value.items() %}
        {% set operation = rule | first if rule is mapping and rule | length == 1 else none %}
        {% set pair = rule[operation] if operation in operations else none %}
        {% if dbt_encoders._form_column(name, row) %}
            {{ return('new names as text on one line') }}
        {% elif not dbt_encoders._is_list(pair) or pair | length != 2 or dbt_encoders._form_column(pair[0], row)
            or dbt_encoders._form_column(pair[1], row) %}
            {{ return('for ' ~ name ~ ', ' ~ shape) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_kinds(value, row) %}
    {{ return(none if value is mapping and not value.values() | reject('in', row.choices) | list
        else 'a mapping that gives columns one of ' ~ row.choices | join(', ')) }}
{% endmacro %}
