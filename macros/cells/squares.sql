{#- Sums of squares are always taken about a mean, never as Σy² - (Σy)²/n, which would lose a target of 1e9 plus small
    differences. Rows of one weight leave that to `var_pop`. Weighted ones need each cell's mean first. -#}

{% macro _centres(chain, rows, measures) %}
    {% set means = {} %}
    {% for measure in measures %}
        {% set conditions = measure.when + [measure.sql ~ ' is not null'] %}
        {% do means.update({'_enc_centre_' ~ measure.column: 'sum({})\n/ nullif(sum({}), 0)'.format(
            dbt_encoders._only_when(conditions, '{} * {}'.format(measure.weight, measure.sql)), dbt_encoders._only_when(conditions, measure.weight))}) %}
    {% endfor %}
{{ dbt_encoders._cells(chain, chain.name ~ '_centres', rows, chain.view.units, means, 'the means that squares are taken about') }}
{% endmacro %}

{% macro _weighed_squares(chain, measure) %}
    {% set squares = '{} * {}'.format(measure.weight, dbt_encoders._square('{} - _enc_centre_{}'.format(measure.sql, measure.column))) %}
    {{ return('sum({})'.format(dbt_encoders._only_when(measure.when, [measure.get('inner_squares'), squares] | select | join(' + ')))) }}
{% endmacro %}

{#- A product is much faster than `power`. -#}
{% macro _square(value) %}
    {{ return('({0}) * ({0})'.format(value)) }}
{% endmacro %}
