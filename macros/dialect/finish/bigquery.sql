{#- BigQuery takes 256K characters in a view and 1,024K in a query, comments and spaces included.
    A long query is shortened, early enough to leave room for the rest of its model. -#}
{% macro bigquery__encoders_finish(sql) %}
    {% set quoted = ['#[^\\n]*'] %}
    {% for mark in ["'", '"', '`'] %}
        {% do quoted.append(mark ~ '(?:[^' ~ mark ~ '\\\\]|\\\\.)*' ~ mark) %}
    {% endfor %}
    {% set sql = dbt_encoders._shortened(modules.re.sub('`(_enc_helper[0-9]+)`', '\\1', sql), quoted | join('|'))
        if sql | length > 200000 else sql %}
    {% set is_view = dbt_encoders._is_view() %}
    {% set limit = 1024 * (256 if is_view else 1024) %}
    {% if sql | length > limit %}
        {% do dbt_encoders._refuse(['the query has {} characters, and BigQuery takes {} in a {}. {}'.format(
            sql | length, limit, 'view' if is_view else 'query',
            'Make the model a table, or split the spec' if is_view else 'Split the spec over several models'
        )]) %}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}
