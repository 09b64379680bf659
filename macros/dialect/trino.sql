{#- Trino rejects a cast between unrelated types while it analyses, even in a dead branch, so values pass through text.
    It repeats a CTE at each use and allows 150 stages, so keys are stacked. Names have no case, so quoting is free. -#}

{% macro trino__encoders_traits() %}
    {{ return({
        'writes_like': 'trino', 'float': 'double', 'always_quote': true, 'stack_above': 1, 'spares_reads': true}) }}
{% endmacro %}

{#- Of a typed NULL, so that the planner settles it and drops the branches for other types. -#}
{% macro _trino_type(column) -%}
    typeof(if(false, {{ column }}))
{%- endmacro %}

{#- A cast to varchar rounds a real; `format` does not. -#}
{% macro _trino_float(column) -%}
    if({{ dbt_encoders._trino_type(column) }} = 'real', try_cast(format('%s', {{ column }}) as real),
        try_cast(cast({{ column }} as varchar) as double))
{%- endmacro %}

{#- A zoned timestamp's text is ambiguous in the hour that clocks repeat; `format` gives its offset. -#}
{% macro _trino_with_offset(column) -%}
    replace(regexp_replace(format('%s', {{ column }}), '\[.*', ''), 'T', ' ')
{%- endmacro %}

{% macro trino__encoders_family(column) %}
    {% set type = dbt_encoders._trino_type(column) %}
    case
        when regexp_like({{ type }}, '^([a-z]*int(eger)?|real|double|decimal.*)$') then 'number'
        when {{ type }} in ('boolean', 'date') then {{ type }}
        when {{ type }} like 'timestamp%' then 'timestamp'
        when {{ type }} like 'array%' then 'array'
        else 'text'
    end
{% endmacro %}

{% macro trino__encoders_text(column) %}
    {% set type = dbt_encoders._trino_type(column) %}
    {% set float = dbt_encoders._trino_float(column) %}
    case
        when {{ type }} like 'decimal%'
            then regexp_replace(cast({{ column }} as varchar), '[.]0*$|([.][0-9]*[1-9])0+$', '$1')
        when {{ type }} in ('real', 'double') and {{ float }} % 1 = 0 and abs({{ float }}) < 1e38
            then cast(coalesce(try_cast({{ float }} as bigint), try_cast({{ float }} as decimal(38, 0))) as varchar)
        else cast({{ column }} as varchar)
    end
{% endmacro %}

{#- A time's text has as many digits as its type, and the value's own zone. A char is padded to its length.
    A float always has an exponent, so it matches no level from another engine. -#}
{% macro trino__encoders_spelling(column) %}
    {% set type, float = dbt_encoders._trino_type(column), dbt_encoders._trino_float(column) %}
    case
        when {{ column }} is null then null
        when {{ type }} like 'timestamp%zone'
            then {{ type }} || ' ' || regexp_extract(cast({{ column }} as varchar), '[^ ]+$')
        when {{ type }} like 'time%' or {{ type }} like 'char%' then {{ type }}
        when {{ type }} in ('real', 'double') and ({{ float }} % 1 <> 0 or abs({{ float }}) >= 1e38)
            then if({{ type }} = 'real', '32-bit float', '64-bit float') || ', written like 2.5E-1'
    end
{% endmacro %}

{#- A real's text has six digits. -#}
{% macro trino__encoders_ambiguity(column) %}
    {% set type, float = dbt_encoders._trino_type(column), dbt_encoders._trino_float(column) %}
    {% set condition -%}
    ({{ type }} like 'timestamp%zone'
        and try_cast(cast({{ column }} as varchar) as timestamp(6) with time zone)
            <> try_cast({{ dbt_encoders._trino_with_offset(column) }} as timestamp(6) with time zone)
        or {{ type }} = 'real' and is_finite({{ float }})
            and ({{ float }} % 1 <> 0 or abs({{ float }}) >= 1e38)
            and try_cast(cast({{ column }} as varchar) as real) <> {{ float }})
    {%- endset %}
    {{ return({'condition': condition,
        'cause': "a time in the hour that clocks repeat (select it `at time zone 'UTC'`), "
        ~ 'or a real of over six digits (cast it to double)'}) }}
{% endmacro %}

{#- The seconds in UTC, and then the fraction with as many digits as the type has. An old offset in seconds cannot
    be read, so such a time keeps its text. -#}
{% macro trino__encoders_hash_texts(column) %}
    {% set utc -%}
    coalesce(replace(
            cast(at_timezone(try_cast(regexp_replace({{ dbt_encoders._trino_with_offset(
                column) }}, '[.][0-9]+') as timestamp(0) with time zone), 'UTC') as varchar),
            ' UTC', coalesce(regexp_extract(cast({{ column }} as varchar), '[.][0-9]+'), '') || ' UTC'
        ), cast({{ column }} as varchar))
    {%- endset %}
    {{ return([["{} like 'timestamp%zone' and cast({} as varchar) not like '% UTC'".format(
        dbt_encoders._trino_type(column), column), utc]]) }}
{% endmacro %}

{% macro trino__encoders_number(column) %}
    {% set type = dbt_encoders._trino_type(column) %}
    {% set float = dbt_encoders._trino_float(column) %}
    case
        when {{ type }} = 'boolean' then cast(cast({{ column }} as varchar) = 'true' as double)
        when {{ type }} not like '%char%' and not is_nan({{ float }}) then {{ float }}
    end
{% endmacro %}

{#- `to_unixtime` holds microseconds closely enough for `round` to restore them. -#}
{% macro trino__encoders_instant(column) %}
    {% set text = dbt_encoders._trino_with_offset(column) %}
    round(1e6 * to_unixtime(case
        when regexp_like({{ text }}, ':.*[-+Z]') then try_cast({{ text }} as timestamp(6) with time zone)
        else with_timezone(try_cast({{ text }} as timestamp(6)), 'UTC')
    end))
{% endmacro %}

{% macro trino__encoders_hash(text, start) %}
    from_base(substr(to_hex(md5(to_utf8({{ text }}))), {{ start }}, 8), 16)
{% endmacro %}

{% macro trino__encoders_passes(problem) %}
    case when {{ problem }} is null then true else cast(fail({{ problem }}) as boolean) end
{% endmacro %}

{% macro trino__encoders_unnest(texts) %}
    {{ return(dbt_encoders._unnest_with_ordinality(texts)) }}
{% endmacro %}

{% macro trino__encoders_is_narrow(column) %}
    {{ dbt_encoders._trino_type(column) }} = 'real'
{% endmacro %}
