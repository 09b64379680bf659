{#- DuckDB settles `typeof` while it plans, so the branches for other types cost nothing. -#}

{% macro duckdb__encoders_traits() %}
    {{ return({
        'writes_like': 'duckdb',
        'float': 'double',
        'bare_case': 'kept',
        'star_except': 'exclude',
        'renames_duplicates': true,
        'joins_on_nulls': true,
        'inline_hint': 'not materialized ',
        'store_hint': 'materialized ',
        'distributed': false,
        'sorts_aggregates': true,
        'sliding_frames': true,
        'stack_above': 48,
    }) }}
{% endmacro %}

{% macro duckdb__encoders_family(column) %}
    case when typeof({{ column }}) like '%]' then 'array'
        when typeof({{ column }}) similar to '.*INT(EGER)?|BIGNUM|FLOAT|DOUBLE|DEC.*' then 'number'
        else regexp_extract(lower(typeof({{ column }})) || ' text', '^(boolean|date\b|timestamp)|text$') end
{% endmacro %}

{#- A decimal with no room for a whole part reads .50. Beyond a bigint, a whole float keeps its shortest digits. -#}
{% macro duckdb__encoders_text(column) %}
    case when typeof({{ column }}) like 'DECIMAL%'
        then regexp_replace(regexp_replace({{ column }}::text,
            '^(-?)[.]', '\10.'), '[.]0*$|([.][0-9]*[1-9])0+$', '\1')
        when typeof({{ column }}) in ('FLOAT', 'DOUBLE') and {{ column }}::double % 1 = 0
            and abs({{ column }}::double) < 1e38 then coalesce(
            try_cast({{ column }} as bigint), {{ column }}::double::text::hugeint)::text
        else {{ column }}::text end collate "C"
{% endmacro %}

{% macro duckdb__encoders_spelling(column) %}
    {% set type, float = 'typeof({})'.format(column), column ~ '::double' %}
    case when {{ column }} is null then null
        when {{ type }} similar to 'TIMESTAMP[A-Z_ ]*'
            then if({{ type }} like '%ZONE', 'zoned timestamp', 'timestamp')
        when {{ type }} in ('FLOAT', 'DOUBLE') and ({{ float }} % 1 <> 0
            or abs({{ float }}) >= 1e38) then if({{ type }} = 'FLOAT', '32', '64') || '-bit float'
        when {{ type }} similar to '.*(TIMESTAMP|FLOAT|DOUBLE|DECIMAL[(].*[)]).*[])]'
            then lower({{ type }})
    end || if({{ type }} not like '%TIMESTAMP WITH TIME ZONE%', '', concat(
        ', time zone ', regexp_replace(current_setting('TimeZone'), '^(Etc/)?(UTC|GMT)$', 'UTC'),
        ', calendar ' || nullif(current_setting('Calendar'), 'gregorian')))
{% endmacro %}

{#- Integers are here for speed alone. A zoned timestamp passes through its text, since a setting can forbid a direct
    cast. Infinity has no colon. The first branch of a `case` gives its collation to the whole. -#}
{% macro duckdb__encoders_hash_texts(column) %}
    {{ return([
        ["typeof({}) in ('INTEGER', 'BIGINT')".format(column), column ~ '::text collate "C"'],
        ["typeof({0}) like 'TIMESTAMP%ZONE' and {0}::text like '%:%'".format(column),
            "make_timestamp(epoch_us({}::text::timestamptz)) || '+00'".format(column)],
    ]) }}
{% endmacro %}

{% macro duckdb__encoders_exact(text) %}
    {{ text }} collate "C"
{% endmacro %}

{% macro duckdb__encoders_number(column) %}
    if(typeof({{ column }}) = 'VARCHAR', null, nullif(try_cast({{ column }} as double), 'nan'))
{% endmacro %}

{% macro duckdb__encoders_instant(column) %}
    case when typeof({{ column }}) = 'TIMESTAMP WITH TIME ZONE'
        or (typeof({{ column }}) = 'VARCHAR' and regexp_matches({{ column }}::text, ':.*[-+Z]'))
        then epoch_us(try_cast({{ column }} as timestamptz))
        else epoch_us(try_cast({{ column }} as timestamp)) end::double
{% endmacro %}

{% macro duckdb__encoders_hash(text, start) %}
    ('0x' || substr(md5({{ text }}), {{ start }}, 8))::bigint
{% endmacro %}

{#- `md5_number` spares the hex digits, but holds the four bytes in reverse order. That leaves the remainder as it is
    where 256 leaves 1, as for 3 and 5. -#}
{% macro duckdb__encoders_hash_mod(text, divisor) %}
    {% if 256 % divisor == 1 %}
    (md5_number({{ text }}) & 4294967295)::bigint % {{ divisor }}
    {% else %}
    {{ dbt_encoders.default__encoders_hash_mod(text, divisor) }}
    {% endif %}
{% endmacro %}

{% macro duckdb__encoders_passes(problem) %}
    if({{ problem }} is null, true, error({{ problem }}))
{% endmacro %}

{% macro duckdb__encoders_text_order(text) %}
    {{ text }} collate "C"
{% endmacro %}

{#- `split_part` drops its argument's collation, and would take the session's. -#}
{% macro duckdb__encoders_piece(text, position) %}
    split_part({{ text }}, '|', {{ position }}) collate "C"
{% endmacro %}

{% macro duckdb__encoders_quantiles(value, fractions) %}
    {{ return('unnest(quantile_disc({}, [\n                {}\n            ]))'.format(value, fractions)) }}
{% endmacro %}

{% macro duckdb__encoders_is_narrow(column) %}
    typeof({{ column }}) = 'FLOAT'
{% endmacro %}
