{#- The values that rows get from the lookups that learn: each slot's SQL in `values`, and each lookup's in `joins`. -#}
{% macro _learned_values(plan, values, joins) %}
    {% for slot in plan.slots if slot.lookup.view.sight != 'fitted' %}
        {% set value = dbt_encoders._training_value(plan, slot) %}
        {% if 'fold' in slot.lookup.view and slot.number == slot.lookup.slots[-1]
            and dbt_encoders._rereads(plan.traits) %}
            {% set value = dbt_encoders._guarded(value, dbt_encoders._own_fold_check(plan, slot.lookup), plan.traits) %}
        {% endif %}
        {% do values.update({slot.number: value}) %}
    {% endfor %}
    {% for lookup in plan.lookups if lookup.view.sight != 'fitted' %}
        {% do joins.update({lookup.number: dbt_encoders._join_lookup(plan, lookup)}) %}
    {% endfor %}
{{ dbt_encoders._learn(plan) }}
{% endmacro %}

{% macro _join_lookup(plan, lookup) %}
    {% set on = dbt_encoders._shared('_enc_row', lookup.scope) %}
    {% do on.update({} if lookup.view.sight == 'few_folds' else dbt_encoders._unit_sql(plan, lookup.view)) %}
    {% do on.update({'_enc_level': lookup.name ~ '_members._enc_pooled' if lookup.pooling
        else dbt_encoders._level_sql(lookup)}) %}
    {% set joins = [dbt_encoders._join_members(lookup)] if lookup.pooling else [] %}
    {{ return((joins + [dbt_encoders._left_join(dbt_encoders._values_table(lookup), on, lookup.unpacked)])
        | join('\n    ')) }}
{% endmacro %}

{#- See rows/rereads.sql. -#}
{% macro _own_fold_check(plan, lookup) %}
    {% set condition = 'not coalesce({}, false)'.format(
        dbt_encoders._is_in_own_fold(lookup, dbt_encoders._values_table(lookup))) %}
    {% set key = '\nand _enc_row._enc_key in ({})'.format(lookup.key_ids | join(', ')) if lookup.is_stacked else '' %}
    {{ return(dbt_encoders._unstable_fold(plan.traits, condition ~ key, lookup.view.fold)) }}
{% endmacro %}
