{#- How well each trial predicts the target of a sample, by `report`'s holdout_r2: that of `out_of_fold` with its
    defaults. A trial is {column, ending, rule, name}, and gains `r2`. -#}
{% macro _judge(table) %}
    {% set taken, trials = table.names | map('lower') | list, [] %}
    {% for column in table.columns %}
        {% do column.update({'trials': {}}) %}
        {% for ending, rule in dbt_encoders._trials(column).items() %}
            {% set name = dbt_encoders._derived_name(column, ending, taken) if rule else column.name %}
            {% do trials.append({'columns': [column], 'rule': rule, 'name': name}) %}
            {% do column.trials.update({ending: trials[-1]}) %}
        {% endfor %}
    {% endfor %}
    {% do table.update({'taken': taken}) %}
    {#- Text costs more for each row, and so does a wide table. -#}
    {% set most = 50000 if table.columns | selectattr('kind', 'in', ['text', 'name']) | list else 200000 %}
    {% set share = 2000000 // ([table.columns | length, 1] | max) %}
    {% do table.update({'sample_rows': [most, [share, 20000] | max] | min}) %}
    {% do dbt_encoders._try(table, trials) %}
    {% do dbt_encoders._find_leaks(table) %}
    {% for column in table.columns if column.kind == 'integer' %}
        {% set gain = column.trials[''].r2 - [column.trials.range.r2, 0] | max %}
        {% do column.update({'kind': 'code' if dbt_encoders._helps(table, gain) else 'number'}) %}
    {% endfor %}
    {% for column in table.columns if column.kind == 'name' %}
        {% do column.update({'kind': 'text' if dbt_encoders._helps(table, column.trials.get('gram', {}).get('r2', 0))
            else 'id'}) %}
    {% endfor %}
    {% do table.update({'crosses': dbt_encoders._helpful_crosses(table)}) %}
{% endmacro %}

{% macro _derived_name(column, ending, taken) %}
    {% set name = dbt_encoders._new_name(taken, (column.name ~ '_' ~ ending) | lower) %}
    {{ return(column.name ~ name[column.name | lower | length:]) }}
{% endmacro %}

{#- A gain in R² that chance would rarely give, and that is worth a column. -#}
{% macro _helps(table, gain) %}
    {{ return(gain > [0.002, 8 / ([table.target.present, table.sample_rows] | min)] | max) }}
{% endmacro %}

{#- The CTE `_enc_sample`: the labelled rows with `columns`, as c1, c2 and so on, and the folds of `out_of_fold`.
    Rows are chosen and numbered by a hash of their most varied columns, so the same table gives the same sample. -#}
{% macro _sample(table, columns) %}
    {% set usable = table.columns | selectattr('distinct') | sort(attribute='distinct', reverse=true) %}
    {% set hashed, target = [], dbt_encoders._own(table, table.target) %}
    {% for column in usable[:4] %}
        {% do hashed.append(dbt_encoders._hashed_alike(table, column)) %}
    {% endfor %}
    {% set hash = dbt_encoders._draw('propose', 0, dbt_encoders._hash_key(hashed or [target])) %}
    {% set share = table.sample_rows / table.target.present %}
    {% set is_varied = usable and usable[0].distinct >= 1000 %}
    {% set order = [] %}
    {% for column in columns if column.family != 'array' %}
        {% set name = 'c' ~ (columns.index(column) + 1) %}
        {% do order.append(dbt_encoders._text_order(dbt_encoders._text(name)) if column.family == 'text' else name) %}
    {% endfor %}
_enc_sample as {{ table.traits.store_hint }}(
    select *, mod(_enc_row, 5) as _enc_row_fold
    from (
        select
            *,
            row_number() over (order by _enc_hash, y{{ ', ' ~ order | join(', ')
                if order and not is_varied }}) as _enc_row,
        from (
            select
                {% for column in columns %}
                {{ dbt_encoders._own(table, column) }} as c{{ loop.index }},
                {% endfor %}
                {{ target }} as y,
                {{ hash | indent(16) }} as _enc_hash,
            from (select * from {{ table.relation }}) as _enc_source
            where {{ dbt_encoders._target_value(target, table.judged[0], table.traits) | indent(12) }} is not null
        ) as hashed
        {{ 'where _enc_hash < {}'.format((share * 4294967296) | int) if share < 1 and is_varied }}
    ) as numbered
    {{ 'where mod(_enc_row, {}) = 0'.format(dbt_encoders._step_of(share)) if share < 1 and not is_varied }}
),
{% endmacro %}

{#- Engines write fractions and timestamps in their own ways, so those are hashed as whole numbers. -#}
{% macro _hashed_alike(table, column) %}
    {% set sql = dbt_encoders._own(table, column) %}
    {% set size = [-column.low, column.high] | max if column.family == 'number' else 0 %}
    {% if column.family == 'timestamp' %}
        {{ return('cast({} as bigint)'.format(dbt_encoders._instant(sql))) }}
    {% elif column.get('fractions') and 1e-100 < size and size < 1e100 %}
        {% set scale = dbt_encoders._float(1e12 / size) %}
        {{ return('cast(floor({} * {}) as bigint)'.format(dbt_encoders._number(sql), scale)) }}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}

{#- Every how manyth row to take. A multiple of 5 would leave one fold. -#}
{% macro _step_of(share) %}
    {% set step = (1 / share) | round(0, 'ceil') | int %}
    {{ return(step + 1 if step % 5 == 0 else step) }}
{% endmacro %}

{#- Gives each trial its `r2`, the mean over the classes that are judged. One with `parts`, two other trials, also gets
    the `gain` of its encoding over a straight-line fit to theirs. -#}
{% macro _try(table, trials) %}
    {% set size = 4 if dbt_encoders._rereads(table.traits) else 40 // table.judged | length %}
    {% for batch in trials | batch(size) %}
        {% set tried, columns = [], [] %}
        {% for trial in batch + batch | selectattr('parts') | map(attribute='parts') | sum(start=[]) %}
            {% do tried.extend([] if trial.name in tried | map(attribute='name') else [trial]) %}
            {% do columns.extend(trial.columns | reject('in', columns) | list) %}
        {% endfor %}
        {% set spec, sums = {'target': 'y', 'derive': {}, 'encoders': []}, [] %}
        {% for trial in tried %}
            {% set key = [] %}
            {% for column in trial.columns %}
                {% do key.append('c' ~ (columns.index(column) + 1)) %}
            {% endfor %}
            {% do spec.derive.update({'d' ~ loop.index: dict(trial.rule, **{'from': key[0]})} if trial.rule else {}) %}
            {% set key, number = ['d' ~ loop.index] if trial.rule else key, loop.index %}
            {% for positive in table.judged %}
                {% do spec.encoders.append(dict({} if positive is none else {'positive': positive},
                    method='out_of_fold', columns=[key], fold_column='_enc_row_fold',
                        suffix='{}_{}'.format(number, loop.index))) %}
            {% endfor %}
        {% endfor %}
        {% do dbt_encoders._score(table, batch, tried, columns, dbt_encoders._read_spec(spec)) %}
    {% endfor %}
{% endmacro %}

{% macro _score(table, batch, tried, columns, spec) %}
    {% set figures, found, names = [], [], tried | map(attribute='name') | list %}
    {% for trial in batch %}
        {% for positive in table.judged %}
            {% set y, class = dbt_encoders._target_value('_enc_source.y', positive, table.traits), loop.index0 %}
            {% set values = [y] %}
            {% for each in trial.get('parts', []) + [trial] %}
                {% set output = spec.outputs[names.index(each.name) * table.judged | length + class] %}
                {% do values.append(dbt_encoders._column(output.name, spec)) %}
            {% endfor %}
            {% do found.append([trial, dbt_encoders._moments(table, values, figures)]) %}
        {% endfor %}
        {% do trial.update({'r2': 0, 'gain': 0}) %}
    {% endfor %}
    {% set ctes %}
{{ dbt_encoders._sample(table, columns) }}
_enc_tried as (
    {{ dbt_encoders._fit_transform('_enc_sample', spec, checked=false) | indent(4) }}
),
    {% endset %}
    {% do dbt_encoders._ask(table, figures, '_enc_tried', ctes) %}
    {% for trial, moments in found %}
        {% set last = 3 if 'parts' in trial else 1 %}
        {% set spread = dbt_encoders._covariance(moments, 0, 0) %}
        {% set error = moments['0 0'] - 2 * moments['0 ' ~ last] + moments['{0} {0}'.format(last)] if spread else 0 %}
        {% do trial.update({
            'r2': trial.r2 + ((1 - error / spread) / table.judged | length if spread else 0),
            'gain': trial.gain + (dbt_encoders._gain_of_third(moments) / table.judged | length if last == 3 else 0),
        }) %}
    {% endfor %}
{% endmacro %}

{#- Asks for the means of `values` and of their products, in a dict by position: '0', '0 1' and so on. They are taken
    from `origins`, by default the target's lowest value, which keeps the digits of a large one. -#}
{% macro _moments(table, values, figures, origins=none) %}
    {% set moments, shifted = {}, [] %}
    {% for value in values %}
        {% set origin = origins[loop.index0] if origins else table.target.get('low', 0) %}
        {% do shifted.append('({} - {})'.format(value, dbt_encoders._float(origin | float)) if origin
            else '(' ~ value ~ ')') %}
    {% endfor %}
    {% set present = shifted | join(' is not null and ') ~ ' is not null' %}
    {% for one in shifted %}
        {% set first = loop.index0 %}
        {% do figures.append([moments, first | string, 'avg(case when {} then {} end)'.format(present, one)]) %}
        {% for other in shifted[first:] %}
            {% do figures.append([moments, '{} {}'.format(first, first + loop.index0),
                'avg(case when {} then {} * {} end)'.format(present, one, other)]) %}
        {% endfor %}
    {% endfor %}
    {{ return(moments) }}
{% endmacro %}

{#- 0 where rounding is all that is left. -#}
{% macro _covariance(moments, one, other) %}
    {% set product = moments['{} {}'.format([one, other] | min, [one, other] | max)] %}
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

{#- Pairs of the six best categories. Trees find those of two small ones by themselves. -#}
{% macro _helpful_crosses(table) %}
    {% set singles, trials = [], [] %}
    {% for column in table.columns if column.kind in ['category', 'code'] %}
        {% do singles.append(column.trials['']) %}
    {% endfor %}
    {% set best = (singles | sort(attribute='r2', reverse=true))[:6] %}
    {% for one in best %}
        {% for other in best[loop.index:] if one.columns[0].distinct * other.columns[0].distinct > 200 %}
            {% do trials.append({'columns': one.columns + other.columns, 'parts': [one, other], 'rule': none,
                'name': [one.name, other.name] | string}) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_encoders._try(table, trials) %}
    {% set helpful = [] %}
    {% for trial in trials if dbt_encoders._helps(table, trial.gain / 3) %}
        {% do helpful.append(trial) %}
    {% endfor %}
    {{ return(helpful) }}
{% endmacro %}
