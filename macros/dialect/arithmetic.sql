{#- Two floats under one of the signs + - * and /. NULL where the result is not finite. Nothing stops the query. -#}
{% macro _arithmetic(a, sign, b) %}
    {{ return(adapter.dispatch('encoders_arithmetic', 'dbt_encoders')(a, sign, b)) }}
{% endmacro %}

{% macro _if_finite(value) %}
    {{ return('case when abs({0}) <= 1.7976931348623157e308\n    then {0} end'.format(value)) }}
{% endmacro %}

{% macro default__encoders_arithmetic(a, sign, b) %}
    {{ return(dbt_encoders._if_finite(('{} / nullif({}, 0)' if sign == '/' else '{} ' ~ sign ~ ' {}').format(a, b))) }}
{% endmacro %}

{% macro bigquery__encoders_arithmetic(a, sign, b) %}
    {% set name = {'+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide'}[sign] %}
    {{ return(dbt_encoders._if_finite('safe_{}({}, {})'.format(name, a, b))) }}
{% endmacro %}

{#- A result too large or too small for a float is an error here, so its size is worked out first. -#}
{% macro postgres__encoders_arithmetic(a, sign, b) %}
    {% if sign in '+-' %}
        {{ return(('case when greatest(abs({0}), abs({2})) < 1e307\n'
            ~ '    or abs(cast({0} as numeric) {1} cast({2} as numeric)) < 1.797693134862e308\n'
            ~ '    then {0} {1} {2} end').format(a, sign, b)) }}
    {% endif %}
    {% set size = 'ln(abs(nullif({}, 0))) {} ln(abs(nullif({}, 0)))'.format(a, '+' if sign == '*' else '-', b) %}
    {{ return(("case width_bucket({},\n    cast(array[-744.44, 709.7827128933] as float8[]))\n"
        ~ "    when 0 then 0 when 2 then null else nullif({} {} {}, 'NaN') end").format(
        size, a, sign, 'nullif({}, 0)'.format(b) if sign == '/' else b)) }}
{% endmacro %}

{% macro redshift__encoders_arithmetic(a, sign, b) %}
    {{ return(dbt_encoders.default__encoders_arithmetic(a, sign, b)) }}
{% endmacro %}

{#- The type of 32-bit floats, whose sums stay that, or else the 64-bit one. -#}
{% macro _narrow_float() %}
    {{ return(adapter.dispatch('encoders_narrow_float', 'dbt_encoders')() | trim) }}
{% endmacro %}

{% macro default__encoders_narrow_float() %}real{% endmacro %}

{% macro bigquery__encoders_narrow_float() %}float64{% endmacro %}
