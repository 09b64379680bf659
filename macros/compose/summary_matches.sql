{#- The periods whose totals differ between a summary and its source, or that only one of them has.
    Sums may differ by what rounding can do: 1e-16 for each row added, of the part that does not add exactly. -#}
{% macro _stale_periods(summary, source, spec, period) %}
    {% set target_ids = [] %}
    {% for output in spec.outputs if output.recipe.target or output.recipe.time %}
        {% do target_ids.append(dbt_encoders._stored_id(dbt_encoders._signature(spec, output.recipe, ['cells']))) %}
    {% endfor %}
    {% set rounding = '2e-16 * (16 + sum(train_rows))' %}

    {% set sql %}
with
-- The summary.
_enc_stored as (
    select * from {{ summary }}
),
-- The totals that the source gives now.
_enc_fresh as (
    {{ dbt_encoders._summarize(source, spec, period, levels=false) | indent(4) }}
),
-- The totals of both, with opposite signs.
_enc_both as (
    {% for table, sign in [['_enc_fresh', 1], ['_enc_stored', -1]] %}
    select
        {{ sign }} as _enc_sign,
        {% for column in ['period', 'target_id', 'known_time', 'train_rows', 'counted_rows', 'target_n', 'target_sum', 'target_sum_big'] %}
        {{ column }},
        {% endfor %}
        greatest(abs(target_min), abs(target_max)) as _enc_size,
    from {{ table }}
    where key_id = 0
    {{ 'union all' if loop.first }}
    {% endfor %}
),
-- Where the two differ by more than rounding.
_enc_differences as (
    select
        period,
        target_id,
        known_time,
        sum(case when _enc_sign = 1 then counted_rows else 0 end) as source_rows,
        sum(case when _enc_sign = -1 then counted_rows else 0 end) as summary_rows,
        case
            when target_id not in ({{ target_ids | unique | join(', ') or -1 }}) then 0
            when sum(_enc_sign * train_rows) <> 0 or abs(sum(_enc_sign * target_n)) > {{ rounding }} * sum(target_n) then 1
            when abs(sum(_enc_sign * target_sum_big) + sum(_enc_sign * target_sum))
                > {{ rounding }} * least(sum(target_n * _enc_size), 32768 * sum(train_rows)) + 1e-20 * sum(abs(target_sum_big)) then 1
            else 0
        end as _enc_target_differs,
    from _enc_both
    group by 1, 2, 3
),
select
    period,
    sum(source_rows) as source_rows,
    sum(summary_rows) as summary_rows,
    max(_enc_target_differs) = 1 as target_differs,
from _enc_differences
group by 1
having sum(_enc_differences.source_rows) <> sum(_enc_differences.summary_rows) or max(_enc_target_differs) = 1
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
