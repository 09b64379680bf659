{#- BigQuery rejects a cast between unrelated types while it analyses, even a safe one, so values pass through text.
    It repeats a CTE at each use, so keys are stacked. Names have no case, so quoting is free. `chr(0)` may be empty. -#}

{% macro bigquery__encoders_traits() %}
    {{ return({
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
    case
        when typeof({{ column }}) in ('INT64', 'FLOAT64', 'NUMERIC', 'BIGNUMERIC') then 'number'
        when typeof({{ column }}) = 'BOOL' then 'boolean'
        when typeof({{ column }}) = 'DATE' then 'date'
        when typeof({{ column }}) in ('DATETIME', 'TIMESTAMP') then 'timestamp'
        when typeof({{ column }}) like 'ARRAY%' then 'array'
        else 'text'
    end
{% endmacro %}

{#- A decimal's text has no trailing zeros. Bytes that are no UTF-8, as from `md5`, are written as on Postgres.
    The empty collation is none. -#}
{% macro bigquery__encoders_text(column) %}
    {% set float = dbt_encoders._bigquery_cast(column, 'float64') %}
    collate(case
        when typeof({{ column }}) = 'FLOAT64' and {{ float }} = floor({{ float }}) and abs({{ float }}) < 1e38
            then cast(coalesce(safe_cast({{ float }} as int64), {{ dbt_encoders._bigquery_cast(column, 'bignumeric') }}) as string)
        when typeof({{ column }}) = 'BYTES' and {{ column }} is not null
            then coalesce(safe_cast({{ column }} as string), chr(92) || 'x' || to_hex(safe.from_base64(json_value(to_json_string({{ column }})))))
        else safe_cast({{ column }} as string)
    end, '')
{% endmacro %}

{#- A view cannot read the default time zone, so its offsets in winter and in summer stand for it. -#}
{% macro _bigquery_zone() -%}
    replace(format_timestamp('%Ez', timestamp '2024-01-01 00:00:00+00')
            || ' and ' || format_timestamp('%Ez', timestamp '2024-07-01 00:00:00+00'), '+00:00 and +00:00', 'UTC')
{%- endmacro %}

{% macro bigquery__encoders_spelling(column) %}
    {% set float = dbt_encoders._bigquery_cast(column, 'float64') %}
    case
        when {{ column }} is null then null
        when typeof({{ column }}) = 'TIMESTAMP' then 'zoned timestamp, time zone ' || {{ dbt_encoders._bigquery_zone() }}
        when typeof({{ column }}) = 'DATETIME' then 'timestamp'
        when typeof({{ column }}) = 'FLOAT64' and not is_inf({{ float }}) and ({{ float }} > floor({{ float }}) or abs({{ float }}) >= 1e38)
            then '64-bit float'
    end
{% endmacro %}

{% macro bigquery__encoders_hash_texts(column) %}
    {{ return([["typeof({}) = 'TIMESTAMP'".format(column), "string({}, 'UTC')".format(dbt_encoders._bigquery_cast(column, 'timestamp'))]]) }}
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
    case when regexp_contains({{ text }}, '(?i)^[-+]?([-+.0-9e]+|inf|infinity)$') then safe_cast({{ text }} as float64) end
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
