{#- How well a way of making levels predicts the target of the sample. A trial is {columns, name, rule}, and gains `r2`:
    the share of the variance that each level's mean in the other folds explains, averaged over the judged classes. -#}

{#- A column's level in the sample. It need only tell values apart, so it is cheaper than a key. -#}
{% macro _trial_level(table, column, sql) %}
    {% set value = dbt_encoders._number(sql) if column.family == 'boolean' else sql %}
    {{ return("coalesce({} || '|', '')".format(
        dbt_encoders._exact('cast({} as {})'.format(value, table.traits.text)))) }}
{% endmacro %}

{#- The CTE `_enc_cells`: for each fold of each of the `keys`, n taught rows with the sum s, and k scored rows with the
    sum t and the sum of squares q. -#}
{% macro _trial_cells(table, keys) %}
_enc_cells as (
    select
        place, {{ keys }}, row_fold,
        cast(count(taught) as {{ table.traits.float }}) as n,
        coalesce(sum(taught), 0) as s,
        cast(count(scored) as {{ table.traits.float }}) as k,
        coalesce(sum(scored), 0) as t,
        coalesce(sum(scored * scored), 0) as q,
    from _enc_levels
    group by place, {{ keys }}, row_fold
),
{% endmacro %}

{#- Tries columns by their levels, or if `binned` by 20 ranges of their numbers. Each trial also gets the smoothing `m`
    that suits it best, and how many levels are `shared` by taught and scored rows. -#}
{% macro _try_levels(table, trials, binned=false) %}
    {% set smoothings, figures = [0.1, 1.0, 4.0, 16.0, 64.0, 256.0], {} %}
    {% for m in smoothings %}
        {% set mean = '(s_seen / (n_seen + {}))'.format(dbt_encoders._float(m)) %}
        {% do figures.update({m | string: 'sum((2 * t - k * {0}) * {0}) / nullif(sum(q), 0)'.format(mean)}) %}
    {% endfor %}
    {% do figures.update({'shared': 'count(distinct case when k > 0 and n_all > 0 then a end)'}) %}
    {% set steps %}
_enc_levels as (
    select
        *,
        {% if binned %}
        case when x is null then -1 else cast(floor(20 * percent_rank() over (partition by place order by x)) as bigint)
        end as a,
        {% else %}
        x as a,
        {% endif %}
    from _enc_stacked
),
{{ dbt_encoders._trial_cells(table, 'a') }}
_enc_asked as (
    select
        *,
        sum(n) over (partition by place, a) as n_all,
        sum(n) over (partition by place, a) - n as n_seen,
        sum(s) over (partition by place, a) - s as s_seen,
    from _enc_cells
),
    {% endset %}
    {% for batch in trials | batch(100) %}
        {% set columns, values = batch | map(attribute='columns') | map('first') | list, [] %}
        {% for column in columns %}
            {% set sql = '_enc_source.c' ~ loop.index %}
            {% do values.append(dbt_encoders._float_of(column, sql, table.traits) if binned
                else dbt_encoders._trial_level(table, column, sql)) %}
            {% do batch[loop.index0].update({'r2': 0, 'm': 16.0, 'shared': 0}) %}
        {% endfor %}
        {% for positive in table.judged %}
            {% set asked = dbt_encoders._ask_sample(table, columns, positive, values, figures, steps) %}
            {% for trial in batch %}
                {% set found, best = asked[loop.index0], {'r2': 0} %}
                {% for m in smoothings %}
                    {% set r2 = found.get(m | string) or 0 %}
                    {% do best.update({'r2': r2, 'm': m} if r2 > best.r2 else {}) %}
                {% endfor %}
                {% do trial.update(dict(best, r2=trial.r2 + best.r2 / table.judged | length,
                    shared=found.get('shared', 0))) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{#- The `figures` of each of `values`, on the sample. -#}
{% macro _ask_sample(table, columns, positive, values, figures, steps, more={}) %}
    {% set asked = [] %}
    {% for value in values %}
        {% do asked.append([{}, value]) %}
    {% endfor %}
    {% do dbt_encoders._ask_each(table, asked, figures, steps, '_enc_sample',
        dict(more, row_fold='row_fold', taught='taught', scored='scored'),
        dbt_encoders._sample(table, columns, positive)) %}
    {{ return(asked | map('first') | list) }}
{% endmacro %}

{#- Tries the crosses of `pairs` of positions in `singles`, which are trials. Returns a trial for each, with the `gain`
    of its means over a straight-line fit to those of its two parts. -#}
{% macro _try_crosses(table, singles, pairs) %}
    {% set columns, levels, firsts = singles | map(attribute='columns') | map('first') | list, {}, [] %}
    {% for column in columns %}
        {% do levels.update({'level' ~ loop.index0: dbt_encoders._trial_level(table, column, 'c' ~ loop.index)}) %}
    {% endfor %}
    {% set trials, figures = [], {'0': 'sum(t) / nullif(sum(k), 0)', '0 0': 'sum(q) / nullif(sum(k), 0)'} %}
    {% for one, other in pairs %}
        {% do firsts.append(levels['level' ~ one]) %}
        {% do trials.append({'columns': [columns[one], columns[other]], 'rule': none, 'gain': 0}) %}
    {% endfor %}
    {% for one in [1, 2, 3] %}
        {% do figures.update({
            one | string: 'sum(k * mean{}) / nullif(sum(k), 0)'.format(one),
            '0 ' ~ one: 'sum(t * mean{}) / nullif(sum(k), 0)'.format(one),
        }) %}
        {% for other in range(one, 4) %}
            {% do figures.update({
                one ~ ' ' ~ other: 'sum(k * mean{} * mean{}) / nullif(sum(k), 0)'.format(one, other),
            }) %}
        {% endfor %}
    {% endfor %}
    {% set steps %}
_enc_levels as (
    select
        *,
        x as a,
        case place {% for pair in pairs %}when {{ loop.index }} then level{{ pair[1] }} {% endfor %}end as b,
    from _enc_stacked
),
{{ dbt_encoders._trial_cells(table, 'a, b') }}
_enc_asked as (
    select
        *,
        {% for key in ['a', 'b'] %}
            {% set side, all = loop.index0, 'partition by place, ' ~ key %}
        (sum(s) over ({{ all }}) - sum(s) over ({{ all }}, row_fold))
            / (sum(n) over ({{ all }}) - sum(n) over ({{ all }}, row_fold) + case place
                {% for pair in pairs %}
                when {{ loop.index }} then {{ dbt_encoders._float(singles[pair[side]].m) }}
                {% endfor %}
            end) as mean{{ loop.index }},
        {% endfor %}
        (sum(s) over (partition by place, a, b) - s) / (sum(n) over (partition by place, a, b) - n + 4) as mean3,
    from _enc_cells
),
    {% endset %}
    {% for positive in table.judged if pairs %}
        {% for moments in dbt_encoders._ask_sample(table, columns, positive, firsts, figures, steps, levels) %}
            {% set trial = trials[loop.index0] %}
            {% do trial.update({'gain': trial.gain + dbt_encoders._gain_of_third(moments) / table.judged | length}) %}
        {% endfor %}
    {% endfor %}
    {{ return(trials) }}
{% endmacro %}

{#- Tries tokens, by `out_of_fold` itself. -#}
{% macro _try_tokens(table, trials) %}
    {% set share = 'sum((2 * scored - {0}) * {0}) / nullif(sum(scored * scored), 0)' %}
    {% for batch in trials | batch(4 if dbt_encoders._rereads(table.traits) else 40) %}
        {% set derive = {} %}
        {% for trial in batch %}
            {% do derive.update({'d' ~ loop.index: dict(trial.rule, **{'from': 'c' ~ loop.index})}) %}
            {% do trial.update({'r2': 0}) %}
        {% endfor %}
        {% set spec = dbt_encoders._read_spec({'target': 'taught', 'derive': derive, 'encoders': [
            {'method': 'out_of_fold', 'columns': derive | list, 'fold_column': 'row_fold'},
        ]}) %}
        {% set tried = dbt_encoders._tidy(dbt_encoders._fit_transform('_enc_sample', spec, checked=false)) %}
        {% for positive in table.judged %}
            {% set figures, found = [], {} %}
            {% for output in spec.outputs %}
                {% do figures.append([found, output.name, share.format(dbt_encoders._column(output.name, spec))]) %}
            {% endfor %}
            {% set ctes %}
{{ dbt_encoders._sample(table, batch | map(attribute='columns') | map('first') | list, positive) }}
_enc_tried as (
    {{ tried | indent(4) }}
),
            {% endset %}
            {% do dbt_encoders._ask(table, figures, '_enc_tried', ctes) %}
            {% for trial in batch %}
                {% set r2 = found[spec.outputs[loop.index0].name] or 0 %}
                {% do trial.update({'r2': trial.r2 + r2 / table.judged | length}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{#- `moments` holds the means of some values and of their products, by position: '0', '0 1' and so on. The result is 0
    where rounding is all that is left. -#}
{% macro _covariance(moments, one, other) %}
    {% set product = moments.get('{} {}'.format([one, other] | min, [one, other] | max)) %}
    {% set value = 0 if product is none else product - moments[one | string] * moments[other | string] %}
    {{ return(value if value | abs > 1e-12 * (product or 0) | abs else 0) }}
{% endmacro %}

{#- The share of the variance of value 0 that value 3 explains beyond values 1 and 2, by taking those out in turn. -#}
{% macro _gain_of_third(moments) %}
    {% set left = {} %}
    {% for one in range(4) %}
        {% for other in range(4) %}
            {% do left.update({one ~ ' ' ~ other: dbt_encoders._covariance(moments, one, other)}) %}
        {% endfor %}
    {% endfor %}
    {% set spread = left['0 0'] %}
    {% for part in [1, 2] %}
        {% set before = dict(left) %}
        {% for pair in before if before[part ~ ' ' ~ part] > 1e-9 * spread %}
            {% set one, other = pair.split(' ') %}
            {% do left.update({pair: before[pair] - before[one ~ ' ' ~ part] * before[other ~ ' ' ~ part] / before[part
                ~ ' ' ~ part]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(left['0 3'] ** 2 / left['3 3'] / spread if left['0 3'] > 0 and left['3 3'] > 1e-9 * spread else 0) }}
{% endmacro %}
