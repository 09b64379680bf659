{#- {is_one, microseconds}: the condition that a column holds durations or times of day, and how long such a value is.
    A month has 30 days, and a time of day is as its own clock shows it. None where the engine has neither type.
    One without `time` gives the self-check an `example` of 13 hours and 5 minutes. -#}
{% macro _elapsed(column) %}
    {{ return(adapter.dispatch('encoders_elapsed', 'dbt_encoders')(column)) }}
{% endmacro %}

{% macro default__encoders_elapsed(column) %}
    {{ return(none) }}
{% endmacro %}

{% macro duckdb__encoders_elapsed(column) %}
    {{ return({
        'is_one': "typeof({}) similar to 'INTERVAL|TIME([_ ].*)?'".format(column),
        'microseconds': ("if(typeof({0}) = 'INTERVAL', epoch_us(try_cast({0} as interval)),\n"
            ~ 'epoch_us(try_cast({0} as time)))').format(column),
    }) }}
{% endmacro %}

{#- Its own year is 5.25 days longer than 12 months. -#}
{% macro postgres__encoders_elapsed(column) %}
    {% set span = dbt_encoders._postgres_cast(column, 'interval', 'interval') %}
    {{ return({
        'is_one': dbt_encoders._postgres_type_in(column, 'interval,time,timetz'),
        'microseconds': ('1000000 * coalesce(\nextract(epoch from {1}),\nextract(epoch from {0})\n'
            ~ '- 453600 * extract(year from {0}))').format(
            span, dbt_encoders._postgres_cast(column, 'time,timetz', 'time')),
    }) }}
{% endmacro %}

{% macro _other_interval() %}
    {{ return("'dbt_encoders: `number` cannot read this kind of interval. Cast it to interval day to second'") }}
{% endmacro %}

{#- An interval's text casts back only to its own type. -#}
{% macro spark__encoders_elapsed(column) %}
    {% set text = 'cast({} as string)'.format(column) %}
    {% set microseconds -%}
coalesce(
cast(coalesce(try_cast({{ text }} as interval day to second),
    try_cast({{ text }} as interval day)) as decimal(20, 6)) * 1000000,
unix_micros(try_cast('1970-01-01 ' || {{ text }} || 'Z' as timestamp_ltz)),
if({{ column }} is null, null, raise_error({{ dbt_encoders._other_interval() }})))
    {%- endset %}
    {{ return({
        'is_one': "typeof({}) rlike '^(interval|time[(])'".format(column), 'microseconds': microseconds,
        'example': "interval '0 13:05:00' day to second",
    }) }}
{% endmacro %}

{#- An interval reads -1 02:03:04.005, with one sign for the whole. -#}
{% macro trino__encoders_elapsed(column) %}
    {% set text = 'cast({} as varchar)'.format(column) %}
    {% set microseconds -%}
if({{ text }} not like '%:%', fail({{ dbt_encoders._other_interval() }}),
if({{ text }} like '-%', -1, 1) * (
86400000000e0 * coalesce(cast(regexp_extract({{ text }}, '^-?([0-9]+) ', 1) as double), 0)
+ round(1e6 * to_unixtime(with_timezone(try_cast(
    '1970-01-01 ' || regexp_extract({{ text }}, '[0-9]+:[0-9:.]+') as timestamp(6)), 'UTC')))))
    {%- endset %}
    {{ return({
        'is_one': "regexp_like({}, '^(interval|time[(])')".format(dbt_encoders._trino_type(column)),
        'microseconds': microseconds,
    }) }}
{% endmacro %}

{#- A time's text is also that of an interval. One with months cannot be added, and stops the query. -#}
{% macro bigquery__encoders_elapsed(column) %}
    {{ return({
        'is_one': "typeof({}) in ('INTERVAL', 'TIME')".format(column),
        'microseconds': 'unix_micros(timestamp_micros(0)\n+ {})'.format(
            dbt_encoders._bigquery_cast(column, 'interval')),
    }) }}
{% endmacro %}

{% macro snowflake__encoders_elapsed(column) %}
    {{ return({
        'is_one': 'is_time(to_variant({}))'.format(column),
        'microseconds': 'timediff(microsecond, time_from_parts(0, 0, 0), as_time(to_variant({})))'.format(column),
    }) }}
{% endmacro %}

{% macro redshift__encoders_elapsed(column) %}
    {% set time = 'try_cast(cast({} as varchar) as time)'.format(column) %}
    {{ return({
        'is_one': dbt_encoders._redshift_sample(column) ~ " like '00:01:01%'",
        'microseconds': "datediff(microsecond, cast('00:00:00' as time), {})".format(time),
    }) }}
{% endmacro %}
