{% macro trino__encoders_tokens(column, kind, delimiter_sql) %}
    {% set text, delimiter = dbt_encoders._text_to_split(column, kind, delimiter_sql) %}
    {% set join -%}
    left join unnest(array_distinct(filter(transform(
        split({{ text }}, {{ delimiter }}),
        _enc_item -> {{ dbt_encoders._token_in('_enc_item', kind, "trim(' ' from {})") }}
    ), _enc_item -> _enc_item is not null))) as _enc_tokens (_enc_token) on true
    {%- endset %}
    {{ return({'join': join, 'token': '_enc_tokens._enc_token'}) }}
{% endmacro %}

{#- JSON is the one type that both arrays and scalars cast to. A cast back would round a decimal to a float, so numbers
    are cut from the JSON's text. There a decimal below 1e-6 reads like 1.0E-7. -#}
{% macro trino__encoders_array_text(column) %}
    {% set type, json = dbt_encoders._trino_type(column), 'cast({} as json)'.format(column) %}
    {% set numbers %}regexp_extract_all(json_format({{ json }}), '-?[0-9][-+.0-9E]*|-?Infinity|NaN'){% endset %}
    array_join(transform(case
    {% for float in ['real', 'double'] %}
        when {{ type }} = 'array({{ float }})' then transform({{ numbers }},
            _enc_item -> {{ dbt_encoders._text('cast(_enc_item as {})'.format(float)) | indent(8) }})
    {% endfor %}
        when {{ type }} like 'array(decimal%' then transform({{ numbers }}, _enc_item -> regexp_replace(
            if(_enc_item like '%E%', cast(cast(_enc_item as decimal(38, 38)) as varchar), _enc_item),
                '[.]0*$|([.][0-9]*[1-9])0+$', '$1'))
        when {{ type }} like 'array%' then transform(cast({{ json }} as array(json)),
            _enc_item -> coalesce(json_extract_scalar(_enc_item, '$'), nullif(json_format(_enc_item), 'null')))
    end, _enc_item -> {{ dbt_encoders._escape('_enc_item') }} || '|'), '')
{% endmacro %}

{% macro trino__encoders_array_spelling(column) %}
    {% set type = dbt_encoders._trino_type(column) %}
    case when {{ column }} is not null and regexp_like({{ type }}, 'time|real|double') then {{ type }} end
{% endmacro %}

{% macro trino__encoders_replace_all(text, pattern, replacement) %}
    regexp_replace({{ text }}, {{ pattern }}, '{{ replacement }}')
{% endmacro %}

{% macro trino__encoders_is_ascii(text) %}
    length(to_utf8({{ text }})) = length({{ text }})
{% endmacro %}

{% macro trino__encoders_element_family(column) %}
    {{ dbt_encoders._family_in_type(dbt_encoders._trino_type(column), dbt_encoders._array_text(column) ~ " <> ''") }}
{% endmacro %}
