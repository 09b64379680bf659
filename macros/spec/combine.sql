{#- The outputs of `combine`, each {name, type, place, operation, operands, stage}. An operand is {name, output}, with
    no `output` for a column of the input. One that reads another of its `stage` begins the next. -#}
{% macro _read_combine(given, spec) %}
    {% set made, combined = {}, [] %}
    {% for output in (dbt_encoders._all_outputs(spec) if given.get('combine') else []) %}
        {% do made.update({dbt_encoders._column_id(output.name, spec): output}) %}
    {% endfor %}
    {% for name, rule in given.get('combine', {}).items() %}
        {% set operands, stages = [], [combined[-1].stage if combined else 1] %}
        {% for operand in rule.values() | first %}
            {% set output = made.get(dbt_encoders._column_id(operand, spec)) %}
            {% do operands.append({'name': output.name if output else operand, 'output': output}) %}
            {% do stages.append((output or {}).get('stage', 0) + 1) %}
        {% endfor %}
        {% do combined.append({
            'name': name, 'type': 'float', 'place': '`combine`', 'operation': rule | first, 'operands': operands,
            'stage': stages | max,
        }) %}
        {% do made.update({dbt_encoders._column_id(name, spec): combined[-1]}) %}
    {% endfor %}
    {{ return(combined) }}
{% endmacro %}

{#- The names of the input's columns among the operands. -#}
{% macro _combined_columns(spec) %}
    {{ return(spec.combined | map(attribute='operands') | sum(start=[]) | rejectattr('output') | map(attribute='name')
        | list) }}
{% endmacro %}

{% macro _combined_words(output) %}
    {{ return('The value of ' ~ output.operands | map(attribute='name')
        | join(' ' ~ dbt_encoders._operations()[output.operation].says ~ ' ') ~ '.') }}
{% endmacro %}
