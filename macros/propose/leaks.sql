{#- Gives each of `columns` the share of the target's variance that it explains as a straight line, `line_r2`, and by
    where it is NULL, `null_r2`. It `is_parted` if its numbers part two classes without a single overlap. -#}
{% macro _fit_lines(table, columns) %}
    {% set asked, found, target, traits = [], [], table.target, table.traits %}
    {% for column in columns %}
        {% set sql, number = dbt_encoders._own(table, column), column.get('number', column) %}
        {% set is_finite = 'low' in number and [-number.low, number.high] | max < 1e100 %}
        {% do column.update({'line_r2': 0, 'null_r2': 0, 'is_parted': false}) %}
        {% if is_finite or column.present < table.rows %}
            {#- Taking the lowest value away keeps the digits of large ones. -#}
            {% do asked.append([{}, '{} - ({})'.format(dbt_encoders._float_of(column, sql, traits),
                dbt_encoders._float(number.low | float)) if is_finite
                else 'case when {} is not null then cast(0 as {}) end'.format(sql, traits.float)]) %}
            {% do found.append([column, asked[-1][0]]) %}
        {% endif %}
    {% endfor %}
    {% set y = '{} - ({})'.format(dbt_encoders._target_value(dbt_encoders._own(table, target), table.judged[0], traits),
        dbt_encoders._float(target.get('low', 0) | float)) %}
    {% do dbt_encoders._ask_each(table, asked, {
        'rows': 'count(*)', 'present': 'count(x)', 'y': 'avg(y)', 'y y': 'avg(y * y)',
        '0': 'avg(y + 0 * x)', '0 0': 'avg(y * y + 0 * x)', '1': 'avg(x)', '0 1': 'avg(x * y)', '1 1': 'avg(x * x)',
        'low0': 'min(case when y = 0 then x end)', 'high0': 'max(case when y = 0 then x end)',
        'low1': 'min(case when y > 0 then x end)', 'high1': 'max(case when y > 0 then x end)',
    }, '_enc_asked as (\nselect * from _enc_stacked where y is not null\n),', table.relation, {'y': y}) %}

    {% for column, sums in found if sums.present %}
        {% set spread, share = sums['y y'] - sums.y ** 2, sums.present / sums.rows %}
        {% if spread > 0 and share < 1 %}
            {% do column.update({'null_r2': (sums['0'] - sums.y) ** 2 * share / (1 - share) / spread}) %}
        {% endif %}
        {% set spreads = dbt_encoders._covariance(sums, 0, 0) * dbt_encoders._covariance(sums, 1, 1) %}
        {% if spreads > 0 and share >= 0.5 %}
            {% do column.update({
                'line_r2': dbt_encoders._covariance(sums, 0, 1) ** 2 / spreads,
                'is_parted': target.distinct == 2 and target.present >= 100
                    and (sums.low1 > sums.high0 or sums.high1 < sums.low0),
            }) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#- A column all but gives the target away if it explains 95% of it: by its levels, as a number, or by where it is NULL.
    A target may well follow the calendar that closely, so a date's size and levels do not count. -#}
{% macro _is_leak(table, column) %}
    {% set shares = [] if column.kind == 'date'
        else column.trials.values() | map(attribute='r2') | list + [dbt_encoders._r2_by_size(column)] %}
    {{ return(column.is_parted or ((shares + [column.null_r2]) | max >= 0.95 and table.target.present >= 20)) }}
{% endmacro %}

{#- The column, if any, whose many levels explain most of the target, as a customer's or a patient's id does. A model
    that leans on it fails on new levels. -#}
{% macro _likely_group(table) %}
    {% set best = {'r2': 0.6} %}
    {% for column in table.columns if not table.groups and column.trials.get('')
        and column.first_kind in ['category', 'integer'] and column.distinct > 30 %}
        {% set r2 = column.trials[''].r2 %}
        {% do best.update({'r2': r2, 'column': column} if r2 > best.r2
            and (column.first_kind == 'category' or dbt_encoders._r2_by_size(column) < r2 / 3) else {}) %}
    {% endfor %}
    {{ return(best.get('column')) }}
{% endmacro %}
