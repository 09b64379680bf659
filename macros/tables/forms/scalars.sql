{% macro _form_choice(value, row) %}
    {{ return(none if value is string and value in row.choices else 'one of ' ~ row.choices | join(', ')) }}
{% endmacro %}

{% macro _form_decimal(value, row) %}
    {{ return(none if value in ['.', ','] else "'.' or ',', in quotes") }}
{% endmacro %}

{% macro _form_boolean(value, row) %}
    {{ return(none if value is boolean else 'true or false') }}
{% endmacro %}

{% macro _form_number(value, row, noun='a number') %}
    {% if dbt_encoders._is_number(value) and row.get('min', value) <= value and value <= row.get('max', value) %}
        {{ return(none) }}
    {% endif %}
    {{ return(noun ~ (' from {} to {}'.format(row['min'], row['max']) if 'max' in row
        else ' of {} or more'.format(row['min']) if 'min' in row else '')) }}
{% endmacro %}

{% macro _form_number_or_null(value, row) %}
    {% set allowed = none if value is none else dbt_encoders._form_number(value, row) %}
    {{ return(allowed and allowed ~ ', or null') }}
{% endmacro %}

{#- In a recipe none means "not set", so a chosen NULL is the text 'null'. -#}
{% macro _read_number_or_null(option, value) %}
    {{ return({option: 'null' if value is none else value}) }}
{% endmacro %}

{% macro _form_integer(value, row) %}
    {{ return(dbt_encoders._form_number(value if value is integer else '', row, 'a whole number')) }}
{% endmacro %}

{% macro _named_ranks(count, row) %}
    {{ return(zip(range(count) | map('string') | list, range(count)) | list) }}
{% endmacro %}

{% macro _form_fractions(value, row) %}
    {% set allowed = "part names with fractions above 0 that sum to 1, like {'train': 0.8, 'valid': 0.2}" %}
    {% set parts = value if value is mapping else {} %}
    {% for name, fraction in parts.items()
        if name is not string or not dbt_encoders._is_number(fraction) or fraction <= 0 %}
        {{ return(allowed) }}
    {% endfor %}
    {{ return(allowed if (parts.values() | sum - 1) | abs > 1e-9 else none) }}
{% endmacro %}
