{#- What `transform` asks of the rows to score, beside their types: that they are not the training rows, that they come
    after what the fit saw, and not too long after. Returns the `ctes`, the one-row `tables`, and the `checks` on
    them. -#}
{% macro _row_guards(plan, allow_leak) %}
    {% set found = {'ctes': [], 'tables': [], 'checks': [], 'facts': {}} %}
    {% for target in dbt_encoders._watched_targets(plan) if not allow_leak %}
        {% do dbt_encoders._watch_target(plan, target, found) %}
    {% endfor %}
    {% do dbt_encoders._watch_times(plan, {} if allow_leak else dbt_encoders._seen_times(plan), found) %}
    {% set fit = dbt_encoders._fit_facts(found.facts) if found.facts else '' %}
    {{ return(dict(found, ctes=fit ~ found.ctes | join, tables=(['_enc_fit'] if fit else []) + found.tables)) }}
{% endmacro %}

{#- The labelled rows are the training rows if all their sums agree. They hold some of them if no sampled id comes with
    another cell alone, as ids that start again or the same customers a month on would. The sampled rows that are found
    then stand for their groups: a tenth of the rows, or 100, gives over 5% and 65 all but always. -#}
{% macro _watch_target(plan, target, found) %}
    {% set name = '_enc_labelled' ~ target.number %}
    {% set is_sample = "row_kind = 'sample' and encoding = {} and signature = {}".format(
        dbt_encoders._literal(target.id, plan.traits), target.signature) %}
    {% set ctes %}
{{ dbt_encoders._labelled_rows(plan, target) }}
-- Checks: what the fit kept of its labelled rows.
{{ name }}_sample as {{ plan.traits.inline_hint }}(
    select * from _enc_fitted
    where {{ dbt_encoders._broad_filter(is_sample) }}
),
-- Checks: the labelled rows against those that the fit sampled. Rows later than all of them are new.
{{ name }}_overlap as (
    select
        (sum(_enc_count) = max(_enc_fitted_rows) and sum(_enc_cells) = max(_enc_fitted_cells)
            and coalesce(sum(_enc_tied) = max(_enc_fitted_tied), true))
        or (count(case when _enc_low is null then _enc_sampled_id end) = 0 and min(_enc_low) < max(_enc_high)
            and 20 * sum(case when _enc_low is not null then _enc_size end) >= greatest(20 * 65, max(_enc_fitted_rows)))
            as {{ name }}_is_training,
    from (
        select
            _enc_sampled_id, count(*) as _enc_count, sum(_enc_cell) as _enc_cells, max(_enc_size) as _enc_size,
            sum({{ dbt_encoders._tied_cell() }}) as _enc_tied,
            min(case when _enc_cell = _enc_sampled_cell then _enc_y end) as _enc_low,
            max(case when _enc_cell = _enc_sampled_cell then _enc_y end) as _enc_high,
        from {{ name }}
        left join (
            select cast(value as bigint) as _enc_sampled_id, max(smoothing) as _enc_sampled_cell,
                max(train_rows) as _enc_size
            from {{ name }}_sample
            group by 1
        ) as sampled
            on _enc_id = _enc_sampled_id
        {{ 'where not coalesce(_enc_at > (select max(known_time) from {}_sample), false)'.format(name)
            if plan.spec.time }}
        group by 1
    ) as by_id
    cross join (
        select sum(train_rows) as _enc_fitted_rows, sum(target_n) as _enc_fitted_cells,
            sum(target_mean) as _enc_fitted_tied
        from {{ name }}_sample
    ) as fitted
),
    {% endset %}
    {% do found.ctes.append(ctes) %}
    {% do found.tables.append(name ~ '_overlap') %}
    {% do found.checks.append(dbt_encoders._check(plan.traits, name ~ '_is_training',
        'transform was given labelled training rows, and each would see its own target {}: a leak '
        '(code: training_rows). Encode those with fit_transform, and give transform only the others. '
        'If you mean it, pass allow_leak=true', [target.name])) %}
{% endmacro %}

{#- The outputs that look back, by the id of their tally: the rows' `time`, and in `facts` the aggregates over the
    fitted table for the latest time that the fit saw, which is called `name`, and for its family of type. -#}
{% macro _seen_times(plan) %}
    {% set tallies = {} %}
    {% for output in plan.outputs if output.recipe.time %}
        {% set id = dbt_encoders._stored_id(dbt_encoders._signature(plan.spec, output.recipe, ['cells'])) %}
        {% set tally = dbt_encoders._register(tallies, id, {'time': output.recipe.time, 'outputs': []}) %}
        {% do tally.outputs.append(dbt_encoders._stored_name(plan, output)) %}
    {% endfor %}
    {% for id, tally in tallies.items() %}
        {% set name = '_enc_seen' ~ tally.number %}
        {% do tally.update({'name': name, 'facts': {
            name: "max(case when row_kind = 'unseen' and encoding in (\n    {}\n) then known_time end)".format(
                dbt_encoders._listed(tally.outputs, 4)[:-1]),
            name ~ '_family': "max(case when row_kind = 'time' and encoding = '{}' then signature end)".format(id),
        }}) %}
    {% endfor %}
    {{ return(tallies) }}
{% endmacro %}

{#- A row must come after what the fit saw of each of the `tallies`, also where its time is ISO text. -#}
{% macro _watch_times(plan, tallies, found) %}
    {% set spec, traits, facts = plan.spec, plan.traits, {} %}
    {% set times = (tallies.values() | map(attribute='time') | list + ([spec.time] if spec.max_age else []))
        | unique(case_sensitive=true) | list %}
    {% if not times %}
        {{ return(none) }}
    {% endif %}
    {% set given = dbt_encoders._if_present(plan, '_enc_timed_input', {}, times) %}
    {% for time in times %}
        {% set column, name = given.column[time], '_enc_time' ~ loop.index %}
        {% set value = dbt_encoders._time_value(column) %}
        {% do facts.update({
            name ~ '_first': 'min({})'.format(dbt_encoders._time_or_iso(column)),
            name ~ '_unit': 'max(case when {} is not null then {} end)'.format(column, dbt_encoders._time_unit(column)),
        }) %}
        {% if spec.max_age and time == spec.time %}
            {% do facts.update({'_enc_latest_time': 'max({})'.format(value),
                '_enc_timeless': 'count(*) - count({})'.format(value)}) %}
            {% do dbt_encoders._watch_age(plan, name ~ '_unit', found) %}
        {% endif %}
    {% endfor %}
    {% for tally in tallies.values() %}
        {% set seen, name = tally.name, '_enc_time' ~ (times.index(tally.time) + 1) %}
        {% do found.facts.update(tally.facts) %}
        {% set first = "case when {0}_family = 'date' then {2} else {1}_first end".format(
            seen, name, dbt_encoders._whole_days(name ~ '_first')) %}
        {% do found.checks.append(dbt_encoders._check(traits,
            "({0}_family = 'number') = ({1}_unit = 1)\nand {2} <= {0}".format(seen, name, first),
            'transform was given a row whose time {} is not later than what the fit saw, '
            'so it would see its own future: a leak (code: before_fit). '
            'Use fit_transform or point_in_time for such rows, or fit with an earlier as_of. If you mean it, '
            'pass allow_leak=true', [tally.time])) %}
    {% endfor %}
    {% set ctes %}
{{ given.sql }}
-- Checks: the times of the rows.
_enc_row_times as (
    select
        {{ dbt_encoders._select_items([], facts) }}
    from _enc_timed_input
),
    {% endset %}
    {% do found.ctes.append(ctes) %}
    {% do found.tables.append('_enc_row_times') %}
{% endmacro %}

{% macro _watch_age(plan, unit, found) %}
    {% set age, time = plan.spec.max_age, plan.spec.time %}
    {% set limit = dbt_encoders._later('_enc_fitted_at', [age.length],
        {'time': {'has_units': true} if age.is_temporal else {}}) %}
    {% do found.facts.update({
        '_enc_fitted_unit': 'max(case when as_of is not null then {} end)'.format(dbt_encoders._time_unit('as_of')),
    }) %}
    {% do found.checks.extend(dbt_encoders._worded([
        ['_enc_fitted_at is null',
            '`max_age` needs a fit that knows its as_of, and this one does not. Fit again, with as_of', []],
        ['_enc_timeless > 0', '`max_age` needs the time {} in every row, but it is missing, NULL or no time in some',
            [time]],
        ['{0} <> _enc_fitted_unit or {0} {1} 1'.format(unit, '=' if age.is_temporal else '<>'),
            '`max_age`, as_of and the time {} must all be plain numbers, '
            'or else a duration and two dates or timestamps', [time]],
        ['_enc_latest_time > ' ~ limit,
            'the fit is stale: the time {} of some row is more than `max_age` after its as_of (code: stale_fit). '
            'Fit again', [time]],
    ], plan.traits)) %}
{% endmacro %}
