{#- Isotonic regression in closed form. Rising, the fit at bin i is the largest, over starts j <= i, of the smallest, over
    ends k >= i, of the weighted mean of the bins j to k. Falling, largest and smallest change places.
    Each bin of `table` stands once for each start, so it all takes windows and no self-join. The result is the CTE
    `<lookup>_fits`, in which the NULL bin, and any bin with nothing seen, keeps its smoothed mean. -#}
{% macro _isotonic(plan, lookup, table, terms) %}
    {% set groups = lookup.scope + lookup.view.units | list %}
    {% set from_start, of_bin = groups + ['_enc_start'], 'over (partition by {})'.format((groups + ['_enc_bin']) | join(', ')) %}
    {% set of_all = 'over ({})'.format('partition by ' ~ groups | join(', ') if groups else '') %}
    {% set so_far = 'rows between unbounded preceding and current row' %}
    {% set bin = '_enc_level' if lookup.unpacked else dbt_encoders._unpack('_enc_level', 1) %}

    {% set bins, means, ends, fits, chosen = {'_enc_bin': 'coalesce({}, -1)'.format('cast({} as bigint)'.format(bin))}, {}, {}, {}, {} %}
    {% for term in terms %}
        {% set name = term.column %}
        {% set weight, mean, rising, falling = name ~ '_weight', name ~ '_plain', name ~ '_rising', name ~ '_falling' %}
        {% do bins.update({
            mean: dbt_encoders._term_sql(term, term.sql),
            weight: dbt_encoders._only_when([bin ~ ' is not null', dbt_encoders._term_sql(term, '{n} > 0')], dbt_encoders._term_sql(term, '{n} + {m}')),
        }) %}
        {% do means.update({name ~ '_pooled': '{}\n/ {}'.format(
            dbt_encoders._over('sum({} * {})'.format(weight, mean), from_start, '_enc_bin asc', so_far),
            dbt_encoders._over('sum({})'.format(weight), from_start, '_enc_bin asc', so_far))}) %}
        {% for fit, inner, outer in [[rising, 'min', 'max'], [falling, 'max', 'min']] %}
            {% do ends.update({fit ~ '_end': dbt_encoders._over('{}({}_pooled)'.format(inner, name), from_start, '_enc_bin desc', so_far)}) %}
            {% do fits.update({fit: '{}({}_end) {}'.format(outer, fit, of_bin)}) %}
        {% endfor %}
        {#- The factor keeps rounding from breaking a tie. -#}
        {% set error = 'sum({} * power({} - {}, 2)) {}' %}
        {% set rises_better = '{}\n        <= {} * (1 + 1e-9)'.format(
            error.format(weight, rising, mean, of_all), error.format(weight, falling, mean, of_all)) %}
        {% set rises = {'increasing': 'true', 'decreasing': 'false'}.get(term.by, rises_better) %}
        {% do chosen.update({name: 'case\n    when {} is null then {}\n    when {} then {}\n    else {}\nend'.format(weight, mean, rises, rising, falling)}) %}
    {% endfor %}
    {% set steps = [
        ['bins', table, bins, 'each bin with its smoothed mean, and its weight n + m'],
        ['runs', none, means, 'the mean of the bins from each start up to this one'],
        ['ends', lookup.name ~ '_runs', ends, 'the smallest and largest such mean that ends here or later'],
        ['starts', lookup.name ~ '_ends', fits, 'the rising and the falling fit, over all starts'],
        ['fits', lookup.name ~ '_starts', chosen, 'the fit in the chosen direction'],
    ] %}
    {% for step, source, columns, comment in steps %}
-- {{ lookup.title }}: {{ comment }}
{{ lookup.name }}_{{ step }} as (
    select
        {{ dbt_encoders._select_items(['*'], columns) }}
        {% if source %}
    from {{ source }}
    {{ 'where _enc_start = 0' if loop.last }}
        {% else %}
    from {{ lookup.name }}_bins
    cross join (
        {{ dbt_encoders._constants(['_enc_start'], range(lookup.bin_count) | batch(1), plan.traits) | indent(4) }}
    ) as starts
    where _enc_start <= _enc_bin or _enc_start = 0
        {% endif %}
),
    {% endfor %}
{% endmacro %}
