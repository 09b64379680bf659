{#- A need is what one recipe asks of a lookup, under one verb.

    view, totals  which rows are seen by a level, and by the prior: {sight, units, ...}. `sight` is a row in `_sights`,
                  and `units` name what a row's answer depends on beside its level, such as `_enc_fold`
    tally         what is read from the rows seen
    value, terms  its formula, and the rows of `_terms` as it has them
    events, slot  the table of events that it sees, if any, and the macro that plans its columns in a lookup
    reads         the measures that its formula reads, of the `level` and of the `totals`, and its terms' `stages` -#}
{% macro _need(plan, recipe, template=none) %}
    {% set terms = dict(plan.tables.terms, **recipe.formula.get('terms', {})) %}
    {% if recipe.smoothing_rule %}
        {% set rule = plan.tables.smoothing_rules[recipe.smoothing_rule] %}
        {% do terms.update({'m': dict(rule, **rule.weighed) if recipe.weight else rule}) %}
    {% endif %}
    {% do terms.update({'prior': terms.fixed_prior} if recipe.prior is not none else {}) %}
    {% set template, smoothed = template or recipe.formula.value, dbt_encoders._smoothed_mean(recipe) %}
    {% if recipe.monotonic %}
        {% do terms.update({'smoothed': {'stage': 'isotonic', 'sql': smoothed, 'by': recipe.monotonic}}) %}
    {% endif %}
    {% set value = template if recipe.monotonic else template.replace('{smoothed}', smoothed) %}
    {% set value = value if recipe.weight else value.replace('2 * {unit}', '2').replace('{unit}', '1') %}

    {% set reads = {'level': [], 'totals': [], 'stages': []} %}
    {% do dbt_encoders._note_reads(reads, value, terms, plan.tables.measures, 'level') %}
    {% set tally = dbt_encoders._plan_tally(plan, recipe) %}
    {% set view = {'sight': dbt_encoders._first_sight(plan, ['all', 'sorted'], reads.level + reads.totals),
        'units': []} %}
    {% do view.update({'y': tally.y.name, 'id': tally.y.name} if view.sight == 'sorted' else {}) %}
    {% set pooling = {'min_count': recipe.min_count, 'max_levels': recipe.max_levels} %}
    {% set is_pooled = recipe.min_count > 1 or recipe.max_levels %}
    {{ return({
        'recipe': recipe, 'value': value, 'terms': terms, 'reads': reads, 'tally': tally, 'view': view, 'totals': view,
        'events': recipe.table,
        'pooling': dict(pooling, keep_nulls=recipe.nulls == 'keep') if is_pooled else none,
    }) }}
{% endmacro %}

{% macro _placeholders(template) %}
    {{ return(modules.re.findall('{(\\w+)}', template) | unique | list) }}
{% endmacro %}

{% macro _note_reads(reads, template, terms, measures, side) %}
    {% for name in dbt_encoders._placeholders(template) %}
        {% if name in terms %}
            {% set row = terms[name] %}
            {% do reads.stages.append(row.stage) %}
            {% do dbt_encoders._note_reads(reads, row.parts.values() | join if 'parts' in row else row.get('sql', ''),
                terms, measures, 'totals' if row.stage == 'totals' else 'level') %}
        {% elif name in measures %}
            {% do reads[side].append(name) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#- What a recipe reads from each row: the helper columns `y`, `weight` and `counted`, and its `timing`. Any may be
    none. `id` names it in a summary. -#}
{% macro _plan_tally(plan, recipe) %}
    {% set tally = {'y': none, 'weight': none, 'counted': none, 'timing': none,
        'id': dbt_encoders._stored_id(dbt_encoders._signature(plan.spec, recipe, ['cells']))} %}
    {% if recipe.target and recipe.positive is not none %}
        {% set y = dbt_encoders._plan_named_input(plan, 'class', recipe.target, {'positive': recipe.positive},
            table=recipe.table) %}
        {% do y.setdefault('tally_id', tally.id) %}
        {% do tally.update({'y': y}) %}
    {% elif recipe.target %}
        {% do tally.update({'y': dbt_encoders._plan_named_input(plan, 'target', recipe.target, table=recipe.table)}) %}
        {% do tally.y.update({'is_binary': true} if 'binary' in recipe.formula else {}) %}
    {% endif %}
    {% for field, option in [['y', 'summed'], ['weight', 'weight'], ['counted', 'counted']] if recipe[option] %}
        {% do tally.update({field: dbt_encoders._plan_named_input(plan, option, recipe[option], table=recipe.table)}) %}
    {% endfor %}
    {% do tally.update({'timing': dbt_encoders._plan_timing(plan, recipe)} if recipe.time else {}) %}
    {{ return(tally) }}
{% endmacro %}

{% macro _training_need(plan, output) %}
    {% set need = dbt_encoders._need(plan, output.recipe, output.recipe.formula.get('trained')) %}
    {% if output.recipe.noise and 'trains' in plan.verb %}
        {% do dbt_encoders._plan_input(plan, 'row_id', dbt_encoders._plan_columns(plan, plan.spec.row_id), asks=true) %}
    {% endif %}
    {% set hold_out = dbt_encoders._case({
        'nothing': none, 'row': dbt_encoders._hold_out_row, 'fold': dbt_encoders._hold_out_fold,
        'future': dbt_encoders._hold_out_future,
    }, need.recipe.holdout, '_training_need') %}
    {{ return(dict(need, slot=dbt_encoders._training_slot, **(hold_out(plan, need) if hold_out else {}))) }}
{% endmacro %}

{#- Codes that are kept come from a fit. -#}
{% macro _fit_transform_need(plan, output) %}
    {% set is_served = plan.previous and 'codes' in output.recipe.formula %}
    {{ return((dbt_encoders._served_need if is_served else dbt_encoders._training_need)(plan, output)) }}
{% endmacro %}

{#- Events that are passed are read at each row's own time. -#}
{% macro _transform_need(plan, output) %}
    {% set is_live = plan.has_events and output.recipe.table %}
    {{ return((dbt_encoders._training_need if is_live else dbt_encoders._served_need)(plan, output)) }}
{% endmacro %}

{#- A fit sees every row, or those known at `as_of`. -#}
{% macro _fit_need(plan, output) %}
    {% set need, recipe = dbt_encoders._need(plan, output.recipe), output.recipe %}
    {% if plan.as_of is none and (recipe.window or recipe.half_life or 'now' in need.reads.level) %}
        {% set cause = '`window`' if recipe.window else '`half_life`' if recipe.half_life else recipe.statistic %}
        {% do dbt_encoders._refuse(['{}: {} needs `as_of`, the time to look back from, and none was given '.format(
            output.place, cause) ~ "(code: needs_as_of). Allowed: SQL such as as_of=\"date '2025-01-31'\""]) %}
    {% endif %}
    {% set view = {'sight': dbt_encoders._first_sight(plan, ['as_of'], need.reads.level), 'units': []}
        if need.tally.timing else need.view %}
    {{ return(dict(need, view=view, totals=view, slot=dbt_encoders._fit_slot)) }}
{% endmacro %}

{#- Values that come from a fitted table read nothing but the level. Each table of events has levels of its own. -#}
{% macro _served_need(plan, output) %}
    {{ return({
        'recipe': output.recipe, 'view': {'sight': 'fitted', 'units': [], 'id': output.recipe.table},
        'pooling': none, 'events': none, 'slot': none,
    }) }}
{% endmacro %}
