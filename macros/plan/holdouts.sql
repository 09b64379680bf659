{#- For each holdout, the views by which a training row sees the other rows. -#}

{#- A row takes itself out of its level's sums. That loses the digits of any row that weighs far less, so weighted rows
    are summed apart by their size, and a row is taken out of those of its own size alone. -#}
{% macro _hold_out_row(plan, need) %}
    {% set y, weight = need.tally.y, need.tally.weight %}
    {% for input in [y, weight] if input %}
        {% do input.update({'asks': true, 'is_taken_out': not weight}) %}
    {% endfor %}
    {% if not weight %}
        {{ return({'without_own': true}) }}
    {% endif %}
    {% for input, least in [[weight, 0], [y, 1]] if input.kind != 'class' %}
        {% do plan.sizes.update({input.name ~ '_size':
            'case when abs({0}) > {1} and abs({0}) <= 1e100\n    then cast(floor(ln(abs({0})) / 5) as bigint) else 0\nend'.format(input.name, least)}) %}
    {% endfor %}
    {% set view = {'sight': 'other_units', 'units': plan.sizes, 'id': 'sizes', 'keeps_own': true} %}
    {{ return({'without_own': true, 'view': view, 'totals': view}) }}
{% endmacro %}

{#- With up to ten folds of plain sums, a level has one row with columns for each fold, which is the quickest to join. -#}
{% macro _hold_out_fold(plan, need) %}
    {% set recipe = need.recipe %}
    {% set option = 'fold_column' if recipe.fold_column else 'group_by' if recipe.group_by else 'row_id' %}
    {% set count = none if recipe.fold_column else recipe.folds %}
    {% set columns = dbt_encoders._plan_columns(plan, dbt_encoders._as_list(recipe[option] or plan.spec.row_id)) %}
    {% set fold = dbt_encoders._plan_input(plan, 'fold', columns, {'folds': count, 'option': option}, asks=true) %}
    {% do dbt_encoders._watch_fold(need, fold) if dbt_encoders._rereads(plan.traits) %}

    {% set view = {'units': {'_enc_fold': fold.name}, 'fold': fold, 'id': fold.name} %}
    {% if need.view.sight == 'sorted' %}
        {% set view = dict(view, sight='sorted', y=need.view.y, id=fold.name ~ need.view.y) %}
        {{ return({'view': view, 'totals': view}) }}
    {% endif %}
    {% set is_plain = 'squares' not in need.reads.level and 'isotonic' not in need.reads.stages %}
    {% set sight = 'few_folds' if count and count <= 10 and is_plain
        else 'each_fold' if not is_plain or 'figure' in need.reads.stages else 'other_units' %}
    {{ return({
        'view': dict(view, sight=sight),
        'totals': dict(view, sight='each_fold' if 'squares' in need.reads.totals else 'other_units'),
    }) }}
{% endmacro %}

{#- See rows/rereads.sql. -#}
{% macro _watch_fold(need, fold) %}
    {% if 'figure' in need.reads.stages %}
        {% set rule = need.terms.m %}
        {% do need.terms.update({'m': dict(rule, parts=dict(rule.parts, moved='abs(sum({fingerprint}) - max({total_fingerprint}))'))}) %}
    {% else %}
        {% do fold.update({'is_read_again': true, 'y': need.tally.y.name}) %}
    {% endif %}
{% endmacro %}

{% macro _hold_out_future(plan, need) %}
    {% if 'time_unit' in need.reads.level %}
        {% do need.tally.update({'time_unit': dbt_encoders._plan_named_input(plan, 'time_unit', need.recipe.time, asks=true).name}) %}
    {% endif %}
    {{ return({
        'view': dbt_encoders._past_view(plan, need, dbt_encoders._lookback(need.recipe, 'level')),
        'totals': dbt_encoders._past_view(plan, need, dbt_encoders._lookback(need.recipe, 'totals')),
        'constants': {'now': 'seen._enc_moment'},
    }) }}
{% endmacro %}

{#- How far back rows are seen: `length`, or without end. A half-life weighs a level's rows and not the prior's, and
    leaves out what is over 100 half-lives old. -#}
{% macro _lookback(recipe, side) %}
    {% set half_life = recipe.half_life if side == 'level' else none %}
    {{ return({'length': 100 * half_life if half_life else recipe.window, 'half_life': half_life}) }}
{% endmacro %}

{#- An engine's own sliding frames serve any number of windows in one lookup. They subtract the window from the time,
    which rounds as the other ways do only for whole microseconds. -#}
{% macro _past_view(plan, need, lookback) %}
    {% set timing, counted, traits = need.tally.timing, need.tally.counted, plan.traits %}
    {% set slides = traits.sliding_frames and not traits.distributed and need.recipe.is_temporal and not lookback.half_life %}
    {% set sight = 'blocks' if lookback.length and not slides and not counted else 'spans' if traits.distributed else 'running' %}
    {% set own_lookback = lookback if counted or sight == 'blocks' else none %}
    {{ return({
        'sight': sight, 'units': {'_enc_moment': timing.asked}, 'timing': timing, 'lookback': own_lookback, 'counted': counted,
        'id': [timing.number, own_lookback, counted.name if counted else none] | string,
    }) }}
{% endmacro %}
