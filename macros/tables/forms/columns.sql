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
    {% for key in dbt_encoders._as_list(value) or [none] if dbt_encoders._form_columns(key, row) %}
        {{ return('a list of column names, in which an inner list of different names is a cross') }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
