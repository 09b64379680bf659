{#- A slot's value for the training row at hand, from the lookup that is joined to it. -#}
{% macro _training_value(plan, slot) %}
    {% set lookup, table = slot.lookup, dbt_encoders._values_table(slot.lookup) %}
    {% if slot.without_own %}
        {% set value = dbt_encoders._without_own(plan, slot.without_own, table) %}
    {% else %}
        {% set columns = dbt_encoders._of(table,
            dbt_encoders._column_names([slot.value], dbt_encoders._fold_endings(lookup))) %}
        {% set value = dbt_encoders._pick(lookup.view.fold.name if 'fold' in lookup.view else none, columns, 0) %}
    {% endif %}
    {{ return(dbt_encoders._or_null(slot, dbt_encoders._level_sql(lookup), value)) }}
{% endmacro %}

{#- A term's formula again, with the row's own share taken out of each sum. -#}
{% macro _without_own(plan, term, table) %}
    {% if term.stage == 'measure' %}
        {% set pieces = [] %}
        {% for column, own in term.pieces %}
            {% set own = own and dbt_encoders._measure_of_rows(plan, own) %}
            {% set share = own and dbt_encoders._share_of_row(plan, own, [], own.weight) | indent(4) %}
            {% do pieces.append(('({}.{}\n    - coalesce({}, 0))' if own else '{0}.{1}').format(table,
                column, share)) %}
        {% endfor %}
        {{ return(pieces[0] if pieces | length == 1 else '({})'.format(pieces | join('\n+ '))) }}
    {% endif %}
    {% set names = dbt_encoders._constant_sql(term) %}
    {% for name, part in term.parts.items() %}
        {% set sql = dbt_encoders._without_own(plan, part, table) %}
        {% do names.update({name: '\n    ' ~ (sql if part.stage == 'measure' else '({})'.format(sql)) | indent(4)
            if part.get('parts', true) else sql}) %}
    {% endfor %}
    {{ return(term.sql.format(**names)) }}
{% endmacro %}

{% macro _or_null(slot, level, value) %}
    {% set has_null = dbt_encoders._has_null(level, slot.lookup.unpacked, slot.recipe.get('parents', 0)) %}
    {{ return(dbt_encoders._only_when(['not ' ~ has_null], value) if slot.recipe.nulls == 'keep' else value) }}
{% endmacro %}

{#- The spec's `unseen` as SQL, or none. -#}
{% macro _chosen_unseen(recipe) %}
    {{ return(dbt_encoders._float(recipe.unseen) if recipe.unseen is number else recipe.unseen) }}
{% endmacro %}

{% macro _with_noise(plan, output, value) -%}
    {%- set key = '_enc_row_id || ' ~ dbt_encoders._literal(output.name, plan.traits) -%}
({{ value }}) {{ dbt_encoders._case({'additive': '+ (', 'multiplicative': '* (1 + '}, output.recipe.noise_type,
    '_with_noise') }}{{ dbt_encoders._float(output.recipe.noise) }}
    * {{ dbt_encoders._standard_normal(plan.spec.seed, key, plan.traits) | replace('\n        ', '\n') }})
{%- endmacro %}
