{#- The outputs that a row gets from its own columns. -#}

{#- The select items of the method `number` that come after `count` learned outputs. -#}
{% macro _number_items(plan, count) %}
    {% set spec, table = plan.spec, '_enc_row' if plan.keeps_columns else '_enc_source' %}
    {% for output in spec.numbers if [output.after, plan.results | length] | min == count %}
    {{ dbt_encoders._as_number(dbt_encoders._column(output.columns[0], spec, table), output.decimal, plan.traits)
        | indent(4) }} as {{ dbt_encoders._identifier(output.name, plan.traits, spec.quote) }},
    {% endfor %}
{% endmacro %}

{#- The select `encoded`, with the outputs of `combine` after its columns. -#}
{% macro _with_combined(spec, encoded) %}
    {% set last = namespace(sql=encoded) %}
    {% for stage in spec.combined | map(attribute='stage') | unique %}
-- Every input row once, with the outputs that `combine` reads next.
_enc_encoded{{ stage }} as (
    {{ last.sql | trim | indent(4) }}
),
        {% set last.sql = dbt_encoders._combined(spec, '_enc_encoded' ~ stage,
            spec.combined | selectattr('stage', 'eq', stage)) %}
    {% endfor %}
-- Every input row once, with its encodings.
{{ last.sql | trim }}
{% endmacro %}

{#- An operand that is not a float yet is made one just once, in a helper column that the result drops. -#}
{% macro _combined(spec, table, outputs) %}
    {% set traits, operations, helpers, floats, items = spec.traits, dbt_encoders._operations(), {}, {}, {} %}
    {% for output in outputs %}
        {% set pair = [] %}
        {% for operand in output.operands %}
            {% set column = dbt_encoders._column(operand.name, spec) %}
            {% if column not in helpers and not (operand.output and operand.output.type == 'float') %}
                {% do helpers.update({column: dbt_encoders._new_name(floats | list,
                    '_enc_float_' ~ dbt_encoders._label(operand.name))}) %}
                {% do floats.update({helpers[column]: dbt_encoders._number(column) | replace('\n    ', '\n')}) %}
            {% endif %}
            {% do pair.append(helpers.get(column, column)) %}
        {% endfor %}
        {% do items.update({dbt_encoders._identifier(output.name, traits, spec.quote):
            dbt_encoders._arithmetic(pair[0], operations[output.operation].sign, pair[1])}) %}
    {% endfor %}
    {% set drops = floats and traits.star_except %}
    {% set carried = dbt_encoders._select_without('_enc_source', floats | list, traits) if drops
        else {'start': 'select\n    _enc_source.*,', 'end': ''} %}
{{ carried.start }}
    {{ dbt_encoders._select_items([], items, 4) }}
    {% if not drops %}
from {{ table }} as _enc_source
    {% endif %}
    {% if floats %}
{{ 'from' if drops else 'cross join lateral' }} (
    select
        {{ dbt_encoders._select_items(['_enc_source.*'] if drops else [], floats)[:-1] }}
    {{ 'from {} as _enc_source'.format(table) if drops else traits.fence }}
) as {{ '_enc_source' if drops else '_enc_floats' }}
    {% endif %}
{{ carried.end }}
{% endmacro %}
