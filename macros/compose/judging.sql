{#- The figures of `report`, each as an aggregate over the rows and their helper outputs. -#}

{#- A level of n rows adds 1 / n to the levels, n times. A row counts once for each of its tokens. -#}
{% macro _level_figures(spec, helpers, output) %}
    {% set each, every = dict(output, parents=0, wider=output.parents, aggregate=output.aggregate and 'sum'),
        {'method': 'count'} %}
    {% set counted = dict(every, nulls=output.recipe.nulls) %}
    {% set rows = 'sum({})'.format(dbt_encoders._report_helper(spec, helpers, each, every, '1')) if output.aggregate
        else 'count(*)' %}
    {% set share = 'coalesce(sum({}), 0) / nullif(' ~ rows ~ ', 0)' %}
    {{ return({
        'levels': 'round(coalesce(sum({}), 0))'.format(
            dbt_encoders._report_helper(spec, helpers, each, counted, 'cast(1 as {float}) / {train_rows}')),
        'singleton_share': share.format(
            dbt_encoders._report_helper(spec, helpers, each, counted, 'case when {train_rows} = 1 then 1 else 0 end')),
        'null_share': share.format(dbt_encoders._report_helper(spec, helpers, each, every,
            'case when {holds_null} then 1 else 0 end')),
    }) }}
{% endmacro %}

{% macro _unlearned_figures(spec, output) %}
    {{ return({'levels': 'null', 'singleton_share': 'null', 'null_share':
        'cast(count(*) - count({}) as {}) / nullif(count(*), 0)'.format(
            dbt_encoders._column(output.name, spec), spec.traits.float)}) }}
{% endmacro %}

{#- An entry that holds out folds or the future is judged by its own mean, without noise. The other methods are judged
    by out_of_fold's defaults. -#}
{% macro _holdout_settings(output, spec) %}
    {% set is_own = output.recipe.holdout in ['fold', 'future'] %}
    {% if not is_own and not spec.row_id %}
        {% do dbt_encoders._refuse([
            '{}: report needs `row_id` in the spec, to make the folds for holdout_r2'.format(output.place)]) %}
    {% endif %}
    {% set dropped = ['noise', 'statistic'] + output.recipe.formula.get('ignores', [])
        + ([] if is_own else ['method', 'smoothing', 'prior']) %}
    {% set kept = dbt_encoders._only(output.recipe.settings, output.recipe.settings | reject('in', dropped)) %}
    {{ return(kept if is_own else dict(kept, method='out_of_fold')) }}
{% endmacro %}

{#- Targets are taken from their least, so a large offset costs no digits and a constant target gives NULL. -#}
{% macro _r_squared(value, number) -%}
    {%- set y = '_enc_y' ~ number -%}
    {%- set weight %}case when {{ value }} is not null and {{ y }} is not null then _enc_weight end{% endset -%}
    {%- set offset %}{{ y }} - _enc_centre{{ number }}{% endset -%}
        1 - sum({{ weight }}
            * {{ dbt_encoders._square(y ~ ' - ' ~ value) }}
        ) / nullif(
            sum({{ weight }}
                * {{ dbt_encoders._square(offset) }})
            - power(sum({{ weight }} * ({{ offset }})), 2)
            / nullif(sum({{ weight }}), 0), 0
        )
{%- endmacro %}

{#- Each of a level's rows adds its share of the level's term. A level of one class has .5 added to both. -#}
{% macro _information_value(spec, helpers, output, number) -%}
    {%- set each = dict(output, parents=0, wider=output.parents) -%}
    {%- set kept = ['target', 'positive', 'weight', 'min_count', 'max_levels', 'nulls'] -%}
    {%- set settings = dict(dbt_encoders._only(output.recipe.settings, kept), method='target_mean') -%}
    {%- set adjusted = 'case when {s} > 0 and {s} < {n} then {class} when {s} >= 0 and {s} <= {n} and {n} > 0 '
        'then {class} + 0.5e0 end' -%}
    {%- set good = '{} / _enc_positives{}'.format(
        dbt_encoders._report_helper(spec, helpers, each, settings, adjusted.replace('{class}', '{s}')), number) -%}
    {%- set bad = '{} / _enc_negatives{}'.format(dbt_encoders._report_helper(spec, helpers, each, settings,
        adjusted.replace('{class}', '{n} - {s}')), number) -%}
        case when max(_enc_positives{{ number }} + _enc_negatives{{ number }}) > 0 then coalesce(sum(
            ({{ good }} - {{ bad }})
            * ln(({{ good }}) / ({{ bad }}))
            / {{ dbt_encoders._report_helper(spec, helpers, each, settings, '{train_rows}') }}
        ), 0) end
{%- endmacro %}
