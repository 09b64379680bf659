{#- dbt would fall back on postgres.sql, none of which runs on Redshift's compute nodes.
    Values pass through text, and on by `try_cast`: Redshift may evaluate a cast in a branch that is not taken.
    A boolean has no cast to text here, so the query does not compile for one. -#}

{% macro redshift__encoders_traits() %}
    {{ return({
        'writes_like': 'redshift',
        'bare_case': 'lower',
        'max_name_bytes': 127,
        'text_holds_nul': false,
        'has_values': false,
        'star_except': 'exclude',
        'star_except_alone': true,
        'lacks': ['booleans', 'tokens'],
    }) }}
{% endmacro %}

{#- There is no `typeof`. But a literal beside the column takes its type, and this one is a valid number, date and
    text, which each print in their own way. -#}
{% macro _redshift_sample(column) -%}
    cast(case when {{ column }} is null then {{ column }} else '000101' end as varchar)
{%- endmacro %}

{% macro redshift__encoders_family(column) %}
    {% set sample = dbt_encoders._redshift_sample(column) %}
    case
        when {{ sample }} like '101%' then 'number'
        when {{ sample }} = cast(cast('2000-01-01' as date) as varchar) then 'date'
        when {{ sample }} like '%00:00:00%' then 'timestamp'
        else 'text'
    end
{% endmacro %}

{% macro redshift__encoders_text(column) %}
    {% set text %}cast({{ column }} as varchar){% endset %}
    collate(case
        when {{ dbt_encoders._redshift_sample(column) }} like '101%' and {{ text }} ~ '[.][0-9]*$'
            then rtrim(rtrim({{ text }}, '0'), '.')
        else {{ text }}
    end, 'case_sensitive')
{% endmacro %}

{#- The sample shows the `datestyle`, and a zoned timestamp's offset. -#}
{% macro redshift__encoders_spelling(column) %}
    {% set sample = dbt_encoders._redshift_sample(column) %}
    case
        when {{ sample }} = '2000-01-01' or {{ sample }} not like '%2000%' then null
        when {{ sample }} = '2000-01-01 00:00:00' then 'timestamp'
        when {{ sample }} = '2000-01-01 00:00:00+00' then 'zoned timestamp, time zone UTC'
        else 'date or timestamp, written like ' || {{ sample }}
    end
{% endmacro %}

{% macro redshift__encoders_ambiguity(column) %}
    {{ return(none) }}
{% endmacro %}

{% macro redshift__encoders_hash_texts(column) %}
    {% set sample, text = dbt_encoders._redshift_sample(column), 'cast({} as varchar)'.format(column) %}
    {% set trimmed = "rtrim(rtrim(to_char({}, 'YYYY-MM-DD HH24:MI:SS.US'), '0'), '.')" %}
    {{ return([
        [sample ~ " = cast(cast('2000-01-01' as date) as varchar)",
            "to_char(try_cast({} as date), 'YYYY-MM-DD')".format(text)],
        [sample ~ " = cast(cast('2000-01-01' as timestamp) as varchar)",
            trimmed.format('try_cast({} as timestamp)'.format(text))],
        [sample ~ " like '%00:00:00%'",
            trimmed.format("timezone('UTC', try_cast({} as timestamptz))".format(text)) ~ " || '+00'"],
    ]) }}
{% endmacro %}

{% macro redshift__encoders_exact(text) %}
    collate({{ text }}, 'case_sensitive')
{% endmacro %}

{#- `chr` gives NULL beyond ASCII. -#}
{% macro redshift__encoders_character(code_point, utf8) %}
    from_varbyte(from_hex('{{ utf8 }}'), 'utf8')
{% endmacro %}

{% macro redshift__encoders_number(column) %}
    {% set text %}cast({{ column }} as varchar){% endset %}
    cast(case when {{ dbt_encoders._redshift_sample(column) }} like '101%' and lower({{ text }}) <> 'nan'
        then {{ text }} end as double precision)
{% endmacro %}

{% macro redshift__encoders_parse_number(text) %}
    {{ dbt_encoders.default__encoders_parse_number(text) }}
{% endmacro %}

{% macro redshift__encoders_instant(column) %}
    {% set text %}cast({{ column }} as varchar){% endset %}
    cast(datediff(microsecond, cast('1970-01-01' as timestamp), case
        when {{ text }} ~ ':.*[-+Z]' then timezone('UTC', try_cast({{ text }} as timestamptz))
        else try_cast({{ text }} as timestamp)
    end) as double precision)
{% endmacro %}

{% macro redshift__encoders_hash(text, start) %}
    strtol(substring(md5({{ text }}), {{ start }}, 8), 16)
{% endmacro %}

{#- A failed cast quotes one character of the text; `strtol` quotes all of it.
    An optimizer could answer `is null` without calling it, and give no rows. -#}
{% macro redshift__encoders_passes(problem) %}
    coalesce(strtol({{ problem }}, 10), 1) = 1
{% endmacro %}

{#- Comparisons ignore trailing spaces, and hex digits have none. -#}
{% macro redshift__encoders_text_order(text) %}
    from_varbyte(to_varbyte({{ text }}, 'utf8'), 'hex')
{% endmacro %}

{% macro redshift__encoders_broad_filter(condition) %}
    {{ return(dbt_encoders.default__encoders_broad_filter(condition)) }}
{% endmacro %}

{% macro redshift__encoders_join_keys(keys) %}
    {{ return(dbt_encoders.default__encoders_join_keys(keys)) }}
{% endmacro %}

{% macro redshift__encoders_unnest(texts) %}
    {{ return(dbt_encoders.default__encoders_unnest(texts)) }}
{% endmacro %}

{% macro redshift__encoders_is_narrow(column) %}
    false
{% endmacro %}
