{#- The outputs of `combine`, each {name, type, place, operation, operands, stage}. An operand is {name, output}, with
    no `output` for a column of the input. A stage reads only earlier ones. Within it the order is by name, since dbt 2
    sorts a mapping in `vars`, and a model's features must stand alike everywhere. -#}
{% macro _read_combine(rules, spec) %}
    {% set made, waiting, combined = {}, {}, [] %}
    {% for output in (dbt_encoders._all_outputs(spec) if rules else []) %}
        {% do made.update({dbt_encoders._column_id(output.name, spec): output}) %}
    {% endfor %}
    {% for name in rules | sort(case_sensitive=true) %}
        {% set pair = rules[name].values() | first %}
        {% do waiting.update({name: {
            'id': dbt_encoders._column_id(name, spec), 'name': name, 'pair': pair,
            'reads': [dbt_encoders._column_id(pair[0], spec), dbt_encoders._column_id(pair[1], spec)],
        }}) %}
    {% endfor %}
    {% for stage in range(1, rules | length + 1) %}
        {% set unmade, before = waiting.values() | map(attribute='id') | list, combined | length %}
        {% for each in waiting.values() | list if not each.reads | select('in', unmade) | list %}
            {% set operands = [] %}
            {% for id in each.reads %}
                {% do operands.append({'name': made[id].name if id in made else each.pair[loop.index0],
                    'output': made.get(id)}) %}
            {% endfor %}
            {% do combined.append({
                'name': each.name, 'type': 'float', 'place': '`combine`', 'operation': rules[each.name] | first,
                'operands': operands, 'stage': stage,
            }) %}
            {% do made.update({each.id: combined[-1]}) %}
            {% do waiting.pop(each.name) %}
        {% endfor %}
        {% if not waiting %}
            {{ return(combined) }}
        {% endif %}
        {% do dbt_encoders._refuse([] if combined | length > before else [
            '`combine`: {} cannot be made, since an output would read itself. Give it another name or other operands'
            .format(waiting | join(', '))]) %}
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
