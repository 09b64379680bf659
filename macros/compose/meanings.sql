{#- What a trained model relies on. Projects hold these texts, so they must never change. -#}

{#- {an output's name in lower case: all in the spec that decides its values}. -#}
{% macro _meanings(spec) %}
    {% set plan, meanings = dbt_encoders._plan(dbt_encoders._learned_part(spec), 'drift', has_events=true), {} %}
    {% for result in plan.results %}
        {% set words = [] %}
        {% for part in plan.outputs[result.first:result.last] %}
            {% do words.extend([part.key.signature, dbt_encoders._fitted_signature(spec, part.recipe)]) %}
        {% endfor %}
        {% do words.append('aggregate=' ~ result.aggregate) if result.aggregate %}
        {% set table = result.recipe.table %}
        {% if table %}
            {% set keys = [spec.events[table].time or result.recipe.time] %}
            {% do keys.extend(dbt_encoders._each(dbt_encoders._name_in_events, spec.partition_by + result.columns,
                before=[spec, table])) %}
            {% do words.append('keys=' ~ dbt_encoders._pack_constants(keys) | lower) %}
        {% endif %}
        {% for rule in dbt_encoders._derived_among(spec, result.columns, ['latest']) %}
            {% do words.append(dbt_encoders._latest_signature(spec, dbt_encoders._column_id(rule.name, spec))) %}
        {% endfor %}
        {% do meanings.update({result.name | lower: words | select | unique | join(' ')}) %}
    {% endfor %}
    {% for output in spec.numbers %}
        {% do meanings.update({output.name | lower:
            'number={} decimal={}'.format(dbt_encoders._column_id(output.columns[0], spec), output.decimal)}) %}
    {% endfor %}
    {% for output in spec.combined %}
        {% set operands = [] %}
        {% for operand in output.operands %}
            {% do operands.append(meanings[operand.name | lower] if operand.output
                else dbt_encoders._column_id(operand.name, spec)) %}
        {% endfor %}
        {% do meanings.update({output.name | lower: '{}({})'.format(output.operation, operands | join(', '))}) %}
    {% endfor %}
    {{ return(meanings) }}
{% endmacro %}

{#- The names, as a fitted table has them, of the `outputs` and `columns` whose codes or edges a refit could move.
    Of the outputs that are only `binned`, the levels are not needed. -#}
{% macro _coded(given) %}
    {% set spec = dbt_encoders._learned_part(dbt_encoders._read_spec(given)) %}
    {% set plan = dbt_encoders._plan(spec, 'drift', has_events=true) %}
    {% set found, binned = {'outputs': [], 'columns': [], 'binned': []}, plan.learned | map(attribute='id') | list %}
    {% for output in plan.outputs %}
        {% set ids = (plan.partition_by + output.key.columns) | map(attribute='id') | list %}
        {% set is_code = 'codes' in output.recipe.formula %}
        {% if is_code or ids | select('in', binned) | list %}
            {% do found.outputs.append(output.name | lower) %}
            {% do found.binned.extend([] if is_code else [output.name | lower]) %}
            {% do found.columns.extend(ids) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
