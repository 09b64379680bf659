{% macro postgres__encoders_tokens(column, kind, delimiter_sql) %}
    {% set text, delimiter = dbt_encoders._text_to_split(column, kind, delimiter_sql, 'chr(1)', ", 'g'") %}
    {% set token = dbt_encoders._token_in('_enc_item', kind, "btrim({}, ' ')") %}
    {% set join -%}
    left join lateral (
        select distinct {{ token }} collate "C" as _enc_token
        from unnest(string_to_array({{ text }}, {{ delimiter }})) as _enc_items (_enc_item)
        where {{ token }} is not null
    ) as _enc_tokens on true
    {%- endset %}
    {{ return({'join': join, 'token': '_enc_tokens._enc_token'}) }}
{% endmacro %}

{#- Any array's text reads back as an array of texts. An element whose level text is another goes back to its type. -#}
{% macro postgres__encoders_array_text(column) %}
    {% set element -%}
    case
        {% for type in ['numeric', 'float4', 'float8', 'date'] %}
            when {{ dbt_encoders._postgres_type_in(column, '_' ~ type) }}
                then {{ dbt_encoders._text('cast(_enc_item as {})'.format(type)) | indent(12) }}
        {% endfor %}
        {% for type in ['bool', 'bpchar', 'inet'] %}
            when {{ dbt_encoders._postgres_type_in(column, '_' ~ type) }}
                then cast(cast(_enc_item as {{ type }}) as text)
        {% endfor %}
            else _enc_item
        end
    {%- endset %}
    array_to_string(array(
        select {{ dbt_encoders._escape(element) }} || '|'
        from unnest(cast(case
            when cast(pg_typeof(coalesce({{ column }}, null)) as text) like '%[]' then cast({{ column }} as text)
        end as text[]) collate "C") as _enc_items (_enc_item)
    ), '') collate "C"
{% endmacro %}

{% macro postgres__encoders_replace_all(text, pattern, replacement) %}
    {{ dbt_encoders._replace_with_backslash(text, pattern, replacement, ", 'g'") }}
{% endmacro %}

{#- Under the collation "C", `lower` knows only A to Z. -#}
{% macro postgres__encoders_lower(text) %}
    lower({{ text }} collate "und-x-icu") collate "C"
{% endmacro %}

{% macro postgres__encoders_element_family(column) %}
    {{ dbt_encoders._family_in_type('cast(pg_typeof(coalesce({}, null)) as text)'.format(column),
        dbt_encoders._array_text(column) ~ " <> ''") }}
{% endmacro %}
