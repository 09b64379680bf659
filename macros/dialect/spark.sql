{#- Spark rejects a cast between unrelated types while it analyses, even in a dead branch, so values pass through text.
    Settings change what a backslash means in a literal, so there is none. -#}

{% macro spark__encoders_traits() %}
    {{ return({
        'float': 'double',
        'text': 'string',
        'name_quote': '`',
        'escaped_name_quote': '``',
        'bare_case': 'kept',
        'max_name_bytes': 255,
        'escaped_apostrophe': none,
        'limit_broadcasts': true,
        'writes_like': 'spark',
        'stack_above': 8,
        'lacks': ['latest_of_cte'],
    }) }}
{% endmacro %}

{% macro _spark_float(column) -%}
    if(typeof({{ column }}) = 'float', cast(try_cast(cast({{ column }} as string) as float) as double),
        try_cast(cast({{ column }} as string) as double))
{%- endmacro %}

{#- A zoned timestamp's text is in the session's zone; its JSON can be had in UTC. -#}
{% macro _spark_in_utc(column) -%}
    get_json_object(to_json(named_struct('t', {{ column }}),
        map('timeZone', 'UTC', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), '$.t')
{%- endmacro %}

{% macro spark__encoders_family(column) %}
    case
        when typeof({{ column }}) rlike '^([a-z]*int|float|double|decimal.*)$' then 'number'
        when typeof({{ column }}) in ('boolean', 'date') then typeof({{ column }})
        when typeof({{ column }}) like 'timestamp%' then 'timestamp'
        when typeof({{ column }}) like 'array<%' then 'array'
        else 'text'
    end
{% endmacro %}

{#- The trip through binary drops a collation. Without ANSI mode a decimal zero may read 0E-10. -#}
{% macro spark__encoders_text(column) %}
    {% set float = dbt_encoders._spark_float(column) %}
    case
        when typeof({{ column }}) like 'decimal%'
            then regexp_replace(cast({{ column }} as string),
                '[.]0*$|^0E-.*(?<=^(0).{0,9})|([.][0-9]*[1-9])0+$', '$1$2')
        when typeof({{ column }}) in ('float', 'double') and {{ float }} % 1 = 0 and abs({{ float }}) < 1e38
            then cast(coalesce(try_cast({{ float }} as bigint), try_cast(cast({{ float }} as string) as decimal(38, 0)))
                as string)
        else cast(cast(cast({{ column }} as string) as binary) as string)
    end
{% endmacro %}

{#- Under UTC both kinds of timestamp read alike. Without ANSI mode a decimal below 1e-6 reads like 1.0E-7. -#}
{% macro spark__encoders_spelling(column) %}
    {% set type, float, zone = 'typeof({})'.format(column), dbt_encoders._spark_float(column),
        dbt_encoders._zone_name('current_timezone()') %}
    case
        when {{ column }} is null then null
        when {{ type }} = 'timestamp' and {{ zone }} <> 'UTC' then 'timestamp, time zone ' || current_timezone()
        when {{ type }} like 'timestamp%' then 'timestamp'
        when {{ type }} in ('float', 'double') and ({{ float }} % 1 <> 0 or abs({{ float }}) >= 1e38)
            then if({{ type }} = 'float', '32-bit float', '64-bit float')
        when {{ type }} like 'decimal%' and {{ float }} <> 0 and abs({{ float }}) < 1e-6
            then if(cast({{ column }} as string) like '%E%', {{ type }} || ', ANSI mode off', 'decimal, ANSI mode on')
        when {{ type }} rlike '[<,:]timestamp[>,]' then {{ type }} || ', time zone ' || {{ zone }}
        when {{ type }} rlike '[<,:](timestamp|float|double|decimal)' then {{ type }}
    end
{% endmacro %}

{#- The text has no offset, so it reads back as the earlier of two times. -#}
{% macro spark__encoders_ambiguity(column) %}
    {% set condition -%}
    typeof({{ column }}) = 'timestamp' and {{ dbt_encoders._zone_name('current_timezone()') }} <> 'UTC'
        and try_cast(cast({{ column }} as string)
            as timestamp_ltz) <> try_cast({{ dbt_encoders._spark_in_utc(column) }} || 'Z' as timestamp_ltz)
    {%- endset %}
    {{ return({'condition': condition,
        'cause': 'a time in the hour that clocks repeat. Set spark.sql.session.timeZone to UTC'}) }}
{% endmacro %}

{#- `try_cast` writes a decimal as ANSI mode does. -#}
{% macro spark__encoders_hash_texts(column) %}
    {% set trimmed = "regexp_replace({}, '[.]0*$|([.][0-9]*[1-9])0+$', '$1')" %}
    {{ return([
        ["typeof({}) = 'timestamp'".format(column), trimmed.format(dbt_encoders._spark_in_utc(column))],
        ["typeof({0}) like 'decimal%' and cast({0} as string) rlike '[1-9].*E'".format(column),
            trimmed.format('try_cast({} as string)'.format(column))],
    ]) }}
{% endmacro %}

{% macro spark__encoders_exact(text) %}
    cast(cast({{ text }} as binary) as string)
{% endmacro %}

{#- `chr` stops at 255. -#}
{% macro spark__encoders_character(code_point, utf8) %}
    cast(unhex('{{ utf8 }}') as string)
{% endmacro %}

{% macro spark__encoders_number(column) %}
    case
        when typeof({{ column }}) = 'boolean' then cast(cast({{ column }} as string) = 'true' as double)
        when typeof({{ column }}) not like 'string%' then nanvl({{ dbt_encoders._spark_float(column) }}, null)
    end
{% endmacro %}

{#- A setting decides which kind a plain `timestamp` is in a cast. -#}
{% macro spark__encoders_instant(column) %}
    cast(unix_micros(try_cast(case
        when typeof({{ column }}) = 'timestamp' then {{ dbt_encoders._spark_in_utc(column) }} || 'Z'
        when cast({{ column }} as string) rlike ':.*[-+Z]' then cast({{ column }} as string)
        when cast({{ column }} as string) like '%:%' then cast({{ column }} as string) || 'Z'
        else cast({{ column }} as string) || ' 00:00:00Z'
    end as timestamp_ltz)) as double)
{% endmacro %}

{% macro spark__encoders_hash(text, start) %}
    cast(conv(substr(md5({{ text }}), {{ start }}, 8), 16, 10) as bigint)
{% endmacro %}

{% macro spark__encoders_passes(problem) %}
    case when {{ problem }} is null then true else raise_error({{ problem }}) is null end
{% endmacro %}

{% macro spark__encoders_unnest(texts) %}
    {% set join -%}
    lateral view posexplode(array(
        {{ texts | join(',\n        ') }}
    )) _enc_stack as _enc_position, _enc_text
    {%- endset %}
    {{ return({'join': join, 'position': '_enc_stack._enc_position + 1', 'text': '_enc_stack._enc_text'}) }}
{% endmacro %}

{% macro spark__encoders_is_narrow(column) %}
    typeof({{ column }}) = 'float'
{% endmacro %}
