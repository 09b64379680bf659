{#- A window of n rows. A row's rank counts its level's rows that are known by the time it is, and a row looks back from
    one past the number known before its time. On that timeline the window is simply n long, and ties stay together. -#}
{% macro _see_ranks(plan, chain) %}
    {% set timing, name, rows = chain.view.timing, chain.name, dbt_encoders._chain_rows(plan, chain) %}
    {% set known, asked = dbt_encoders._known_time(timing), dbt_encoders._asked_time(timing) %}
    {% set arrived = {'_enc_arrived': 'count(*)' if known == asked else 'count(case when _enc_step = 0 then 1 end)'} %}
    {% set total = dbt_encoders._over(
        'sum(_enc_arrived)', chain.groups, '_enc_moment asc', 'rows between unbounded preceding and current row') %}
{{ dbt_encoders._timeline(plan, dict(chain, cells=name ~ '_counts'), rows, asked, [known], arrived, timing.known_may_be_null) }}
-- {{ chain.title }}: the rank of the rows that arrive at each time, and of those that look back from it
{{ name }}_ranks as {{ plan.traits.store_hint }}(
    select
        {{ dbt_encoders._listed(chain.groups + ['_enc_moment']) }}
        cast({{ total | indent(8) }} as {{ plan.traits.float }}) as _enc_rank,
        cast({{ total | indent(8) }} - _enc_arrived + 1 as {{ plan.traits.float }}) as _enc_next_rank,
    from {{ name }}_counts
),
-- {{ chain.title }}: each row with its two ranks
{{ name }}_ranked as (
    select
        _enc_row.*,
        arriving._enc_rank,
        {{ 'arriving' if known == asked else 'asking' }}._enc_next_rank,
    from {{ rows.table }} as _enc_row
    {% for alias, time in [['arriving', known]] + ([] if known == asked else [['asking', asked]]) %}
    {{ dbt_encoders._left_join(name ~ '_ranks', dbt_encoders._cell_places(chain, rows, {'_enc_moment': time}), chain.unpacked, alias) }}
    {% endfor %}
    {{ 'where ' ~ rows.filters | join(' and ') if rows.filters }}
),
    {% set by_rank = {
        'time': {'is_whole': true}, 'known': {'name': '_enc_rank'}, 'asked': {'name': '_enc_next_rank'},
        'delay': 0, 'refresh': none, 'known_may_be_null': timing.known_may_be_null,
    } %}
{{ dbt_encoders._sight_sql()[chain.view.inner](plan, dict(chain,
    source=dict(chain.source, table=name ~ '_ranked'), view=dict(chain.view, timing=by_rank), seen=name ~ '_by_rank')) }}
-- {{ chain.title }}: what a row sees at each time
{{ chain.seen }} as (
    select
        {{ dbt_encoders._listed(dbt_encoders._of('ranks', chain.groups + ['_enc_moment'])) }}
        {{ dbt_encoders._listed(dbt_encoders._of('by_rank', chain.measures | map(attribute='column') | list)) }}
    from {{ name }}_ranks as ranks
    {{ dbt_encoders._left_join(name ~ '_by_rank',
        dict(dbt_encoders._shared('ranks', chain.groups), _enc_moment='ranks._enc_next_rank'), chain.unpacked, 'by_rank') }}
),
{% endmacro %}
