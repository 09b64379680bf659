{#- What a spec takes from a row without learning anything. -#}

{#- Every output in its place, learned or not. -#}
{% macro _all_outputs(spec) %}
    {% set outputs = spec.outputs | list %}
    {% for output in spec.numbers %}
        {% do outputs.insert([output.after + loop.index0, outputs | length] | min, output) %}
    {% endfor %}
    {{ return(outputs + spec.combined) }}
{% endmacro %}

{#- The spec for a query that needs only what is learned. -#}
{% macro _learned_part(spec) %}
    {{ return(dict(spec, keep=[], numbers=[], combined=[])) }}
{% endmacro %}

{#- Its mentions of input columns, as `_column_uses` lists them. -#}
{% macro _plain_uses(spec) %}
    {% set uses = [] %}
    {% for name in spec.keep %}
        {% do uses.append([name, 'number', 'keep', none, 'the spec']) %}
    {% endfor %}
    {% for output in spec.numbers %}
        {% do uses.append([output.columns[0], 'quantity', 'columns', none, output.place]) %}
    {% endfor %}
    {% for name in dbt_encoders._combined_columns(spec) %}
        {% do uses.append([name, 'number', 'combine', none, 'the spec']) %}
    {% endfor %}
    {{ return(uses) }}
{% endmacro %}

{#- A derived column may have the name of its source, which is then the one meant. -#}
{% macro _plain_problems(spec) %}
    {% set problems, outputs = [], dbt_encoders._all_outputs(spec) | map(attribute='name') | map('lower') | list %}
    {% set kept = spec.keep | map('lower') | list %}
    {% for name, role, option, table, place in dbt_encoders._plain_uses(spec) %}
        {% set rules = dbt_encoders._derived_among(spec, [name]) %}
        {% do problems.extend(dbt_encoders._problems_found(place, [
            [rules and ('table' in rules[0] or rules[0].source | lower != name | lower),
                '`{}` holds the derived column `{}`. Allowed: a column of the input'.format(option, name)],
            [option == 'keep' and (name | lower in outputs or kept.count(name | lower) > 1),
                '`keep` holds `{}`, which is among the features already. Remove it there'.format(name)],
            [option == 'combine' and name | lower in outputs,
                '`combine` reads `{}`, which differs from an output in letter case alone'.format(name)],
        ])) %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}

{#- For the macros that give a row for each output. -#}
{% macro _refuse_no_outputs(macro_name, spec) %}
    {% do dbt_encoders._refuse([] if dbt_encoders._all_outputs(spec)
        else [macro_name ~ ': the spec has no outputs, so there is nothing to show. Add an entry']) %}
{% endmacro %}

{#- For the macros that show or store what is learned for each level. -#}
{% macro _levels_problems(macro_name, spec) %}
    {{ return([] if spec.outputs
        else [macro_name ~ ': no entry of the spec has levels, so there is nothing to do. Remove this call']) }}
{% endmacro %}
