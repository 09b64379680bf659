{#- Every row once per fold. With the fold as one more partition, the three verbs fit each fold on its own.
    An engine that runs a CTE again at each use would fit again for every lookup, so there the keys are stacked. -#}
{% macro _cross_validation(relation, spec, folds, group_by, fold_column) %}
    {% do dbt_encoders._refuse_events('cross_validation', spec) %}
    {% do dbt_encoders._refuse(dbt_encoders._cross_validation_problems(spec, group_by, fold_column)) %}
    {% set traits, rereads = spec.traits, dbt_encoders._rereads(spec.traits) %}
    {% set names = [fold_column] if fold_column else group_by or spec.row_id %}
    {% set columns = dbt_encoders._each(dbt_encoders._column, names, after=[spec]) %}
    {% set own_fold = dbt_encoders._hash_key(columns) if fold_column
        else dbt_encoders._fold_of(columns, names, folds, spec.seed, traits) %}
    {% set added = [dbt_encoders._identifier('cv_fold', traits, spec.quote),
        dbt_encoders._identifier('is_validation', traits, spec.quote)] %}
    {% set by_fold = dict(spec, partition_by=spec.partition_by + ['cv_fold'],
        **({'stack_above': 1} if rereads else {})) %}

    {#- An entry that folds by the same column loses one of its folds to validation. -#}
    {% set fewest = 3 if fold_column
        and spec.outputs | selectattr('recipe.fold_column', 'eq', fold_column) | list else 2 %}
    {% set checks = dbt_encoders._worded([
        ['max(_enc_has_null) = 1', 'cannot fold by {}: it is NULL in some row. Fill it, or filter those rows out',
            [names | join(', ')]],
        ['count(*) between 1 and {}'.format(fewest - 1),
            'cross_validation by {} leaves a single fold, so no row has others to learn from', [names | join(', ')]],
    ], traits) %}
    {% if rereads %}
        {% set taught = spec.outputs | map(attribute='recipe') | selectattr('target') | list %}
        {% set y = dbt_encoders._target_value(dbt_encoders._column(taught[0].target, spec), taught[0].positive, traits)
            if taught else '0' %}
        {% set fingerprint = 'sum({})'.format(
            dbt_encoders._fingerprint('_enc_y', dbt_encoders._hash('_enc_id') if fold_column else '_enc_id')) %}
        {% do checks.append(dbt_encoders._unstable_check(traits, 'abs(sum(_enc_print) - max(_enc_print_again)) > 3',
            'fold_column' if fold_column else 'group_by' if group_by else 'row_id', names)) %}
    {% endif %}

with
-- The input, read once where the engine allows, so that no row changes its fold.
_enc_cv_source as {{ traits.store_hint }}(
    select * from {{ relation }}
),
-- The fold of each row.
_enc_cv_row_folds as (
    select
        {{ own_fold | indent(8) }} as _enc_id,
        {{ columns[0] ~ ' as _enc_value,' if fold_column }}
        {{ y ~ ' as _enc_y,' if rereads }}
        case when {{ columns | join(' is null or ') }} is null then 1 else 0 end as _enc_has_null,
    from _enc_cv_source as _enc_source
),
-- The folds that hold rows.
_enc_cv_used_folds as (
    select
        _enc_id,
        {{ '_enc_value,' if fold_column }}
        {{ fingerprint ~ ' as _enc_print,' if rereads }}
        max(_enc_has_null) as _enc_has_null,
    from _enc_cv_row_folds
    {{ dbt_encoders._group_by(2 if fold_column else 1) }}
),
-- Checks: the first problem with the folds, which the last `where` raises.
_enc_cv_checks as (
    select
        {{ dbt_encoders._first_problem(checks, traits) | indent(8) }} as _enc_problem,
    from _enc_cv_used_folds
    {% if rereads %}
    cross join (select {{ fingerprint }} as _enc_print_again from _enc_cv_row_folds) as _enc_second_read
    {% endif %}
),
{% if not fold_column %}
-- Every fold.
_enc_cv_folds as (
    {{ dbt_encoders._constants(['_enc_id'], range(folds) | batch(1), traits) }}
),
{% endif %}
-- Each row once for each fold.
_enc_cv_rows as (
    select
        _enc_source.*,
        {{ '_enc_fold._enc_value' if fold_column else 'cast(_enc_fold._enc_id as bigint)' }} as {{ added[0] }},
        {{ own_fold | indent(8) }} = _enc_fold._enc_id as {{ added[1] }},
    from _enc_cv_source as _enc_source
    cross join {{ '_enc_cv_used_folds' if fold_column else '_enc_cv_folds' }} as _enc_fold
),
-- The rows that each fold learns from.
_enc_cv_training as (
    select * from _enc_cv_rows
    where not {{ added[1] }}
),
-- The rows that each fold holds out.
_enc_cv_validation as (
    select * from _enc_cv_rows
    where {{ added[1] }}
),
-- A fit for each fold.
_enc_cv_fitted as (
    {{ dbt_encoders._nested(dbt_encoders._fit('_enc_cv_training', by_fold, stored=false, checked=false)) }}
),
-- The training rows of each fold, encoded.
_enc_cv_encoded_training as (
    {{ dbt_encoders._nested(dbt_encoders._fit_transform('_enc_cv_training', by_fold)) }}
),
-- The held-out rows of each fold, encoded by its fit.
_enc_cv_encoded_validation as (
    {{ dbt_encoders._nested(
        dbt_encoders._transform('_enc_cv_validation', by_fold, '_enc_cv_fitted', checked=false)) }}
),
-- Both kinds of row.
_enc_cv_encoded as (
    select * from _enc_cv_encoded_training
    union all
    select * from _enc_cv_encoded_validation
),
select * from _enc_cv_encoded
where {{ dbt_encoders._guard(['_enc_cv_checks']) }}
    {{ dbt_encoders._clash_guard(added, '_enc_cv_source', traits) }}
{% endmacro %}

{% macro _cross_validation_problems(spec, group_by, fold_column) %}
    {% set problems = [] %}
    {% if not group_by and not fold_column and not spec.row_id %}
        {% do problems.append(
            'cross_validation: folds need `row_id` in the spec, or the argument `group_by` or `fold_column`') %}
    {% endif %}
    {% for output in spec.outputs %}
        {% set recipe = output.recipe %}
        {% if recipe.holdout == 'future' %}
            {% do problems.append(
                '{}: cross_validation does not take {}, since folds ignore time. Use fit_transform, '
                'and split its rows by time'.format(output.place, recipe.method)) %}
        {% elif recipe.group_by and not group_by and not fold_column %}
            {% do problems.append(
                '{}: has `group_by`, but cross_validation would fold by row and cut the groups. '
                'Pass it group_by={} too'.format(output.place, recipe.group_by)) %}
        {% elif recipe.target and recipe.target | lower in (group_by + [fold_column]) | select | map('lower') | list %}
            {% do problems.append('cross_validation: cannot fold by the target `{}`. Allowed: any other column'.format(
                recipe.target)) %}
        {% endif %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}
