{#- An `unnest` in the select list needs no join. One in `from`, lateral or not, groups the texts and joins them back.
    The outer lambda only names the list. `list_distinct` also drops NULLs. -#}
{% macro duckdb__encoders_tokens(column, kind, delimiter_sql) %}
    {% set text, delimiter = [dbt_encoders._duckdb_words(column), "' '"] if kind == 'ascii_words'
        else dbt_encoders._text_to_split(column, kind, delimiter_sql) %}
    {% set token -%}
    unnest(list_transform([list_distinct(list_transform(
        string_split({{ text }}, {{ delimiter }}),
        lambda _enc_item: {{ dbt_encoders._token_in('_enc_item collate "C"', kind) }}
    ))], lambda _enc_items: if(len(_enc_items) > 0, _enc_items, [null]))[1])
    {%- endset %}
    {{ return({'join': '', 'token': dbt_encoders._exact(token)}) }}
{% endmacro %}

{#- The words of `_text_to_split`, sooner: `lower` serves a text that is all ASCII, and spaces are left as they are. -#}
{% macro _duckdb_words(text) -%}
    regexp_replace(
            if(strlen({{ text | indent(8) }}) = length({{ text | indent(8) }}),
                lower({{ text | indent(12) }}),
                translate({{ text | indent(12) }}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')),
            '[\x00-\x1f!-/:-`{-\x7f]', ' ', 'g')
{%- endmacro %}

{#- No one decimal type holds every other, so a decimal's text is trimmed as in `duckdb__encoders_text`. -#}
{% macro duckdb__encoders_array_text(column) %}
    {% set type %}regexp_replace(typeof({{ column }}), '\[[0-9]*\]$', ''){% endset %}
    array_to_string(list_transform(case
        when typeof({{ column }}) not like '%]' then null
    {% for float in ['float', 'double'] %}
        when {{ type }} = '{{ float | upper }}' then list_transform(try_cast({{ column }} as {{ float }}[]),
            lambda _enc_item: {{ dbt_encoders._text('_enc_item') | indent(8) }})
    {% endfor %}
        when {{ type }} like 'DECIMAL%)' then list_transform(try_cast({{ column }} as text[]),
            lambda _enc_item: regexp_replace(regexp_replace(_enc_item, '^(-?)[.]', '\10.'),
                '[.]0*$|([.][0-9]*[1-9])0+$', '\1'))
        else try_cast({{ column }} as text[])
    end, lambda _enc_item: {{ dbt_encoders._escape('_enc_item collate "C"') }} || '|'), '') collate "C"
{% endmacro %}

{% macro duckdb__encoders_replace_all(text, pattern, replacement) %}
    regexp_replace({{ text }}, {{ pattern }}, '{{ replacement.replace('$', '\\') }}', 'g')
{% endmacro %}

{% macro duckdb__encoders_is_ascii(text) %}
    strlen({{ text }}) = length({{ text }})
{% endmacro %}

{% macro duckdb__encoders_element_family(column) %}
    {{ dbt_encoders._family_in_type('typeof({})'.format(column), dbt_encoders._array_text(column) ~ " <> ''") }}
{% endmacro %}
