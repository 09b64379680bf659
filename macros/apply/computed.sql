{#- The outputs that a row gets from its own columns. -#}

{#- The select items of the method `number` that come after `count` learned outputs. -#}
{% macro _number_items(plan, count) %}
    {% set spec, table = plan.spec, '_enc_row' if plan.keeps_columns else '_enc_source' %}
    {% for output in spec.numbers if [output.after, plan.results | length] | min == count %}
    {{ dbt_encoders._as_number(dbt_encoders._column(output.columns[0], spec, table), output.decimal, plan.traits)
        | indent(4) }} as {{ dbt_encoders._identifier(output.name, plan.traits, spec.quote) }},
    {% endfor %}
{% endmacro %}
