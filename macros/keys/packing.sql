{#- A packed key is each column's level text, escaped and closed by `|`: ('a|b', NULL) is `a~pb|~n|`.
    It is exact, never NULL and never ends in a space, so every engine can group it and hash-join it with `=`.
    Stored tables and hashes hold it: it must never change. -#}

{% macro _pack(text) -%}
    coalesce({{ dbt_encoders._escape(text) }}, '~n') || '|'
{%- endmacro %}

{% macro _pack_columns(columns) %}
    {% set texts = dbt_encoders._each(dbt_encoders._text, columns) %}
    {{ return(dbt_encoders._each(dbt_encoders._pack, texts) | join('\n    || ')) }}
{% endmacro %}

{#- The same, for level texts that a spec names. -#}
{% macro _pack_constants(texts) %}
    {% set packed = [] %}
    {% for text in texts %}
        {% do packed.append('~n|' if text is none else text.replace('~', '~t').replace('|', '~p') ~ '|') %}
    {% endfor %}
    {{ return(packed | join) }}
{% endmacro %}

{#- The text of a packed key's column at a position from 1. -#}
{% macro _unpack(key, position) %}
    {{ return(dbt_encoders._unescape("nullif({}, '~n')".format(dbt_encoders._piece(key, position)))) }}
{% endmacro %}

{#- For people: `a|b, (null)`. Two keys may read alike. -#}
{% macro _readable(key) %}
    {% set text %}replace(replace(replace({{ key }} || '~e', '|~e', ''), '|', ', '), '~n', '(null)'){% endset %}
    {{ return(dbt_encoders._unescape(text)) }}
{% endmacro %}

{#- The level of the rows that `min_count` pools. No packed key equals it. -#}
{% macro _pool_level() -%}
    '~other'
{%- endmacro %}

{#- An `unpacked` level is one column's text as it is, NULL included. The key's last `parents` columns do not count. -#}
{% macro _has_null(level, unpacked, parents=0) -%}
    {{ level }} {{ 'is null' if unpacked else "like '%~n" ~ ('|' ~ '%|' * parents if parents else '%') ~ "'" }}
{%- endmacro %}

{#- A lookup's level, as SQL over a row of its source. A token is the one part that is not packed already. -#}
{% macro _level_sql(lookup) %}
    {% if lookup.is_stacked %}
        {{ return('_enc_row._enc_level') }}
    {% endif %}
    {% set parts = [] %}
    {% for column in lookup.level %}
        {% do parts.append(dbt_encoders._pack(column) if column == '_enc_token' and not lookup.unpacked else column) %}
    {% endfor %}
    {{ return(parts | join(' || ')) }}
{% endmacro %}
