{#- An output's value from `values`, the SQL of its parts: see plan/parts.sql.
    A chosen `unseen` has rest = 0, and needs no parent. -#}
{% macro _put_together(values) %}
    {% if values | length == 1 %}
        {{ return(values[0]) }}
    {% endif %}
    {% set own, rest = values[0] | indent(4), values[1] | indent(4) %}
    {% set parent = dbt_encoders._put_together(values[2:]) | indent(4) %}
    {{ return('case\n    when {1} = 0 then {0}\n    else {0}\n    + {1}\n    * {2}\nend'.format(own, rest, parent)) }}
{% endmacro %}
