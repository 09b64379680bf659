{#- {name: SQL} for a term's constants. Each is a number of the recipe, or has a macro here. -#}
{% macro _constant_sql(term) %}
    {% set names = {} %}
    {% for name, constant in term.constants.items() %}
        {% set value, unpacked = constant.value, constant.unpacked %}
        {% set make, arguments = {
            'number': [dbt_encoders._float, [value]],
            'float': [dbt_encoders._constant_float_type, []],
            'moment': [dbt_encoders._constant_moment, []],
            'is_ranked': [dbt_encoders._constant_is_ranked, [value, unpacked]],
            'holds_null': [dbt_encoders._has_null, ['_enc_level', unpacked]],
            'listed_position': [dbt_encoders._constant_listed_position, [value, unpacked]],
            'own_number': [dbt_encoders._own_number, ['_enc_level', unpacked]],
            'is_named_level': [dbt_encoders._constant_is_named_level, [value, unpacked]],
        }[constant.name] %}
        {% do names.update({name: make(*arguments)}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro _constant_float_type() %}
    {{ return(dbt_encoders._traits().float) }}
{% endmacro %}

{% macro _constant_moment() %}
    {{ return('seen._enc_moment') }}
{% endmacro %}

{% macro _constant_is_ranked(keeps_nulls, unpacked) %}
    {{ return('not ' ~ dbt_encoders._has_null('_enc_level', unpacked) if keeps_nulls else 'true') }}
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
