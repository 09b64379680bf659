{#- Snowflake rejects a cast between unrelated types while it compiles, so values pass through a variant: it keeps their
    type, and each `as_` function gives NULL for the others. A view holds 95 KB, so keys are stacked early. -#}

{% macro snowflake__encoders_traits() %}
    {{ return({
        'writes_like': 'snowflake',
        'float': 'double', 'bare_case': 'upper', 'max_name_bytes': 255, 'has_values': false,
        'star_except': 'exclude', 'stack_above': 8}) }}
{% endmacro %}

{% macro _snowflake_in_utc(zoned) -%}
    cast(convert_timezone('UTC', {{ zoned }}) as timestamp_ntz)
{%- endmacro %}

{#- A timestamp of any of the three kinds, as a time in UTC. -#}
{% macro _snowflake_timestamp(column) -%}
    coalesce(
            as_timestamp_ntz(to_variant({{ column }})),
            {{ dbt_encoders._snowflake_in_utc('as_timestamp_tz(to_variant({}))'.format(column)) }},
            {{ dbt_encoders._snowflake_in_utc('as_timestamp_ltz(to_variant({}))'.format(column)) }}
        )
{%- endmacro %}

{% macro snowflake__encoders_family(column) %}
    decode(split_part(typeof(to_variant({{ column }})), '_', 1),
        'INTEGER', 'number', 'DECIMAL', 'number', 'DOUBLE', 'number',
        'BOOLEAN', 'boolean', 'DATE', 'date', 'ARRAY', 'array', 'TIMESTAMP', 'timestamp', 'text')
{% endmacro %}

{#- The level text of a variant that holds a float. -#}
{% macro _snowflake_float_text(value) %}
    {{ return(('case when {1} = floor({1}) and abs({1}) < 1e38 then {1}::number(38, 0)::varchar '
        ~ 'when try_to_double({0}::varchar) <> {1} then to_json({0}) else {0}::varchar end').format(
        value, 'as_double({})'.format(value))) }}
{% endmacro %}

{% macro snowflake__encoders_repeats(column) %}
    {% set value = 'to_variant({})'.format(column) %}
    {{ return({'digits': dbt_encoders._snowflake_float_text(value), 'float': 'as_double({})'.format(value),
        'type': 'typeof({})'.format(value), 'variant': value}) }}
{% endmacro %}

{#- A plain cast rounds floats and timestamps, and follows the session's formats. The empty collation is none. -#}
{% macro snowflake__encoders_text(column) %}
    {% set value %}to_variant({{ column }}){% endset %}
    {% set type, text = 'typeof({})'.format(value), value ~ '::varchar' %}
    collate(case
        when {{ type }} in ('INTEGER', 'DECIMAL') and {{ text }} like '%.%' then rtrim(rtrim({{ text }}, '0'), '.')
        when {{ type }} = 'DOUBLE' then {{ dbt_encoders._snowflake_float_text(value) }}
        when {{ type }} = 'DATE' then to_varchar(as_date({{ value }}), 'YYYY-MM-DD')
        when {{ type }} like 'TIMESTAMP%'
            then to_varchar({{ dbt_encoders._snowflake_timestamp(column) }}, 'YYYY-MM-DD HH24:MI:SS.FF9')
        else {{ text }}
    end, '')
{% endmacro %}

{#- Only times of day and binary values follow the session's formats. A sample shows the format. -#}
{% macro snowflake__encoders_spelling(column) %}
    case typeof(to_variant({{ column }}))
        when 'TIME' then 'time, written like ' || cast(to_variant(time_from_parts(13, 14, 15, 123456789)) as varchar)
        when 'DOUBLE' then case when as_double(to_variant({{ column }})) % 1 <> 0 then '64-bit float' end
        when 'BINARY' then 'binary, written like ' || cast(to_variant(to_binary('4A4B', 'hex')) as varchar)
    end
{% endmacro %}

{% macro snowflake__encoders_ambiguity(column) %}
    {% set value %}to_variant({{ column }}){% endset %}
    {% set condition = "typeof({0}) = 'DOUBLE'\nand try_to_double({1}) <> as_double({0})".format(
        value, dbt_encoders._snowflake_float_text(value)) %}
    {{ return({'condition': condition, 'cause': 'a float with more digits than its text shows. Round the column'}) }}
{% endmacro %}

{% macro snowflake__encoders_hash_texts(column) %}
    {% set value %}to_variant({{ column }}){% endset %}
    {{ return([
        ['is_time({})'.format(value), "to_varchar(as_time({}), 'HH24:MI:SS')".format(value)],
        ['is_binary({})'.format(value), 'hex_encode(as_binary({}))'.format(value)],
    ]) }}
{% endmacro %}

{% macro snowflake__encoders_exact(text) %}
    collate({{ text }}, '')
{% endmacro %}

{% macro snowflake__encoders_number(column) %}
    nullif(to_double(case
        when typeof(to_variant({{ column }})) in ('INTEGER', 'DECIMAL', 'DOUBLE', 'BOOLEAN')
            then to_variant({{ column }})
    end), to_double('NaN'))
{% endmacro %}

{% macro snowflake__encoders_parse_number(text) %}
    nullif(try_to_double({{ text }}), to_double('NaN'))
{% endmacro %}

{% macro snowflake__encoders_instant(column) %}
    {% set text %}as_varchar(to_variant({{ column }})){% endset %}
    to_double(date_part(epoch_microsecond, case
        when is_date(to_variant({{ column }})) then cast(as_date(to_variant({{ column }})) as timestamp_ntz)
        when regexp_like({{ text }}, '.*:.*[-+Z].*')
            then {{ dbt_encoders._snowflake_in_utc('try_to_timestamp_tz({})'.format(text)) }}
        when {{ text }} is not null then try_to_timestamp_ntz({{ text }})
        else {{ dbt_encoders._snowflake_timestamp(column) }}
    end))
{% endmacro %}

{% macro snowflake__encoders_hash(text, start) %}
    to_number(substr(md5({{ text }}), {{ start }}, 8), 'XXXXXXXX')
{% endmacro %}
