{#- What `report` gives. Most comes from one fit_transform of helper outputs, which are added up over the rows. -#}
{% macro _report(relation, spec, events) %}
    {% do dbt_encoders._refuse_no_outputs('report', spec) %}
    {% set traits, learned = spec.traits, spec.outputs | map(attribute='name') | list %}
    {% set helpers, targets, rows, binned = {'outputs': {}, 'recipes': {}}, {}, [], [] %}
    {% set weights = spec.outputs | map(attribute='recipe.weight') | select | list %}
    {% do weights.extend([spec.weight] if spec.weight else []) %}
    {% set weight = dbt_encoders._number(dbt_encoders._column(weights[0], spec)) if weights else 1 %}

    {% for output in dbt_encoders._all_outputs(spec) %}
        {% set recipe = output.recipe if output.name in learned else {} %}
        {% set row = dict(dbt_encoders._level_figures(spec, helpers, output) if recipe
            else dbt_encoders._unlearned_figures(spec, output), holdout_r2='null', information_value='null') %}
        {% if recipe.target and not recipe.table %}
            {% set target = dbt_encoders._register(targets, [recipe.target, recipe.positive] | string,
                {'sql': dbt_encoders._target_value(dbt_encoders._column(recipe.target, spec),
                    recipe.positive, traits)}) %}
            {% set mean = dbt_encoders._report_helper(spec, helpers,
                dict(output, aggregate=output.aggregate and 'mean'), dbt_encoders._holdout_settings(output, spec)) %}
            {% do row.update({'holdout_r2': dbt_encoders._r_squared(mean, target.number)}) %}
            {% if recipe.holdout != 'future' and not output.aggregate %}
                {% do row.update({'information_value': dbt_encoders._information_value(spec, helpers, output,
                    target.number)}) %}
            {% endif %}
        {% elif spec.target %}
            {% do binned.append(output) %}
        {% endif %}
        {% do rows.append(row) %}
    {% endfor %}

with
-- The input, under one name.
_enc_report_source as {{ traits.inline_hint }}(
    select * from {{ relation }}
),
-- Each row with its share of the figures, and the mean that is judged.
_enc_report_encoded as (
    {{ dbt_encoders._nested(dbt_encoders._fit_transform('_enc_report_source', dict(spec,
        outputs=(spec.outputs if spec.combined else []) + helpers.outputs.values() | list), events)) }}
),
{% if targets %}
-- The least of each target, from which squares are taken. For a target of 0 and 1, the weight of each.
_enc_report_totals as (
    select
        {% for target in targets.values() %}
        min(_enc_y{{ target.number }}) as _enc_centre{{ target.number }},
            {% for name, class in [['positives', 1], ['negatives', 0]] %}
        case when count(case when _enc_y{{ target.number }} not in (0, 1) then 1 end) = 0
            then nullif(sum(case when _enc_y{{ target.number }} = {{ class }} and _enc_weight >= 0
                then _enc_weight end), 0)
        end as _enc_{{ name }}{{ target.number }},
            {% endfor %}
        {% endfor %}
    from (
        select
            {{ dbt_encoders._report_targets(targets, weight) | indent(4) }}
        from _enc_report_source as _enc_source
    ) as targets
),
{% endif %}
-- The same rows, with their targets and weights as floats.
_enc_report_rows as (
    select
        _enc_source.*,
        {{ '_enc_report_totals.*,' ~ dbt_encoders._report_targets(targets, weight) if targets }}
    from _enc_report_encoded as _enc_source
    {{ 'cross join _enc_report_totals' if targets }}
),
{{ dbt_encoders._figures_by_output('_enc_report_rows', dict(spec, outputs=dbt_encoders._all_outputs(spec)), rows) }}
{{ dbt_encoders._binned_figures(spec, binned, weight, events) if binned }}
select
    encoding,
    cast(levels as bigint) as levels,
    singleton_share,
    null_share,
    {{ 'coalesce(holdout_r2, _enc_r2) as ' if binned }}holdout_r2,
    information_value,
from _enc_figures
{{ 'left join _enc_binned_r2\n    on encoding = _enc_binned' if binned }}
{% endmacro %}

{% macro _report_targets(targets, weight) %}
        {{ weight }} as _enc_weight,
        {% for target in targets.values() %}
        {{ target.sql | indent(4) }} as _enc_y{{ target.number }},
        {% endfor %}
{% endmacro %}

{#- The name of a helper output on the key of `output`. `formula` takes the place of the one that `settings` ask
    for. -#}
{% macro _report_helper(spec, helpers, output, settings, formula=none) %}
    {% set id = settings | string %}
    {% do helpers.recipes.update({} if id in helpers.recipes else {id: dbt_encoders._recipe(settings, spec.tables)}) %}
    {% set recipe = helpers.recipes[id] %}
    {% set recipe = dict(recipe, id=recipe.id ~ formula, formula={'value': formula}) if formula else recipe %}
    {% set recipe = dict(recipe, id=recipe.id ~ output.wider, parents=output.wider) if output.get('wider')
        else recipe %}
    {% set name = '_enc_helper{}'.format(helpers.outputs | length + 1) %}
    {{ return(dbt_encoders._register(helpers.outputs, [output.columns, output.parents, recipe.id] | string,
        dict(output, name=name, alias=name, type='float', recipe=recipe)).name) }}
{% endmacro %}
