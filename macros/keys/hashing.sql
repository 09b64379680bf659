{#- Splits, folds and noise are streams of md5('<stream>|<seed>|<packed key>'). Users rely on these values. -#}

{% macro _draw(stream, seed, key, start=1) %}
    {{ return(dbt_encoders._hash("'{}|{}|' || {}".format(stream, seed, key), start)) }}
{% endmacro %}

{#- The packed key as it is under UTC and default settings, so that no setting moves a row to another fold. -#}
{% macro _hash_key(columns) %}
    {% set packed = [] %}
    {% for column in columns %}
        {% set text, fixed_texts = dbt_encoders._text(column), dbt_encoders._hash_texts(column) %}
        {% set part -%}
    coalesce(case
            {%- for condition, fixed in fixed_texts %}
        when {{ condition }}{{ '\n            ' if (condition ~ fixed) | length > 90 else ' ' }}then {{ fixed }}
            {%- endfor %}
        else {{ dbt_encoders._escape(text | indent(4)) }}
    end, '~n') || '|'
        {%- endset %}
        {% do packed.append(part if fixed_texts else dbt_encoders._pack(text)) %}
    {% endfor %}
    {{ return(packed | join(' || ')) }}
{% endmacro %}

{% macro _hashed_fold(stream, seed, key, folds) %}
    {{ return(dbt_encoders._hash_mod("'{}|{}|' || {}".format(stream, seed, key), folds)) }}
{% endmacro %}

{#- Box-Muller, from two uniform numbers that are never 0. -#}
{% macro _standard_normal(seed, key, traits) -%}
    sqrt(-2 * ln((cast({{ dbt_encoders._draw('noise', seed, key) }} as {{ traits.float }}) + 0.5e0) / 4294967296))
            * cos(6.283185307179586e0
                * (cast({{ dbt_encoders._draw('noise', seed, key, 9) }} as {{ traits.float }}) + 0.5e0) / 4294967296)
{%- endmacro %}

{#- True, or an error where a part of the key is NULL: such rows would all land in one fold or part. -#}
{% macro _key_is_present(columns, names, traits) %}
    {% set check = dbt_encoders._check(traits, columns | join(' is null or ') ~ ' is null',
        'cannot split or fold by {}: it is NULL in some row. Fill it, or filter those rows out',
        [names | join(', ')]) %}
    {{ return(dbt_encoders._raises(dbt_encoders._tidy(dbt_encoders._first_problem([check], traits)))) }}
{% endmacro %}

{#- A fold as an expression over a table's own columns. -#}
{% macro _fold_of(columns, names, folds, seed, traits) -%}
case
    when {{ dbt_encoders._key_is_present(columns, names, traits) }}
        then {{ dbt_encoders._hashed_fold('fold', seed, dbt_encoders._hash_key(columns), folds) | indent(4) }}
end
{%- endmacro %}

{#- The name of the first part whose running share of 2^32 lies above the hash. -#}
{% macro _part_of(columns, names, fractions, seed, traits) %}
    {% set hash = dbt_encoders._draw('split', seed, dbt_encoders._hash_key(columns)) %}
    {% set shares = [] %}
case
    when not ({{ dbt_encoders._key_is_present(columns, names, traits) }}) then null
    {% for name, fraction in fractions.items() %}
        {% do shares.append(fraction) %}
        {% if not loop.last %}
    when {{ hash }} < {{ (shares | sum * 4294967296) | round(0, 'ceil') | int }}
        {% endif %}
    {{ 'else' if loop.last else '    then' }} {{ dbt_encoders._literal(name, traits) }}
    {% endfor %}
end
{% endmacro %}

{#- A row's share of a sum that changes when targets move between folds. It is a whole number, so the order of adding
    does not matter. -#}
{% macro _fingerprint(y, fold_number=none) %}
    {{ return('floor(100000 * sin(1 + {fold}coalesce(\n    case when abs({y}) <= 1e100 then {y} end, -0.3e0)))'.format(
        fold='1.7e0 * {} + '.format(fold_number) if fold_number else '', y=y)) }}
{% endmacro %}
