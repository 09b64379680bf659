{#- Isotonic regression in closed form. A rising fit steps up just before a bin if every run of bins that ends there has
    a lower mean than every run that starts there. Between steps it is the bins' weighted mean. A falling fit is the
    mirror image. Pairs of bins are only summed up, never sorted or kept.
    The result is the CTE `<lookup>_fits`. The NULL bin, special values and bins with nothing seen keep their means. -#}
{% macro _isotonic(lookup, table, terms) %}
    {% set groups = lookup.scope + lookup.view.units | list %}
    {% set steps = {
        'bins': 'each bin with its smoothed mean, and its weight n + m',
        'shares': 'both in a form that sums can be subtracted in: centred, and no share below 1e-12',
        'sums': 'the sums of the bins before each',
        'runs': 'the means of the runs that end just before each bin, and of those that start at it',
        'blocks': 'the number of steps up to each bin, rising and falling',
        'pooled': 'the mean of the bins between two steps',
        'fits': 'the fit in the chosen direction, which rounding must not turn back',
    } %}
    {% set columns = {'bins': {'_enc_bin': 'coalesce({}, -1)'.format(dbt_encoders._bin_number(lookup))}} %}
    {% for term in terms %}
        {% for step, added in dbt_encoders._isotonic_columns(lookup, term, groups).items() %}
            {% do columns.setdefault(step, {}).update(added) %}
        {% endfor %}
    {% endfor %}

    {% set name, bin_keys = lookup.name, groups + ['_enc_bin'] %}
    {% set sources = {
        'bins': table, 'shares': name ~ '_bins', 'sums': name ~ '_shares', 'runs': name ~ '_sums as here',
        'blocks': name ~ '_sums as here', 'pooled': name ~ '_blocks', 'fits': name ~ '_pooled',
    } %}
    {% set run_keys = {} %}
    {% for key in bin_keys %}
        {% do run_keys.update({'_enc_run' ~ key[4:]: 'here.' ~ key}) %}
    {% endfor %}
    {% for step, comment in steps.items() %}
-- {{ lookup.title }}: {{ comment }}
{{ name }}_{{ step }} as (
    select
        {{ dbt_encoders._select_items([], dict(run_keys, **columns.runs)) if step == 'runs'
            else dbt_encoders._select_items(['*'], columns[step]) }}
    from {{ sources[step] }}
        {% if step == 'runs' %}
    {{ dbt_encoders._left_join(name ~ '_sums', dbt_encoders._shared('here', groups), alias='other') }}
    {{ dbt_encoders._group_by(bin_keys | length) }}
        {% elif step == 'blocks' %}
    {{ dbt_encoders._left_join(name ~ '_runs', run_keys) }}
        {% endif %}
),
    {% endfor %}
{% endmacro %}

{% macro _bin_number(lookup) -%}
    cast({{ '_enc_level' if lookup.unpacked else dbt_encoders._unpack('_enc_level', 1) }} as bigint)
{%- endmacro %}

{#- The conditions that a level is one of the bins in a row: neither NULL nor a special value. -#}
{% macro _is_ordinary_bin(lookup) %}
    {% set bin = dbt_encoders._bin_number(lookup) %}
    {% set conditions = [bin ~ ' >= 0'] %}
    {% for key, first in lookup.first_special.items() %}
        {% do conditions.append(('(_enc_key <> {} or {} < {})'.format(key, bin, first) if lookup.is_stacked
            else '{} < {}'.format(bin, first))) %}
    {% endfor %}
    {{ return(conditions) }}
{% endmacro %}

{#- {step: {column: SQL}} for one term. -#}
{% macro _isotonic_columns(lookup, term, groups) %}
    {% set name, so_far = term.column, 'rows between unbounded preceding and current row' %}
    {% set weight, mean, share, offset = name ~ '_weight', name ~ '_plain', name ~ '_share', name ~ '_offset' %}
    {% set of_all = dbt_encoders._over_all(groups, ['_enc_bin']) %}
    {% set is_fitted = dbt_encoders._is_ordinary_bin(lookup) + [dbt_encoders._term_sql(term, '{n} > 0')] %}
    {% set columns = {
        'bins': {
            mean: dbt_encoders._term_sql(term, term.sql),
            weight: dbt_encoders._only_when(is_fitted, dbt_encoders._term_sql(term, '{n} + {m}')),
        },
        'shares': {
            share: dbt_encoders._only_when([weight ~ ' > 0'],
                'greatest({0} / sum({0}) {1}, 1e-12)'.format(weight, of_all)),
            offset: '{1} - sum({0} * {1}) {2}\n/ sum({0}) {2}'.format(weight, mean, of_all),
        },
        'sums': {
            name ~ '_n': 'coalesce({}, 0)'.format(dbt_encoders._over('sum({})'.format(share), groups, '_enc_bin asc')),
            name ~ '_s': 'coalesce({}, 0)'.format(
                dbt_encoders._over('sum({} * {})'.format(share, offset), groups, '_enc_bin asc')),
        },
        'runs': {}, 'blocks': {}, 'pooled': {},
    } %}
    {% set run = {
        'before': 'case when other._enc_bin < here._enc_bin and other.{0}_share > 0\n'
            ~ '    then (here.{0}_s - other.{0}_s) / (here.{0}_n - other.{0}_n) end',
        'after': 'case when other._enc_bin >= here._enc_bin and other.{0}_share > 0\n'
            ~ '    then (other.{0}_s - here.{0}_s + other.{0}_share * other.{0}_offset)\n'
            ~ '        / (other.{0}_n - here.{0}_n + other.{0}_share) end',
    } %}
    {% set fits, errors = {}, {} %}
    {% for direction, way, last, first, compared in [
        ['increasing', 'rising', 'max', 'min', '<'], ['decreasing', 'falling', 'min', 'max', '>'],
    ] if term.by in [direction, 'auto'] %}
        {% set fit = name ~ '_' ~ way %}
        {% set is_step = 'case when {0} > 0 and {1}_before {2} {1}_after then 1 end'.format(share, fit, compared) %}
        {% set of_block = dbt_encoders._over_all(groups + [fit ~ '_block'], ['_enc_bin']) %}
        {% do columns.runs.update({
            fit ~ '_before': '{}({})'.format(last, run.before.format(name)),
            fit ~ '_after': '{}({})'.format(first, run.after.format(name)),
        }) %}
        {% do columns.blocks.update({
            fit ~ '_block': dbt_encoders._over('count({})'.format(is_step), groups, '_enc_bin asc', so_far),
        }) %}
        {% do columns.pooled.update({fit: 'sum({0} * {1}) {2}\n/ sum({0}) {2}'.format(share, mean, of_block)}) %}
        {% do fits.update({direction: dbt_encoders._over('{}({})'.format(last, fit), groups,
            '_enc_bin asc', so_far)}) %}
        {% do errors.update({direction: 'sum({} * power({} - {}, 2)) {}'.format(weight, fit, mean, of_all)}) %}
    {% endfor %}
    {% set chosen -%}
case
    when {{ weight }} is null then {{ mean }}
    {%- if term.by == 'auto' %}
    {#- The factor keeps rounding from breaking a tie. #}
    when {{ errors.increasing }}
        <= {{ errors.decreasing }} * (1 + 1e-9)
        then {{ fits.increasing | indent(8) }}
    {%- endif %}
    else {{ fits.values() | list | last | indent(4) }}
end
    {%- endset %}
    {{ return(dict(columns, fits={name: chosen})) }}
{% endmacro %}
