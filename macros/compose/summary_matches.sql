{#- The periods in which a cell differs between a summary and its source, or that only one of them has.
    Sums may differ by what rounding can do: 1e-16 for each row added, of the part that does not add exactly.
    Sets of cells that only one of the two holds are left out: a summary may serve a wider spec. -#}
{% macro _stale_periods(summary, source, spec, period) %}
    {% set rounding, places = '2e-16 * (16 + sum(train_rows))', ['period', 'key_id', 'target_id', 'known_time'] %}
    {% set texts = ['partition_key', 'level_key', 'signature'] %}
with
-- The summary.
_enc_stored as (
    select * from {{ summary }}
),
-- The summary that the source gives now.
_enc_fresh as (
    {{ dbt_encoders._nested(dbt_encoders._summarize(source, spec, period)) }}
),
-- The cells of both, with opposite signs.
_enc_both as (
    {% for table, sign in [['_enc_fresh', 1], ['_enc_stored', -1]] %}
    select
        {{ sign }} as _enc_sign,
        {{ dbt_encoders._listed(places + ['train_rows', 'counted_rows', 'target_n', 'target_sum', 'target_sum_big']) }}
        {% for column in texts %}
        {{ dbt_encoders._exact('cast({} as {})'.format(column, spec.traits.text)) }} as {{ column }},
        {% endfor %}
        target_min, target_max,
    from {{ table }}
    where row_kind = 'cell'
    {{ 'union all' if loop.first }}
    {% endfor %}
),
-- Where the two differ by more than rounding.
_enc_differences as (
    select
        {{ dbt_encoders._listed(places + texts) }}
        sum(case when _enc_sign = 1 and key_id = 0 then counted_rows else 0 end) as source_rows,
        sum(case when _enc_sign = -1 and key_id = 0 then counted_rows else 0 end) as summary_rows,
        case
            when min(_enc_sides_first) = min(_enc_sides_last) then 0
            when sum(_enc_sign * train_rows) <> 0
                or abs(sum(_enc_sign * target_n)) > {{ rounding }} * sum(target_n) then 1
            when min(target_min) <> max(target_min) or min(target_max) <> max(target_max) then 1
            when abs(sum(_enc_sign * target_sum_big) + sum(_enc_sign * target_sum))
                > {{ rounding }} * least(sum(target_n * _enc_size), 32768 * sum(train_rows)) + 1e-20
                    * sum(abs(target_sum_big)) then 1
            else 0
        end as _enc_differs,
    from (
        select
            *,
            max(greatest(abs(target_min), abs(target_max))) over (partition by period, target_id) as _enc_size,
            min(_enc_sign) over (partition by key_id, target_id) as _enc_sides_first,
            max(_enc_sign) over (partition by key_id, target_id) as _enc_sides_last,
        from _enc_both
    ) as cells
    {{ dbt_encoders._group_by(7) }}
),
select
    period,
    sum(source_rows) as source_rows,
    sum(summary_rows) as summary_rows,
    max(case when target_id <> 0 then _enc_differs else 0 end) = 1 as target_differs,
from _enc_differences
group by 1
having sum(_enc_differences.source_rows) <> sum(_enc_differences.summary_rows) or max(_enc_differs) = 1
{% endmacro %}
