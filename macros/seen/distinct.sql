{#- A timeline for the number of different values. A value adds 1 when it arrives, and takes that away again when it
    next arrives or leaves the window, whichever is first. These are whole numbers, so nothing is lost. -#}
{% macro _arrivals_of_values(plan, chain) %}
    {% set timing, lookback, counted = chain.view.timing, chain.view.lookback, chain.view.counted.name %}
    {% set units = {
        '_enc_value': counted,
        '_enc_known': dbt_encoders._only_when([counted ~ ' is not null'], dbt_encoders._known_time(timing)),
        '_enc_asked': dbt_encoders._asked_time(timing),
    } %}
    {% set leaves = dbt_encoders._leaves('_enc_known', lookback, timing) if lookback.length else none %}
    {% set ends = 'case when _enc_next < {0}\n    then _enc_next else {0} end'.format(leaves) if leaves
        else '_enc_next' %}
    {% set column = chain.measures[0].column %}
    {% set change = 'cast(sum(case _enc_step when 0 then 1 when 1 then -1 else 0 end) as {})'.format(
        plan.traits.float) %}
    {% set rows = {'table': chain.name ~ '_next', 'joins': [], 'filters': [], 'level': '_enc_row._enc_level'} %}
    {% set sql %}
{{ dbt_encoders._cells(chain, chain.name ~ '_times', dbt_encoders._chain_rows(chain), units, {},
    'the times at which each value arrives') }}
-- {{ chain.title }}: when the same value next arrives
{{ rows.table }} as (
    select
        *,
        lead(_enc_known) over (
            partition by {{ (chain.groups + ['_enc_value']) | join(', ') }} order by _enc_known asc nulls last
        ) as _enc_next,
    from {{ chain.name }}_times
),
{{ dbt_encoders._timeline(plan, chain, rows, '_enc_asked', ['_enc_known', ends], {column: change}, true) }}
    {% endset %}
    {{ return({'sql': sql, 'columns': {column: ['cell.' ~ column, plan.tables.merges.sum]}}) }}
{% endmacro %}
