{#- For each holdout but the future, the views by which a training row sees the other rows. -#}

{#- A row takes itself out of its level's sums. That loses the digits of any row that weighs far less, so weighted rows
    are summed apart by their size, and a row is taken out of those of its own size alone.
    `sizes` has, for each such unit, its helper column and the value up to which all count as one size. -#}
{% macro _hold_out_row(plan, need) %}
    {% set y, weight = need.tally.y, need.tally.weight %}
    {% for input in [y, weight] if input %}
        {% do input.update({'asks': true, 'is_taken_out': not weight}) %}
    {% endfor %}
    {% if not weight %}
        {{ return({'without_own': true}) }}
    {% endif %}
    {% for input, least in [[weight, 0], [y, 1]] if input.kind != 'class' %}
        {% do plan.sizes.update({input.name ~ '_size': [input.name, least]}) %}
    {% endfor %}
    {% set view = {'sight': 'other_units', 'units': plan.sizes, 'id': 'sizes', 'keeps_own': true} %}
    {{ return({'without_own': true, 'view': view, 'totals': view}) }}
{% endmacro %}

{#- With up to ten folds, a level can have one row with columns for each fold, which is the quickest to join. Figures
    and monotonic fits read all the levels of a fold, also those that it lacks, which `other_units` leaves out. -#}
{% macro _hold_out_fold(plan, need) %}
    {% set recipe, reads = need.recipe, need.reads %}
    {% set option = 'fold_column' if recipe.fold_column else 'group_by' if recipe.group_by else 'row_id' %}
    {% set count = none if recipe.fold_column else recipe.folds %}
    {% set columns = dbt_encoders._plan_columns(plan, dbt_encoders._as_list(recipe[option] or plan.spec.row_id)) %}
    {% set fold = dbt_encoders._plan_input(plan, 'fold', columns, {'folds': count, 'option': option}, asks=true) %}
    {% do dbt_encoders._watch_fold(need, fold) if dbt_encoders._rereads(plan.traits) %}

    {% set view = {'units': ['_enc_fold'], 'fold': fold, 'id': fold.name} %}
    {% if need.view.sight == 'sorted' %}
        {% set view = dict(view, sight='sorted', y=need.view.y, id=fold.name ~ need.view.y) %}
        {{ return({'view': view, 'totals': view}) }}
    {% endif %}
    {% set quicker = [] if 'isotonic' in reads.stages else ['few_folds'] if count and count <= 10
        else [] if 'figure' in reads.stages else ['other_units'] %}
    {{ return({
        'view': dict(view, sight=dbt_encoders._first_sight(plan, quicker + ['each_fold'], reads.level)),
        'totals': dict(view, sight=dbt_encoders._first_sight(plan, ['other_units', 'each_fold'], reads.totals)),
    }) }}
{% endmacro %}

{#- See rows/rereads.sql. -#}
{% macro _watch_fold(need, fold) %}
    {% if 'figure' in need.reads.stages and 'parts' in need.terms.get('m', {}) %}
        {% set rule = need.terms.m %}
        {% do need.terms.update({'m': dict(rule, parts=dict(rule.parts, **need.terms.moved.parts))}) %}
    {% else %}
        {% do fold.update({'is_read_again': true, 'y': need.tally.y.name}) %}
    {% endif %}
{% endmacro %}
