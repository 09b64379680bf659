{#- One row for each level, with a column for each measure and held-out fold. `_enc_folds_present` has a bit for each
    fold. Fractions are added
    in the order of the folds, whose own sums are s_f0 and so on. -#}
{% macro _see_few_folds(plan, chain) %}
    {% set items = [] %}
    {% for measure in chain.measures if not measure.by_fold %}
        {% do items.append('{} as {}'.format(plan.tables.merges[measure.merge].cells.format(measure.column),
            measure.column)) %}
    {% endfor %}
    {% set sums, apart, added, folds = [], [], [], range(chain.view.fold.folds) | list %}
    {% for fold in folds %}
        {% for measure in chain.measures if measure.by_fold %}
            {% set column = measure.column %}
            {% if dbt_encoders._is_whole(measure) %}
                {% do sums.append('{} as {}_{}'.format(plan.tables.merges[measure.merge].cells.format(
                    'case when _enc_fold <> {} then {} end'.format(fold, column)), column, fold)) %}
            {% else %}
                {% set start = column ~ '_f' %}
                {% do apart.append('sum(case _enc_fold when {0} then {1} else 0 end) as {2}{0}'.format(
                    fold, column, start)) %}
                {% do added.append('{}{} as {}_{}'.format(start, folds | reject('eq', fold) | join(' + ' ~ start),
                    column, fold)) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% set select %}
    select
        {{ dbt_encoders._listed(chain.groups + items + sums + apart, 10) | replace('\n  ', '\n') }}
        {{ 'sum(power(2, _enc_fold)) as _enc_folds_present,' if dbt_encoders._rereads(plan.traits) }}
    from {{ chain.cells }}
    {{ dbt_encoders._group_by(chain.groups | length) }}
    {% endset %}
{{ dbt_encoders._measure_cells(plan, chain, 'the sums of each level in each fold') }}
-- {{ chain.title }}: what the rows of each fold see. n_0 adds up every fold but 0, and so on
{{ chain.seen }} as (
    {% if added %}
    select {{ dbt_encoders._listed(['*'] + added, 11) }}
    from (
        {{ select | trim | indent(4) }}
    ) as by_fold
    {% else %}
    {{ select | trim }}
    {% endif %}
),
{% endmacro %}

{#- One row for each level and each fold, even one that lacks the level, as figures over all levels need. -#}
{% macro _see_each_fold(plan, chain) %}
    {% set merged, centres = {}, {} %}
    {% set over = dbt_encoders._over_all(dbt_encoders._of('cell', chain.groups) + ['holdout._enc_fold'],
        ['cell._enc_fold']) %}
    {% set is_other = 'cell._enc_fold <> holdout._enc_fold' %}
    {#- A level or a partition that is in the held-out fold alone still needs its row. -#}
    {% set keeps_all = chain.groups != [] %}
    {% set seen = ['_enc_fold <> _enc_holdout' if keeps_all] %}
    {% for measure in chain.measures %}
        {% if measure.merge == 'squares' %}
            {% set n, s = measure.sums %}
            {% do centres.update({measure.column ~ '_centre': 'sum({0}) {2}\n/ nullif(sum({1}) {2}, 0)'.format(
                dbt_encoders._only_when([is_other if keeps_all], 'cell.' ~ s),
                    dbt_encoders._only_when([is_other if keeps_all], 'cell.' ~ n), over)}) %}
        {% endif %}
        {% do merged.update({measure.column: dbt_encoders._merged_squares(plan, chain, measure, seen)
            if measure.merge == 'squares'
            else dbt_encoders._merged(plan, chain, measure, dbt_encoders._only_when(seen, measure.column))}) %}
    {% endfor %}
    {% do merged.update({'_enc_is_present': 'max(case when _enc_fold = _enc_holdout then 1 end)'}
        if chain.level and dbt_encoders._rereads(plan.traits) else {}) %}

    {% set on = [] if keeps_all else [is_other] %}
    {#- Listing a few folds spares another read of the input, where CTEs are run again. -#}
    {% set count = chain.view.fold.folds %}
    {% set is_listed = not chain.level and count and count <= 10 and dbt_encoders._rereads(plan.traits) %}
    {% set holdouts = dbt_encoders._numbers('_enc_fold', range(count), plan.traits) if is_listed
        else dbt_encoders._small(plan, chain.totals, chain.totals.cells) if chain.level else chain.cells %}
    {% set holdouts = dbt_encoders._few_enough(plan, chain.view.fold, holdouts) %}
    {% do on.extend([] if is_listed else dbt_encoders._filled('cell.{0} = holdout.{0}', plan.scope)) %}
    {#- Always true. Without an equality the planner expects a product, and builds later joins on the rows. -#}
    {% do on.extend(['(cell._enc_fold is null) = (holdout._enc_fold is null)']
        if chain.level and not on and not plan.traits.distributed else []) %}
{{ dbt_encoders._measure_cells(plan, chain,
    'the sums of each level in each fold' if chain.level else 'the sums of each fold') }}
-- {{ chain.title }}: what the rows of each fold see, which is the sum of the other folds
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(chain.groups + ['_enc_holdout as _enc_fold'], merged) }}
    from (
        select
            {{ dbt_encoders._select_items(['cell.*', 'holdout._enc_fold as _enc_holdout'], centres, 12) }}
        from {{ chain.cells }} as cell
        {{ 'inner' if on else 'cross' }} join {{ holdouts }} as holdout
            {{ 'on ' ~ on | join('\n            and ') if on }}
    ) as pairs
    {{ dbt_encoders._group_by(chain.groups | length + 1) }}
),
{% endmacro %}

{#- `holdouts`, a table with a row for each fold, for a step that pairs each with every cell. So a `fold_column` may
    have no more folds than `folds` may, and stops the query before any pair is made. -#}
{% macro _few_enough(plan, fold, holdouts) %}
    {% set most = plan.tables.options.folds['max'] %}
    {% set check = dbt_encoders._check(plan.traits, '_enc_folds > ' ~ most,
        'the fold_column {} has over {} values, the most for std, quantiles and an estimated smoothing. '
        ~ 'Name it in `group_by` instead, or take a mean with a number for `smoothing`',
        [fold.columns[0].name, most]) %}
    {% set sql -%}
(
    select * from (
        select *, count(*) over ({{ 'partition by ' ~ plan.scope | join(', ') if plan.scope }}) as _enc_folds
        from {{ holdouts }} as each_fold
    ) as counted
    where {{ dbt_encoders._raises(dbt_encoders._first_problem([check], plan.traits)) | indent(4) }}
)
    {%- endset %}
    {{ return(holdouts if fold.folds else sql | indent(8)) }}
{% endmacro %}

{#- One row for each cell, with the sum of the level's cells before it and after it: linear for any number of folds.
    Under `keeps_own` the units are sizes of rows, and the cell's own sums are kept beside the others'. -#}
{% macro _see_other_units(plan, chain) %}
    {% set units, keeps_own, sums = chain.view.units | list, 'keeps_own' in chain.view, {} %}
    {% for measure in chain.measures %}
        {% set column, merge = measure.column, plan.tables.merges[measure.merge] %}
        {% set aggregate = merge.cells.format('cell.' ~ column) %}
        {% do sums.update({column ~ ('_others' if keeps_own else ''): merge.two.format(
            dbt_encoders._over(aggregate, chain.groups, units | join(' asc, ') ~ ' asc'),
            dbt_encoders._over(aggregate, chain.groups, units | join(' desc, ') ~ ' desc'))}) %}
        {% if keeps_own %}
            {% do sums.update({
                column ~ '_own': 'coalesce(cell.{}, 0)'.format(column),
                column: aggregate ~ ' ' ~ dbt_encoders._over_all(chain.groups, units),
            }) %}
        {% endif %}
    {% endfor %}
    {% do sums.update({'_enc_is_present': '1'}
        if chain.level and not keeps_own and dbt_encoders._rereads(plan.traits) else {}) %}
{{ dbt_encoders._measure_cells(plan, chain,
    'sums of rows of like size, which keep their digits' if keeps_own else 'the sums in each fold') }}
-- {{ chain.title }}: the sums of the other {{ 'sizes' if keeps_own else 'folds' }}, as those before plus those after
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(chain.groups + units, sums) }}
    from {{ chain.cells }} as cell
),
{% endmacro %}

{#- Whether the level that a row has joined in `table` has rows in that row's own fold. -#}
{% macro _is_in_own_fold(lookup, table) %}
    {% if lookup.view.sight == 'few_folds' %}
        {{ return('mod(cast(floor({}._enc_folds_present / power(2, {})) as bigint), 2) = 1'.format(table,
            lookup.view.fold.name)) }}
    {% endif %}
    {{ return(table ~ '._enc_is_present = 1') }}
{% endmacro %}
