{#- BigQuery rejects a cast between unrelated types while it analyses, even a safe one, so values pass through text. It
    repeats a CTE at each use, so keys are stacked. Names have no case, so quoting is free. `chr(0)` may be empty. -#}

{% macro bigquery__encoders_traits() %}
    {{ return({
        'writes_like': 'bigquery',
        'float': 'float64',
        'text': 'string',
        'name_quote': '`',
        'escaped_name_quote': '\\`',
        'always_quote': true,
        'max_name_bytes': 300,
        'escaped_apostrophe': "\\'",
        'text_holds_nul': false,
        'has_values': false,
        'has_structs': true,
        'star_except': 'except',
        'stack_above': 1,
    }) }}
{% endmacro %}

{% macro _bigquery_cast(column, to) -%}
    safe_cast(safe_cast({{ column }} as string) as {{ to }})
{%- endmacro %}

{% macro bigquery__encoders_family(column) %}
    {{ dbt_encoders._bigquery_family('typeof({})'.format(column)) }}
{% endmacro %}

{% macro _bigquery_family(type) -%}
    case
        when regexp_contains({{ type }}, '^(INT64|FLOAT64|NUMERIC|BIGNUMERIC)') then 'number'
        when {{ type }} = 'BOOL' then 'boolean'
        when {{ type }} = 'DATE' then 'date'
        when {{ type }} in ('DATETIME', 'TIMESTAMP') then 'timestamp'
        when {{ type }} like 'ARRAY%' then 'array'
        else 'text'
    end
{%- endmacro %}

{#- A whole float reads as an integer already, but for -0 and from 1e+15 on. A decimal's text has no trailing zeros.
    Only bytes that are no UTF-8, as from `md5`, have no text: they are written as on Postgres.
    The empty collation is none. -#}
{% macro bigquery__encoders_text(column) %}
    {% set text = 'safe_cast({} as string)'.format(column) %}
    collate(if(
        typeof({{ column }}) = 'FLOAT64' and regexp_contains({{ text }}, '^-0$|e[+]([12].|3[0-7])$'),
        cast(coalesce(safe_cast(safe_cast({{ text }} as float64) as int64),
            safe_cast({{ text }} as bignumeric)) as string),
        coalesce({{ text }},
            chr(92) || 'x' || to_hex(safe.from_base64(json_value(to_json_string({{ column }})))))
    ), '')
{% endmacro %}

{#- A view cannot read the default time zone, so its offsets in winter and in summer stand for it. -#}
{% macro _bigquery_zone() -%}
    replace(format_timestamp('%Ez', timestamp '2024-01-01 00:00:00+00')
            || ' and ' || format_timestamp('%Ez', timestamp '2024-07-01 00:00:00+00'), '+00:00 and +00:00', 'UTC')
{%- endmacro %}

{% macro bigquery__encoders_spelling(column) %}
    {{ dbt_encoders._bigquery_spelling(dbt_encoders.bigquery__encoders_type_mark(column) | trim) }}
{% endmacro %}

{% macro _bigquery_spelling(mark) -%}
    case {{ mark }}
        when 'TIMESTAMP' then 'zoned timestamp, time zone ' || {{ dbt_encoders._bigquery_zone() }}
        when 'DATETIME' then 'timestamp'
        when 'FLOAT64.' then '64-bit float'
    end
{%- endmacro %}

{#- The type's name. A float whose level is no integer has a point after it. -#}
{% macro bigquery__encoders_type_mark(column) %}
    {% set text = 'safe_cast({} as string)'.format(column) %}
    if({{ column }} is null, null, replace(typeof({{ column }}), 'FLOAT64',
        if(regexp_contains({{ text }}, '^-?[0-9]+$|e[+]([12].|3[0-7])$'), 'FLOAT64', 'FLOAT64.')))
{% endmacro %}

{% macro bigquery__encoders_marked_types(marks) %}
    {% set item -%}
    array(
        select as struct
            if(_enc_mark is null, null, {{ dbt_encoders._bigquery_family('_enc_mark') | indent(8) }}) as family,
            {{ dbt_encoders._bigquery_spelling('_enc_mark') | indent(8) }} as spelling
        from unnest([
            {{ marks | join(',\n            ') }}
        ]) as _enc_mark with offset as _enc_offset
        order by _enc_offset
    ) as _enc_types
    {%- endset %}
    {{ return({'item': item, 'family': '_enc_types[offset({})].family',
        'spelling': '_enc_types[offset({})].spelling'}) }}
{% endmacro %}

{% macro bigquery__encoders_hash_texts(column) %}
    {{ return([["typeof({}) = 'TIMESTAMP'".format(column),
        "string({}, 'UTC')".format(dbt_encoders._bigquery_cast(column, 'timestamp'))]]) }}
{% endmacro %}

{% macro bigquery__encoders_exact(text) %}
    collate({{ text }}, '')
{% endmacro %}

{% macro bigquery__encoders_number(column) %}
    {% set float = dbt_encoders._bigquery_cast(column, 'float64') %}
    case
        when typeof({{ column }}) = 'BOOL' then cast({{ dbt_encoders._bigquery_cast(column, 'bool') }} as int64)
        when typeof({{ column }}) not in ('STRING', 'BYTES') and not is_nan({{ float }}) then {{ float }}
    end
{% endmacro %}

{% macro bigquery__encoders_parse_number(text) %}
    case when regexp_contains({{ text }}, '(?i)^[-+]?([-+.0-9e]+|inf|infinity)$')
        then safe_cast({{ text }} as float64) end
{% endmacro %}

{#- A cast to a timestamp would read a time without a zone in the project's default zone. -#}
{% macro bigquery__encoders_instant(column) %}
    cast(unix_micros(coalesce(
        timestamp({{ dbt_encoders._bigquery_cast(column, 'datetime') }}, 'UTC'),
        {{ dbt_encoders._bigquery_cast(column, 'timestamp') }}
    )) as float64)
{% endmacro %}

{% macro bigquery__encoders_hash(text, start) %}
    cast('0x' || substr(to_hex(md5({{ text }})), {{ start }}, 8) as int64)
{% endmacro %}

{% macro bigquery__encoders_passes(problem) %}
    case when {{ problem }} is null then true else error({{ problem }}) end
{% endmacro %}

{% macro bigquery__encoders_piece(text, position) %}
    split({{ text }}, '|')[safe_ordinal({{ position }})]
{% endmacro %}

{% macro bigquery__encoders_unnest(texts) %}
    {% set join -%}
    cross join unnest([
        {{ texts | join(',\n        ') }}
    ]) as _enc_stack_text with offset as _enc_stack_offset
    {%- endset %}
    {{ return({'join': join, 'position': '_enc_stack_offset + 1', 'text': '_enc_stack_text'}) }}
{% endmacro %}
