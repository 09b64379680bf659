{#- Rows with the values that `_enc_fitted` holds for them. -#}
{% macro _look_up_and_attach(plan, guards) %}
    {% set values = [] %}
    {% for slot in plan.slots %}
        {% do values.append(dbt_encoders._served_value(slot)) %}
    {% endfor %}
    {% set joins = {} %}
    {% for source in plan.sources %}
        {% set lookups = plan.lookups | selectattr('source.name', 'eq', source.name) | list %}
        {% set shared = dbt_encoders._shared('_enc_row', lookups[0].scope) %}
        {% do joins.update({source.name: dbt_encoders._left_join(source.name ~ '_unseen', shared)}) %}
{{ dbt_encoders._fitted_values(plan, source.name ~ '_unseen', lookups, 'unseen') }}
        {% for lookup in lookups %}
            {% do joins.update({lookup.number: dbt_encoders._left_join(lookup.name, dict(shared, _enc_level=dbt_encoders._level_sql(lookup)), lookup.unpacked)}) %}
{{ dbt_encoders._fitted_values(plan, lookup.name, [lookup], 'level') }}
        {% endfor %}
    {% endfor %}
{{ dbt_encoders._attach(plan, values, joins, guards) }}
{% endmacro %}

{#- A partition absent from training has no unseen row, so only the spec or the statistic gives it a number. -#}
{% macro _served_value(slot) %}
    {% set stored, empty = '{}_unseen._enc_slot{}'.format(slot.lookup.source.name, slot.number), slot.recipe.formula.get('empty') %}
    {% if 'unlearned' in slot.recipe.formula %}
        {% set stored = dbt_encoders._own_number(dbt_encoders._level_sql(slot.lookup), slot.lookup.unpacked) %}
    {% endif %}
    {% set unseen = dbt_encoders._chosen_unseen(slot.recipe) or ('coalesce({}, {})'.format(stored, empty) if empty else stored) %}
    {% set value = 'case\n    when {0}._enc_is_known then {0}._enc_slot{1}\n    else {2}\nend'.format(slot.lookup.name, slot.number, unseen) %}
    {{ return(dbt_encoders._or_null(slot, dbt_encoders._level_sql(slot.lookup), value)) }}
{% endmacro %}
