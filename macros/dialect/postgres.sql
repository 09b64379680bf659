{#- Only text casts to every type, so values pass through it. Each such cast takes a `case` as its argument: a cast in a
    branch would run while planning if the column is a constant. `coalesce(_enc_x, null)` gives a domain's base
    type. -#}

{% macro postgres__encoders_traits() %}
    {{ return({
        'writes_like': 'postgres',
        'text': 'text',
        'bare_case': 'lower',
        'max_name_bytes': 63,
        'text_holds_nul': false,
        'inline_hint': 'not materialized ',
        'store_hint': 'materialized ',
        'fence': 'offset 0',
        'distributed': false,
        'sorts_aggregates': true,
    }) }}
{% endmacro %}

{% macro _postgres_type_in(column, types) -%}
    pg_typeof(coalesce({{ column }}, null)) = any(cast('{{ "{" }}{{ types }}{{ "}" }}' as regtype[]))
{%- endmacro %}

{% macro _postgres_cast(column, types, to) -%}
    cast(case when {{ dbt_encoders._postgres_type_in(column, types) }} then cast({{ column }} as text) end as {{ to }})
{%- endmacro %}

{#- True where `extra_float_digits` is below 1, which cuts a float's text. Postgres settles this while it plans. -#}
{% macro _postgres_cuts_floats() -%}
    cast(cast(0.1 as float8) * 3 as text) = '0.3'
{%- endmacro %}

{% macro _postgres_float_as_written(column) -%}
    coalesce({{ dbt_encoders._postgres_cast(column, 'float4', 'real') }}, {{ dbt_encoders._postgres_cast(column,
        'float8', 'float8') }})
{%- endmacro %}

{#- A float's exact value, and NULL for other types. Where its text is cut, it is read from its bits: the sign, an
    exponent with a bias, and then a fraction, of 55 bits for a real that is padded to 64. -#}
{% macro _postgres_float(column) -%}
    case
            when {{ dbt_encoders._postgres_cuts_floats() }} and {{ dbt_encoders._postgres_type_in(column,
                'float4,float8') }} and cast({{ column }} as text) ~ '[1-9]' then (
                select sign(cast(bits as float8)) * ((bits & (one - 1)) + least(exponent, 1) * one)
                    * 2 ^ (greatest(exponent, 1) - bias)
                from substr(record_send(row({{ column }})), 13) as _enc_bytes (bytes)
                cross join cast(cast('x' || encode(bytes, 'hex') as bit(64)) as bigint) as _enc_bits (bits)
                inner join (values (4, 36028797018963968, 182), (8, 4503599627370496, 1075))
                    as _enc_widths (width, one, bias) on width = length(bytes)
                cross join cast((bits & 9223372036854775807) / one as integer) as _enc_exponent (exponent)
            )
            else {{ dbt_encoders._postgres_float_as_written(column) }}
        end
{%- endmacro %}

{#- A date or a timestamp in ISO form, whatever the `datestyle`. '{ }' is the empty path, with a space so that dbt 2's
    `format` leaves it alone. -#}
{% macro _postgres_iso(column, types, to) -%}
    cast(case when {{ dbt_encoders._postgres_type_in(column, types) }}
        then to_json({{ column }}) #>> '{ }' end as {{ to }})
{%- endmacro %}

{#- Types are tested in every row, so here and below the commonest come first. -#}
{% macro postgres__encoders_family(column) %}
    case
        when {{ dbt_encoders._postgres_type_in(column, 'text,varchar') }} then 'text'
        when {{ dbt_encoders._postgres_type_in(column, 'int2,int4,int8,numeric,float4,float8') }} then 'number'
        when {{ dbt_encoders._postgres_type_in(column, 'bool') }} then 'boolean'
        when {{ dbt_encoders._postgres_type_in(column, 'date') }} then 'date'
        when {{ dbt_encoders._postgres_type_in(column, 'timestamp,timestamptz') }} then 'timestamp'
        when cast(pg_typeof(coalesce({{ column }}, null)) as text) like '%[]' then 'array'
        else 'text'
    end
{% endmacro %}

{% macro postgres__encoders_text(column) %}
    case
        when {{ dbt_encoders._postgres_type_in(column, 'text,varchar,int4,int8') }} then cast({{ column }} as text)
        when {{ dbt_encoders._postgres_type_in(column, 'numeric') }}
            then cast(trim_scale({{ dbt_encoders._postgres_cast(column, 'numeric', 'numeric') }}) as text)
        when {{ dbt_encoders._postgres_type_in(column, 'float4,float8') }} then (
            select case
                when _enc_x <> floor(_enc_x) or abs(_enc_x) >= 1e38 then cast({{ column }} as text)
                when abs(_enc_x) < 2 ^ 63 then cast(cast(_enc_x as bigint) as text)
                else cast(cast(cast(_enc_x as text) as numeric) as text)
            end
            from coalesce({{ dbt_encoders._postgres_float(column) | indent(4) }}) as _enc_float (_enc_x)
        )
        when {{ dbt_encoders._postgres_type_in(column, 'date') }} then to_jsonb({{ column }}) #>> '{ }'
        else cast({{ column }} as text)
    end collate "C"
{% endmacro %}

{% macro postgres__encoders_spelling(column) %}
    {% set zone %}', time zone ' || {{ dbt_encoders._zone_name("current_setting('timezone')") }}{% endset %}
    {% set dates %}case when current_setting('datestyle') like 'ISO%' then ''
        else ', datestyle ' || current_setting('datestyle') end{% endset %}
    {% set digits %}case when {{ dbt_encoders._postgres_cuts_floats() }}
        then ', extra_float_digits ' || current_setting('extra_float_digits') else '' end{% endset %}
    {% set type %}cast(pg_typeof(coalesce({{ column }}, null)) as text){% endset %}
    case
        when {{ column }} is null or {{ dbt_encoders._postgres_type_in(column, 'text,varchar,int4,int8') }} then null
        when {{ dbt_encoders._postgres_type_in(column, 'timestamptz') }}
            then 'zoned timestamp' || {{ zone }} || {{ dates }}
        when {{ dbt_encoders._postgres_type_in(column, 'timestamp') }} then 'timestamp' || {{ dates }}
        when {{ dbt_encoders._postgres_type_in(column, 'float4,float8') }} then (
            select case when {{ dbt_encoders._postgres_type_in(column, 'float4') }} then '32-bit float'
                else '64-bit float' end || {{ digits }}
            from coalesce({{ dbt_encoders._postgres_float(column) | indent(4) }}) as _enc_float (_enc_x)
            where _enc_x <> floor(_enc_x) or abs(_enc_x) >= 2 ^ 63
        )
    {% for types, settings in [
        ['_timestamptz,tstzrange', zone ~ ' || ' ~ dates],
        ['_timestamp,_date,tsrange,daterange', dates],
        ['_float4,_float8,point', digits],
        ['interval,_interval', "', intervalstyle ' || current_setting('intervalstyle')"],
        ['bytea,_bytea', "', bytea_output ' || current_setting('bytea_output')"],
        ['money,_money', "', written like ' || cast(cast(-1234.5 as money) as text)"],
    ] %}
        when {{ dbt_encoders._postgres_type_in(column, types) }} then {{ type }} || {{ settings }}
    {% endfor %}
    end
{% endmacro %}

{% macro postgres__encoders_ambiguity(column) %}
    {% set condition -%}
    {{ dbt_encoders._postgres_cuts_floats() }} and (
        select _enc_x <> case
            when _enc_x <> floor(_enc_x) then {{ dbt_encoders._postgres_float_as_written(column) }}
            when abs(_enc_x) >= 2 ^ 63 then cast(cast(_enc_x as text) as float8)
        end
        from coalesce({{ dbt_encoders._postgres_float(column) }}) as _enc_float (_enc_x)
    )
    {%- endset %}
    {{ return({'condition': condition,
        'cause': 'a float that extra_float_digits cuts short. Set extra_float_digits = 1, or round the column'}) }}
{% endmacro %}

{#- Integers are here for speed alone. Where the default text cannot be had, a failed cast stops the query. -#}
{% macro postgres__encoders_hash_texts(column) %}
    {% set utc %}to_json(timezone('UTC', {{ dbt_encoders._postgres_iso(column, 'timestamptz',
        'timestamptz') }})) #>> '{ }'{% endset %}
    {{ return([
        [dbt_encoders._postgres_type_in(column, 'int4,int8'), 'cast({} as text)'.format(column)],
        [dbt_encoders._postgres_type_in(column, 'timestamp'), "replace(to_json(" ~ column ~ ") #>> '{ }', 'T', ' ')"],
        [dbt_encoders._postgres_type_in(column, 'timestamptz'),
            "replace(replace(replace({} || '+00', 'T', ' '), ' BC+00', '+00 BC'), 'infinity+00', 'infinity')".format(
                utc)],
        [dbt_encoders._postgres_type_in(column, 'bytea'),
            "chr(92) || 'x' || encode({}, 'hex')".format(dbt_encoders._postgres_cast(column, 'bytea', 'bytea'))],
        [dbt_encoders._postgres_type_in(column, 'interval') ~ " and current_setting('intervalstyle') <> 'postgres'",
            dbt_encoders._postgres_stop(column, 'intervalstyle', 'postgres')],
        [dbt_encoders.postgres__encoders_ambiguity(column).condition,
            dbt_encoders._postgres_stop(column, 'extra_float_digits', 1)],
    ]) }}
{% endmacro %}

{#- The message holds the setting's value, so that Postgres cannot raise it while it plans. -#}
{% macro _postgres_stop(column, setting, default) -%}
    cast(cast(concat('dbt_encoders: cannot hash ', {{ column }}, ' under {{ setting }} = ',
        current_setting('{{ setting }}'), '. Set it to {{ default }}') as integer) as text)
{%- endmacro %}

{% macro postgres__encoders_exact(text) %}
    {{ text }} collate "C"
{% endmacro %}

{% macro postgres__encoders_number(column) %}
    nullif(coalesce(
        {{ dbt_encoders._postgres_cast(column, 'int2,int4,int8,numeric', 'float8') }},
        {{ dbt_encoders._postgres_float(column) }},
        cast({{ dbt_encoders._postgres_cast(column, 'bool', 'boolean') }} as integer)
    ), 'NaN')
{% endmacro %}

{#- A cast fails on a number too large or too small for a float, so the text is first read as a decimal. -#}
{% macro postgres__encoders_parse_number(text) %}
    (
        select cast(case
            when abs(_enc_x) > 1.7976931348623158e308 then _enc_x * 'Infinity'
            when abs(_enc_x) < 2.5e-324 then 0
            else _enc_x
        end as float8)
        from cast(case
            when {{ text }} ~* '^[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]{1,4})?|inf|infinity)$'
                and length({{ text }}) < 5000
                then {{ text }}
        end as numeric) as _enc_decimal (_enc_x)
    )
{% endmacro %}

{#- Under another `datestyle` a zone is written as a few letters, which may be read back as another zone. -#}
{% macro postgres__encoders_instant(column) %}
    cast(1000000 * case
        when {{ dbt_encoders._postgres_type_in(column, 'timestamptz') }}
            or ({{ dbt_encoders._postgres_type_in(column,
                'text,varchar') }} and cast({{ column }} as text) ~ ':.*[-+Z]')
            then extract(epoch from {{ dbt_encoders._postgres_iso(column, 'timestamptz,text,varchar', 'timestamptz') }})
        else extract(epoch from {{ dbt_encoders._postgres_iso(column, 'date,timestamp,text,varchar', 'timestamp') }})
    end as float8)
{% endmacro %}

{% macro postgres__encoders_hash(text, start) %}
    cast(cast('x' || substr(md5({{ text }}), {{ start }}, 8) as bit(32)) as bigint)
{% endmacro %}

{% macro postgres__encoders_text_order(text) %}
    {{ text }} collate "C"
{% endmacro %}

{#- On a table without statistics two equalities promise one row, which is then joined by nested loop.
    Of a condition that it cannot see into, the planner expects half the rows. -#}
{% macro postgres__encoders_broad_filter(condition) %}
    coalesce({{ condition }}, false)
{% endmacro %}

{#- Rows that an earlier join left sorted by fold would be merged on the fold alone, and each then compared with every
    level. No earlier order counts for a subquery. -#}
{% macro postgres__encoders_join_keys(keys) %}
    {{ return(dbt_encoders._filled('(select {})', keys)) }}
{% endmacro %}

{% macro postgres__encoders_unnest(texts) %}
    {{ return(dbt_encoders._unnest_with_ordinality(texts)) }}
{% endmacro %}

{% macro postgres__encoders_is_narrow(column) %}
    {{ dbt_encoders._postgres_type_in(column, 'float4') }}
{% endmacro %}
