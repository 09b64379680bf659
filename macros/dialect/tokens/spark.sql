{#- Also Databricks's. `split` takes a pattern, so each sign of the delimiter gets a backslash. -#}
{% macro spark__encoders_tokens(column, kind, delimiter_sql) %}
    {% set text, delimiter = dbt_encoders._text_to_split(column, kind, delimiter_sql) %}
    {% set join -%}
    lateral view outer explode(array_distinct(filter(transform(
        split({{ text }}, regexp_replace({{ delimiter }}, '([^A-Za-z0-9])', chr(92) || chr(92) || '$1')),
        _enc_item -> {{ dbt_encoders._token_in('_enc_item', kind, "btrim({}, ' ')") }}
    ), _enc_item -> _enc_item is not null))) _enc_tokens as _enc_token
    {%- endset %}
    {{ return({'join': join, 'token': '_enc_tokens._enc_token'}) }}
{% endmacro %}

{#- JSON keeps texts apart, but respells numbers and times. Those hold no comma, so they are read from the array's own
    text, such as `[1.50, null]`. A decimal's is trimmed as in `spark__encoders_text`. -#}
{% macro spark__encoders_array_text(column) %}
    {% set type = 'typeof({})'.format(column) %}
    {% set element -%}
    case
        {% for float in ['float', 'double'] %}
            when {{ type }} = 'array<{{ float }}>'
                then {{ dbt_encoders._text('try_cast(_enc_item as {})'.format(float)) | indent(12) }}
        {% endfor %}
            when {{ type }} like 'array<decimal%'
                then regexp_replace(_enc_item, '[.]0*$|^0E-.*(?<=^(0).{0,9})|([.][0-9]*[1-9])0+$', '$1$2')
            else _enc_item
        end
    {%- endset %}
    {% set text -%}
    array_join(transform(
        case
            when {{ type }} rlike '^array<(float|double|decimal|date|timestamp)'
                then filter(split(btrim(cast({{ column }} as string), '[ ]'), ', ?'),
                    _enc_item -> _enc_item not in ('', 'null'))
            when {{ type }} like 'array<%'
                then from_json(to_json(named_struct('items', {{ column }})), 'items array<string>').items
        end,
        _enc_item -> {{ dbt_encoders._escape(element) }} || '|'
    ), '')
    {%- endset %}
    {{ dbt_encoders._exact(text) }}
{% endmacro %}

{% macro spark__encoders_replace_all(text, pattern, replacement) %}
    regexp_replace({{ text }}, {{ pattern }}, '{{ replacement }}')
{% endmacro %}

{% macro spark__encoders_element_family(column) %}
    {{ dbt_encoders._family_in_type('typeof({})'.format(column), dbt_encoders._array_text(column) ~ " <> ''") }}
{% endmacro %}
