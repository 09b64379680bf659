{#- A quantile cannot be merged from sums. So cells count each value of the target, and the values seen are put in
    order. Of N rows the quantile q lies at position q * (N - 1) from 0, between two values. -#}
{% macro _see_sorted(plan, chain) %}
    {% set units = chain.view.units | list %}
    {% set groups, y = chain.groups + units, chain.view.y %}
    {% set merged = {} %}
    {% for measure in chain.measures %}
        {% if measure.merge == 'quantile' %}
            {% set position = '{} * (_enc_all - 1)'.format(dbt_encoders._float(measure.fraction)) %}
            {% set below = 'min(case when _enc_up_to > floor({}) then _enc_y end)'.format(position) %}
            {% set above = 'min(case when _enc_up_to > floor({}) + 1 then _enc_y end)'.format(position) %}
            {% do merged.update(
                {measure.column: '{1}\n+ max({0} - floor({0})) * coalesce(\n    {2}\n    - {1}, 0)'.format(position,
                    below, above)}) %}
        {% else %}
            {% set rows = dbt_encoders._case({'n': '_enc_n', 'train_rows': '_enc_count'}, measure.kind,
                '_see_sorted') %}
            {% do merged.update({measure.column: plan.tables.merges[measure.merge].cells.format(rows)}) %}
        {% endif %}
    {% endfor %}
    {% set is_seen = ['cell._enc_n > 0'] + (['cell._enc_fold <> holdout._enc_fold'] if units else []) %}
    {% set seen = {'_enc_y': dbt_encoders._only_when(is_seen, 'cell._enc_y'),
        '_enc_n': 'coalesce({}, 0)'.format(dbt_encoders._only_when(is_seen, 'cell._enc_n'))} %}
    {% if units and chain.level and dbt_encoders._rereads(plan.traits) %}
        {% do seen.update({'_enc_is_own': 'case when cell._enc_fold = holdout._enc_fold then 1 end'}) %}
        {% do merged.update({'_enc_is_present': 'max(_enc_is_own)'}) %}
    {% endif %}
{{ dbt_encoders._cells(chain, chain.cells, dbt_encoders._chain_rows(chain),
    dict(dbt_encoders._unit_sql(plan, chain.view), _enc_y=y),
    {'_enc_count': 'count(*)', '_enc_n': 'cast(count({}) as {})'.format(y, plan.traits.float)},
        'the rows that have each value of the target') }}
-- {{ chain.title }}: the quantiles of what {{ 'the rows of each fold see' if units else 'is seen' }}
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(groups, merged) }}
    from (
        select
            *,
            {{ dbt_encoders._over('sum(_enc_n)', groups, '_enc_y asc',
                'rows between unbounded preceding and current row') | indent(12) }} as _enc_up_to,
            sum(_enc_n) over ({{ 'partition by ' ~ groups | join(', ') if groups }}) as _enc_all,
        from (
            select
                {{ dbt_encoders._select_items(dbt_encoders._of('cell', chain.groups + ['_enc_count'])
                    + dbt_encoders._of('holdout', units), seen, 16) }}
            from {{ chain.cells }} as cell
            {% if units %}
            {% set folds = '(select distinct {} from {})'.format(
                (plan.scope + units) | join(', '), (chain.totals or chain).cells) %}
            {{ dbt_encoders._left_join(dbt_encoders._few_enough(plan, chain.view.fold, folds),
                dbt_encoders._shared('cell', plan.scope), alias='holdout') | indent(8) }}
            {% endif %}
        ) as pairs
    ) as sorted
    {{ dbt_encoders._group_by(groups | length) }}
),
{% endmacro %}
