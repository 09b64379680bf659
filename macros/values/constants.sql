{#- {name: SQL} for a term's constants. Each is a number of the recipe, or has a macro here. -#}
{% macro _constant_sql(term) %}
    {% set names = {} %}
    {% for name, constant in term.constants.items() %}
        {% do names.update({name: {
            'number': dbt_encoders._constant_number,
            'float': dbt_encoders._constant_float_type,
            'moment': dbt_encoders._constant_moment,
            'is_ranked': dbt_encoders._constant_is_ranked,
            'holds_null': dbt_encoders._constant_holds_null,
            'listed_position': dbt_encoders._constant_listed_position,
            'own_number': dbt_encoders._constant_own_number,
            'is_named_level': dbt_encoders._constant_is_named_level,
        }[constant.name](constant.value, constant.unpacked)}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro _constant_number(number, unpacked) %}
    {{ return(dbt_encoders._float(number)) }}
{% endmacro %}

{% macro _constant_float_type(nothing, unpacked) %}
    {{ return(dbt_encoders._traits().float) }}
{% endmacro %}

{% macro _constant_moment(nothing, unpacked) %}
    {{ return('seen._enc_moment') }}
{% endmacro %}

{% macro _constant_is_ranked(keeps_nulls, unpacked) %}
    {{ return('not ' ~ dbt_encoders._has_null('_enc_level', unpacked) if keeps_nulls else 'true') }}
{% endmacro %}

{% macro _constant_holds_null(nothing, unpacked) %}
    {{ return(dbt_encoders._has_null('_enc_level', unpacked)) }}
{% endmacro %}

{% macro _constant_listed_position(keys, unpacked) %}
    {% set traits, branches = dbt_encoders._traits(), [] %}
    {% for key in keys %}
        {% do branches.append('when {} then {}'.format(dbt_encoders._literal(key, traits), loop.index0)) %}
    {% endfor %}
    {% set level = dbt_encoders._pack('_enc_level') if unpacked else '_enc_level' %}
    {{ return('case ' ~ level ~ '\n    ' ~ branches | join('\n    ') ~ '\n    else -1\nend') }}
{% endmacro %}

{% macro _constant_is_named_level(texts, unpacked) %}
    {% set level = texts[0] if unpacked else dbt_encoders._pack_constants(texts) %}
    {{ return('_enc_level is null' if level is none
        else '_enc_level = ' ~ dbt_encoders._literal(level, dbt_encoders._traits())) }}
{% endmacro %}

{% macro _constant_own_number(nothing, unpacked) %}
    {{ return(dbt_encoders._own_number('_enc_level', unpacked)) }}
{% endmacro %}
