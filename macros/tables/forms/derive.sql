{% macro _form_derive(value, row) %}
    {% if value is not mapping %}
        {{ return('a mapping from new names to {from: a column, and one of tokens, bins, buckets}') }}
    {% endif %}
    {% set forms = {'tokens': dbt_encoders._form_tokens, 'bins': dbt_encoders._form_bins, 'buckets': dbt_encoders._form_buckets} %}
    {% for name, rule in value.items() %}
        {% set kinds = rule | reject('eq', 'from') | list if rule is mapping else [] %}
        {% if dbt_encoders._form_column(name, row) %}
            {{ return('new names as text on one line') }}
        {% elif kinds | length != 1 or kinds[0] not in forms or dbt_encoders._form_column(rule.get('from'), row) %}
            {{ return('for {}, {{from: a column, and one of tokens, bins, buckets}}'.format(name)) }}
        {% elif forms[kinds[0]](rule[kinds[0]]) %}
            {{ return('for the `{}` of {}, {}'.format(kinds[0], name, forms[kinds[0]](rule[kinds[0]]))) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_tokens(value) %}
    {% set has_delimiter = value is mapping and value | list == ['delimiter'] and value.delimiter is string and value.delimiter %}
    {{ return(none if has_delimiter or value in ['words', 'array'] else 'words, array, or {delimiter: text that is not empty}') }}
{% endmacro %}

{% macro _form_bins(value) %}
    {% set allowed = 'up to 200 edges, as numbers in rising order; or {quantiles: a whole number from 2 to 100}' %}
    {% if value is mapping %}
        {{ return(allowed if value | length != 1 or dbt_encoders._form_integer(value.get('quantiles'), {'min': 2, 'max': 100}) else none) }}
    {% elif not dbt_encoders._is_list(value) or value | length > 200 %}
        {{ return(allowed) }}
    {% endif %}
    {% for edge in value %}
        {% if not dbt_encoders._is_number(edge) or (not loop.first and edge <= value[loop.index0 - 1]) %}
            {{ return(allowed) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_buckets(value) %}
    {{ return(dbt_encoders._form_integer(value, {'min': 1, 'max': 4294967296})) }}
{% endmacro %}

{% macro _form_aggregates(value, row) %}
    {% set names, allowed = dbt_encoders._as_list(value), dbt_encoders._aggregates() | list %}
    {{ return(none if names and not names | reject('in', allowed) | list else 'a list of ' ~ allowed | join(', ')) }}
{% endmacro %}
