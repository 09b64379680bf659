{% macro bigquery__encoders_tokens(column, kind, delimiter_sql) %}
    {% set text, delimiter = dbt_encoders._text_to_split(column, kind, delimiter_sql, "chr(92) || 'x00'") %}
    {% set token = dbt_encoders._token_in('_enc_item', kind) %}
    {% set join -%}
    left join unnest(array(
        select distinct {{ token }}
        from unnest(split({{ text }}, {{ delimiter }})) as _enc_item
        where {{ token }} is not null
    )) as _enc_token
    {%- endset %}
    {{ return({'join': join, 'token': '_enc_token'}) }}
{% endmacro %}

{#- Every type has a JSON text. An element that JSON spells in its own way goes back to its type. -#}
{% macro bigquery__encoders_array_text(column) %}
    {% set value = 'json_value(_enc_item)' %}
    {% set element -%}
    case typeof({{ column }})
        {% for type in ['float64', 'datetime', 'timestamp'] %}
            when 'ARRAY<{{ type | upper }}>'
                then {{ dbt_encoders._text('safe_cast({} as {})'.format(value, type)) | indent(8) }}
        {% endfor %}
            when 'ARRAY<BYTES>' then {{ dbt_encoders._text('safe.from_base64({})'.format(value)) | indent(8) }}
            else coalesce({{ value }}, _enc_item)
        end
    {%- endset %}
    collate(array_to_string(array(
        select {{ dbt_encoders._escape(element) }} || '|'
        from unnest(json_query_array(to_json_string({{ column }}))) as _enc_item with offset as _enc_offset
        where _enc_item <> 'null'
        order by _enc_offset
    ), ''), '')
{% endmacro %}

{% macro bigquery__encoders_array_spelling(column) %}
    case
        when {{ column }} is null then null
        when typeof({{ column }}) = 'ARRAY<TIMESTAMP>'
            then 'array of zoned timestamps, time zone ' || {{ dbt_encoders._bigquery_zone() }}
        when typeof({{ column }}) = 'ARRAY<DATETIME>' then 'array of timestamps'
    end
{% endmacro %}

{% macro bigquery__encoders_replace_all(text, pattern, replacement) %}
    {{ dbt_encoders._replace_with_backslash(text, pattern, replacement) }}
{% endmacro %}

{% macro bigquery__encoders_element_family(column) %}
    {{ dbt_encoders._family_in_type('typeof({})'.format(column), dbt_encoders._array_text(column) ~ " <> ''") }}
{% endmacro %}
