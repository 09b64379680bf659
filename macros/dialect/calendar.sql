{#- Dates and times of day, for date parts and cut-offs. -#}

{#- A date or a timestamp as a timestamp with no zone, in UTC. NULL where it is infinite. For a column of another type
    it compiles too, and means nothing. -#}
{% macro _in_utc(column) %}
    {{ return(adapter.dispatch('encoders_in_utc', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- What clocks in `zone` read at such a time. Both are SQL. -#}
{% macro _in_zone(time, zone) %}
    {{ return(adapter.dispatch('encoders_in_zone', 'dbt_encoders')(time, zone) | trim) }}
{% endmacro %}

{#- A time's 'year', 'month', 'day', 'hour', 'day_of_year', or 'weekday' with 1 for Monday, as a whole number. -#}
{% macro _date_part(part, time) %}
    {{ return(adapter.dispatch('encoders_date_part', 'dbt_encoders')(part, time) | trim) }}
{% endmacro %}

{#- The reverse of `_instant`: whole microseconds since 1970, in a float, as a timestamp with no zone. -#}
{% macro _from_instant(microseconds) %}
    {{ return(adapter.dispatch('encoders_from_instant', 'dbt_encoders')('cast({} as bigint)'.format(microseconds))
        | trim) }}
{% endmacro %}

{% macro default__encoders_from_instant(microseconds) %}
    (timestamp '1970-01-01 00:00:00' + {{ microseconds }} * interval '1 microsecond')
{% endmacro %}

{% macro default__encoders_in_utc(column) %}{{ dbt_encoders._no_dialect('in_utc') }}{% endmacro %}

{% macro default__encoders_in_zone(time, zone) %}
    convert_timezone('UTC', {{ zone }}, {{ time }})
{% endmacro %}

{% macro default__encoders_date_part(part, time) %}
    extract({{ {'weekday': 'isodow', 'day_of_year': 'doy'}.get(part, part) }} from {{ time }})
{% endmacro %}

{% macro duckdb__encoders_in_utc(column) %}
    make_timestamp(case typeof({{ column }})
        when 'TIMESTAMP WITH TIME ZONE' then epoch_us(try_cast({{ column }} as timestamptz))
        when 'TIMESTAMP_NS' then epoch_us(try_cast(split_part({{ column }}::text, '.', 1) as timestamp))
        else epoch_us(try_cast({{ column }} as timestamp))
    end)
{% endmacro %}

{% macro duckdb__encoders_from_instant(microseconds) %}
    make_timestamp({{ microseconds }})
{% endmacro %}

{% macro duckdb__encoders_in_zone(time, zone) %}
    timezone({{ zone }}, timezone('UTC', {{ time }}))
{% endmacro %}

{% macro postgres__encoders_in_utc(column) %}
    nullif(nullif(coalesce(
        timezone('UTC', {{ dbt_encoders._postgres_iso(column, 'timestamptz', 'timestamptz') }}),
        {{ dbt_encoders._postgres_iso(column, 'date,timestamp', 'timestamp') }}
    ), 'infinity'), '-infinity')
{% endmacro %}

{% macro postgres__encoders_in_zone(time, zone) %}
    timezone({{ zone }}, timezone('UTC', {{ time }}))
{% endmacro %}

{% macro spark__encoders_in_utc(column) %}
    try_cast(case
        when typeof({{ column }}) = 'timestamp' then {{ dbt_encoders._spark_in_utc(column) }}
        else cast({{ column }} as string)
    end as timestamp_ntz)
{% endmacro %}

{% macro spark__encoders_from_instant(microseconds) %}
    (timestamp_ntz '1970-01-01 00:00:00' + make_dt_interval(0, 0, 0, {{ microseconds }} * 0.000001))
{% endmacro %}

{% macro spark__encoders_date_part(part, time) %}
    extract({{ {'weekday': 'dow_iso', 'day_of_year': 'doy'}.get(part, part) }} from {{ time }})
{% endmacro %}

{#- Fewer digits would round the last moment of a day up. -#}
{% macro trino__encoders_in_utc(column) %}
    {% set text = dbt_encoders._trino_with_offset(column) %}
    case
        when {{ dbt_encoders._trino_type(column) }} like 'timestamp%zone'
            then cast(at_timezone(try_cast({{ text }} as timestamp(12) with time zone), 'UTC') as timestamp(12))
        else try_cast(cast({{ column }} as varchar) as timestamp(12))
    end
{% endmacro %}

{% macro trino__encoders_from_instant(microseconds) %}
    cast(at_timezone(from_unixtime_nanos({{ microseconds }} * decimal '1000'), 'UTC') as timestamp(6))
{% endmacro %}

{% macro trino__encoders_in_zone(time, zone) %}
    cast(at_timezone(with_timezone({{ time }}, 'UTC'), {{ zone }}) as timestamp(12))
{% endmacro %}

{% macro trino__encoders_date_part(part, time) %}
    extract({{ {'weekday': 'dow', 'day_of_year': 'doy'}.get(part, part) }} from {{ time }})
{% endmacro %}

{% macro bigquery__encoders_in_utc(column) %}
    coalesce(
        {{ dbt_encoders._bigquery_cast(column, 'datetime') }},
        datetime({{ dbt_encoders._bigquery_cast(column, 'timestamp') }}, 'UTC')
    )
{% endmacro %}

{% macro bigquery__encoders_from_instant(microseconds) %}
    datetime(timestamp_micros({{ microseconds }}), 'UTC')
{% endmacro %}

{% macro bigquery__encoders_in_zone(time, zone) %}
    datetime(timestamp({{ time }}, 'UTC'), {{ zone }})
{% endmacro %}

{#- Sunday is 1. -#}
{% macro bigquery__encoders_date_part(part, time) %}
    {% set number = 'extract({} from {})'.format({'weekday': 'dayofweek', 'day_of_year': 'dayofyear'}.get(part, part),
        time) %}
    {{ 'mod({} + 5, 7) + 1'.format(number) if part == 'weekday' else number }}
{% endmacro %}

{% macro snowflake__encoders_in_utc(column) %}
    coalesce(
        cast(as_date(to_variant({{ column }})) as timestamp_ntz),
        {{ dbt_encoders._snowflake_timestamp(column) }}
    )
{% endmacro %}

{% macro snowflake__encoders_from_instant(microseconds) %}
    to_timestamp_ntz({{ microseconds }}, 6)
{% endmacro %}

{% macro snowflake__encoders_date_part(part, time) %}
    extract({{ {'weekday': 'dayofweekiso', 'day_of_year': 'dayofyear'}.get(part, part) }} from {{ time }})
{% endmacro %}

{% macro redshift__encoders_in_utc(column) %}
    {% set text %}cast({{ column }} as varchar){% endset %}
    case
        when {{ text }} ~ ':.*[-+Z]' then timezone('UTC', try_cast({{ text }} as timestamptz))
        else try_cast({{ text }} as timestamp)
    end
{% endmacro %}

{% macro redshift__encoders_in_zone(time, zone) %}
    {{ dbt_encoders.default__encoders_in_zone(time, zone) }}
{% endmacro %}

{#- Sunday is 0. -#}
{% macro redshift__encoders_date_part(part, time) %}
    {{ 'mod(extract(dow from {}) + 6, 7) + 1'.format(time) if part == 'weekday'
        else dbt_encoders.default__encoders_date_part(part, time) }}
{% endmacro %}
