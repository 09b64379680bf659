{% macro redshift__encoders_tokens(column, kind, delimiter_sql) %}
    {% do dbt_encoders._refuse([
        '`tokens` is not supported on Redshift, which has no lateral subquery to trim a row\'s tokens and remove '
        'their repeats. Make a model with one row for each token, and encode that'
    ]) %}
{% endmacro %}

{% macro redshift__encoders_array_text(column) %}
    {% do dbt_encoders.redshift__encoders_tokens(column, 'array', none) %}
{% endmacro %}

{% macro redshift__encoders_replace_all(text, pattern, replacement) %}
    regexp_replace({{ text }}, {{ pattern }}, '{{ replacement.replace('$', '\\\\') }}')
{% endmacro %}

{% macro redshift__encoders_lower(text) %}
    {{ dbt_encoders.default__encoders_lower(text) }}
{% endmacro %}

{% macro redshift__encoders_element_family(column) %}
    {{ dbt_encoders.default__encoders_element_family(column) }}
{% endmacro %}
