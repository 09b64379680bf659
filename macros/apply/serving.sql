{#- The same for the lookups that read `_enc_fitted`. A source's name has the join of its unseen values. -#}
{% macro _served_values(plan, values, joins) %}
    {% for slot in plan.slots if slot.lookup.view.sight == 'fitted' %}
        {% do values.update({slot.number: dbt_encoders._served_value(slot)}) %}
    {% endfor %}
    {% set served = plan.lookups | selectattr('view.sight', 'eq', 'fitted') | list %}
    {% for source in plan.sources if source.name in served | map(attribute='source.name') %}
        {% set lookups = served | selectattr('source.name', 'eq', source.name) | list %}
        {% set shared = dbt_encoders._shared('_enc_row', lookups[0].scope) %}
        {% do joins.update({source.name: dbt_encoders._left_join(source.name ~ '_unseen', shared)}) %}
{{ dbt_encoders._fitted_values(plan, source.name ~ '_unseen', lookups, 'unseen') }}
        {% for lookup in lookups %}
            {% set on = dict(shared, _enc_level=dbt_encoders._level_sql(lookup)) %}
            {% do joins.update({lookup.number: dbt_encoders._left_join(lookup.name, on, lookup.unpacked)}) %}
{{ dbt_encoders._fitted_values(plan, lookup.name, [lookup], 'level') }}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{#- A partition absent from training has no unseen row, so only the spec or the statistic gives it a number. A level
    that is listed, or whose code is kept, is stored even where training lacks it. It is unseen to other outputs. -#}
{% macro _served_value(slot) %}
    {% set lookup, formula = slot.lookup, slot.recipe.formula %}
    {% set own = '{}._enc_value{}'.format(lookup.name, slot.number) %}
    {% set stored = dbt_encoders._own_number(dbt_encoders._level_sql(lookup), lookup.unpacked) if 'unlearned' in formula
        else '{}_unseen._enc_value{}'.format(lookup.source.name, slot.number) %}
    {% set unseen = dbt_encoders._chosen_unseen(slot.recipe)
        or ('coalesce({}, {})'.format(stored, formula.empty) if 'empty' in formula else stored) %}
    {% set value = 'coalesce({}, {})'.format(own, unseen) if 'codes' in formula or slot.recipe.listed
        else 'case\n    when {}._enc_is_known then {}\n    else {}\nend'.format(lookup.name, own, unseen) %}
    {{ return(dbt_encoders._or_null(slot, dbt_encoders._level_sql(lookup), value)) }}
{% endmacro %}
