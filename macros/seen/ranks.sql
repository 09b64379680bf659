{#- A window of n rows is one of time, on a timeline that counts the level's rows back from its latest. A row arrives
    at -2 times the number of later rows, so rows that tie stay together. One that looks back does so just after the
    last of those before it. -#}
{% macro _see_ranks(plan, chain) %}
    {% set timing, rows = chain.view.timing, dbt_encoders._chain_rows(chain) %}
    {% set moment = dbt_encoders._pick('_enc_arrives',
        [dbt_encoders._asked_time(timing), dbt_encoders._known_time(timing)], 0) %}
    {% set level = dbt_encoders._cell_places(chain, rows, {}).values() | list %}
    {% set ahead = dbt_encoders._over('sum(_enc_arrives)', level, '_enc_at desc, _enc_arrives desc',
        'rows between unbounded preceding and current row') %}
-- {{ chain.title }}: each row as it arrives and as it looks back, with its place among the level's rows
{{ chain.name }}_ranked as (
    select
        *,
        case when _enc_arrives = 1
            then 2e0 - 2 * rank() over (partition by {{ level | join(', ') }}, _enc_arrives order by _enc_at desc)
        end as _enc_arrival,
        case when _enc_arrives = 0
            then 1e0 - 2 * {{ ahead | indent(12) }}
        end as _enc_look,
    from (
        select _enc_row.*, _enc_arrives, {{ moment | indent(8) }} as _enc_at
        from {{ rows.table }} as _enc_row
        cross join {{ dbt_encoders._numbers('_enc_arrives', [0, 1], plan.traits) }} as _enc_sides
        where {{ (rows.filters + [moment ~ ' is not null']) | join(' and ') | indent(8) }}
    ) as _enc_row
),
    {% set by_rank = {
        'time': {'is_whole': true}, 'known': {'name': '_enc_arrival'}, 'asked': {'name': '_enc_look'},
        'delay': 0, 'refresh': none, 'known_may_be_null': true,
    } %}
    {% set lookback = dict(chain.view.lookback, length=2 * chain.view.lookback.length) %}
{{ dbt_encoders._see_blocks(plan, dict(chain,
    source=dict(chain.source, table=chain.name ~ '_ranked'), view=dict(chain.view, timing=by_rank, lookback=lookback),
), asked_at='_enc_at') }}
{% endmacro %}
