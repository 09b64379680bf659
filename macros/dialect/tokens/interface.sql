{#- {join, token}: a clause and a select item that together give one row for each token of a row, with its level text.
    Repeats are removed, and a row with no token gives one row with NULL. The clause must be the last of its `from`.
    `kind` is 'array', for which `column` is an `_array_text`. Otherwise it is a text, cut into 'ascii_words', or
    at the delimiter: into 'pieces' as they are, or for 'delimiter' into trimmed ones. -#}
{% macro _tokens(column, kind, delimiter_sql=none) %}
    {{ return(adapter.dispatch('encoders_tokens', 'dbt_encoders')(column, kind, delimiter_sql)) }}
{% endmacro %}

{#- The level texts of an array's elements other than NULL, each escaped and closed by `|` as in a packed key.
    Empty or NULL where there are none. For a column that is no array it compiles too, and means nothing. -#}
{% macro _array_text(column) %}
    {{ return(adapter.dispatch('encoders_array_text', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- As `_spelling`, for the elements of an array. -#}
{% macro _array_spelling(column) %}
    {{ return(adapter.dispatch('encoders_array_spelling', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- Odd elements of an array have these levels. Postgres flattens every dimension, and prints a domain's value as it is.
    The others write arrays, maps and structs as JSON. Spark writes `binary` as Base64. Trino refuses a type that has
    no cast to JSON. -#}

{#- The family of type of an array's elements, as `_family` names it. NULL for NULL, or where the engine cannot
    tell. -#}
{% macro _element_family(column) %}
    {{ return(adapter.dispatch('encoders_element_family', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- Every match of `pattern`, in SQL, replaced. In the plain text `replacement`, $1 is the first group, and so on. -#}
{% macro _replace_all(text, pattern, replacement) %}
    {{ return(adapter.dispatch('encoders_replace_all', 'dbt_encoders')(text, pattern, replacement) | trim) }}
{% endmacro %}

{#- The letters of every script in lower case, whatever the collation. -#}
{% macro _lower(text) %}
    {{ return(adapter.dispatch('encoders_lower', 'dbt_encoders')(text) | trim) }}
{% endmacro %}

{% macro _is_ascii(text) %}
    {{ return(adapter.dispatch('encoders_is_ascii', 'dbt_encoders')(text) | trim) }}
{% endmacro %}

{% macro default__encoders_replace_all(text, pattern, replacement) %}
    {{ dbt_encoders._no_dialect('replace_all') }}
{% endmacro %}

{#- For the engines that call the first group \1, and whose literals may read a backslash in their own way. -#}
{% macro _replace_with_backslash(text, pattern, replacement, flags='') -%}
    regexp_replace({{ text }}, {{ pattern }},
        {{- " '" ~ replacement.replace('$', "' || chr(92) || '") ~ "'" }}{{ flags }})
{%- endmacro %}

{% macro default__encoders_lower(text) %}
    lower({{ text }})
{% endmacro %}

{% macro default__encoders_is_ascii(text) %}
    octet_length({{ text }}) = length({{ text }})
{% endmacro %}

{% macro default__encoders_array_spelling(column) %}
    {{ dbt_encoders._spelling(column) }}
{% endmacro %}

{% macro default__encoders_element_family(column) %}
    cast(null as {{ dbt_encoders._traits().text }})
{% endmacro %}

{#- From the name of an array's type. An array with no element may have been given any type. -#}
{% macro _family_in_type(type, has_elements) %}
    {% set name = 'lower({})'.format(type) %}
    case
        when not coalesce({{ has_elements }}, false) then null
        {% for family, words in [
            ['text', ['char', 'text', 'string', 'enum', 'interval']], ['timestamp', ['timestamp', 'datetime']],
            ['date', ['date']], ['boolean', ['bool']],
                ['number', ['int', 'float', 'double', 'real', 'numeric', 'decimal']],
        ] %}
        when {% for word in words %}{{ ' or ' if not loop.first }}{{ name }} like '%{{ word }}%'{% endfor %}
            then '{{ family }}'
        {% endfor %}
    end
{% endmacro %}

{% macro _no_tokens(name) %}
    {% do dbt_encoders._refuse([
        '`tokens` needs the macro `{}__encoders_{}`. Define it in your project, '
        'as the package\'s docs/engines.md describes'.format(adapter.type(), name)
    ]) %}
{% endmacro %}

{% macro default__encoders_tokens(column, kind, delimiter_sql) %}{{ dbt_encoders._no_tokens('tokens') }}{% endmacro %}

{% macro default__encoders_array_text(column) %}{{ dbt_encoders._no_tokens('array_text') }}{% endmacro %}

{#- The [text, delimiter] to split. For words, A to Z are lowered, which `lower` would not do alone, and every other
    ASCII character but the digits becomes a space. `first` is the lowest character that the engine's text can hold.
    An array's elements each end in `~e`, which tells an empty one from the empty piece after the last. -#}
{% macro _text_to_split(column, kind, delimiter_sql, first='chr(0)', flags='') %}
    {% set words -%}
    regexp_replace(
            translate({{ column | indent(8) }},
                'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'),
            '[' || {{ first }} || '-/:-`{-' || chr(127) || ']', ' '{{ flags }})
    {%- endset %}
    {{ return({
        'ascii_words': [words, "' '"],
        'delimiter': [column | indent(4), delimiter_sql],
        'pieces': [column | indent(4), delimiter_sql],
        'array': ["replace({}, '|', '~e|')".format(column | indent(4)), "'|'"],
    }[kind]) }}
{% endmacro %}

{#- The token in a piece of that text, or NULL. `trim` is the engine's way to take spaces alone from both ends. -#}
{% macro _token_in(piece, kind, trim="trim({}, ' ')") %}
    {{ return({
        'ascii_words': "nullif({}, '')".format(piece),
        'pieces': "nullif({}, '')".format(piece),
        'delimiter': "nullif({}, '')".format(trim.format(piece)),
        'array': dbt_encoders._unescape("replace(nullif({}, ''), '~e', '')".format(piece)),
    }[kind]) }}
{% endmacro %}
