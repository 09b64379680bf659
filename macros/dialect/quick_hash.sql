{#- A number below 2^52 that stands for `text`, which is never NULL. An engine may hash in a way of its own, and may
    take the `values` that the text is made from instead. So no encoding may depend on it. -#}
{% macro _quick_hash(text, values) %}
    {{ return(adapter.dispatch('encoders_quick_hash', 'dbt_encoders')(text, values) | trim) }}
{% endmacro %}

{% macro default__encoders_quick_hash(text, values) %}
    ({{ dbt_encoders._hash(text) }} * 1048576
        + mod({{ dbt_encoders._hash(text, 9) }}, 1048576))
{% endmacro %}

{#- md5 would add a tenth to a fit for each use. -#}
{% macro duckdb__encoders_quick_hash(text, values) %}
    (hash({{ values | join(', ') }}) >> 12)::bigint
{% endmacro %}

{% macro postgres__encoders_quick_hash(text, values) %}
    (hashtextextended({{ text }}, 0) & 4503599627370495)
{% endmacro %}

{% macro redshift__encoders_quick_hash(text, values) %}
    {{ dbt_encoders.default__encoders_quick_hash(text, values) }}
{% endmacro %}
