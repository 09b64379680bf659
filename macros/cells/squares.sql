{#- Sums of squares are always taken about a mean, never as Σy² - (Σy)²/n, which would lose a target of 1e9 plus small
    differences. Rows of one weight leave that to `var_pop`, if it can take them in order. Others need each cell's mean
    first: its centre.

    A mean near 1e9 is itself rounded to 1e-7. That is lost in a smoothed mean of the same size, but shows in a
    deviation. So `exact` squares always take a centre, and correct for how far it lies from the true mean. -#}

{% macro _centres(plan, chain, rows, measures) %}
    {% set means = {} %}
    {% for measure in measures %}
        {% do means.update({'_enc_centre_' ~ measure.column: '{}\n/ nullif({}, 0)'.format(
            dbt_encoders._aggregate(plan, dict(measure, merge='sum')),
                dbt_encoders._aggregate(plan, dict(measure, merge='count')))}) %}
    {% endfor %}
{{ dbt_encoders._cells(chain, chain.name ~ '_centres', rows, dbt_encoders._unit_sql(plan, chain.view), means,
    'the means that squares are taken about') }}
{% endmacro %}

{#- A centred measure's columns in a cell, {column: aggregate}. Where folds will merge exact squares, the cell's mean is
    kept in two parts, `_base` and `_shift`. -#}
{% macro _centred_squares(plan, measure) %}
    {% set centre = '_enc_centre_' ~ measure.column %}
    {% set distance = measure.distance.format(centre=centre) if measure.exact and 'distance' in measure
        else '{} - {}'.format(measure.sql, centre) %}
    {% set square = [measure.weight, dbt_encoders._square(distance)] | select | join(' * ') %}
    {% set squares = dbt_encoders._exact_sum(dbt_encoders._of_row(
        dbt_encoders._only_when(measure.when, [measure.get('inner_squares'), square] | select | join(' + ')))) %}
    {% if not measure.exact %}
        {{ return({measure.column: squares}) }}
    {% endif %}
    {% set total = dbt_encoders._aggregate(plan, dict(measure, merge='sum', sql='({})'.format(distance))) %}
    {% set size = dbt_encoders._aggregate(plan, dict(measure, merge='count')) %}
    {% set columns = {measure.column: dbt_encoders._about_true_mean(squares, total, size)} %}
    {% if 'sums' in measure %}
        {% do columns.update({measure.column ~ '_base': 'max({})'.format(dbt_encoders._of_row(centre)),
            measure.column ~ '_shift': '{}\n/ nullif({}, 0)'.format(total, size)}) %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}

{#- The squares of the cells that meet `seen`, moved from each cell's own mean to the mean of them all, which is near
    the column `<measure>_centre`. -#}
{% macro _merged_squares(plan, chain, measure, seen) %}
    {% set n, s = measure.sums %}
    {% set distance = ('{0}_base - {0}_centre + {0}_shift' if measure.exact
        else '{1} / nullif({2}, 0) - {0}_centre').format(measure.column, s, n) %}
    {% set sums = [] %}
    {% for value in ['{} + {} * power({}, 2)'.format(measure.column, n, distance),
        '{} * ({})'.format(n, distance), n] %}
        {% do sums.append(dbt_encoders._merged(plan, chain, dict(measure, merge='sum'),
            dbt_encoders._only_when(seen, value))) %}
    {% endfor %}
    {{ return(dbt_encoders._about_true_mean(*sums) if measure.exact else sums[0]) }}
{% endmacro %}

{#- From the sums of the distances to a centre, and of their squares. Rounding can leave a 0 just below 0, and `abs`
    keeps a NULL on every engine, which `greatest` does not. -#}
{% macro _about_true_mean(squares, total, size) %}
    {{ return('abs({0}\n- {1}\n* ({1}\n/ nullif({2}, 0)))'.format(squares, total, size)) }}
{% endmacro %}

{#- A product is much faster than `power`. -#}
{% macro _square(value) %}
    {{ return('({0}) * ({0})'.format(value)) }}
{% endmacro %}
