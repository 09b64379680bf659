{#- On a cluster one running total would send a common level, and the prior, through one worker. So time is cut into
    about 1000 spans, each summed on its own and then merged with the spans before it. -#}
{% macro _see_spans(plan, chain) %}
    {% set timeline, earlier, seen = dbt_encoders._arrivals(plan, chain), {}, {} %}
    {% set groups = chain.groups + ['_enc_span'] %}
    {% for measure in chain.measures %}
        {% set column, merge = timeline.columns[measure.column] %}
        {% set aggregate = merge.cells.format(column) %}
        {% if measure.timing %}
            {% set before = dbt_encoders._over(merge.cells.format(aggregate if dbt_encoders._is_whole(measure)
                else dbt_encoders._exact_sum(column)), chain.groups, '_enc_span asc') %}
            {% set so_far = dbt_encoders._over(aggregate, dbt_encoders._of('cell', groups), '_enc_moment asc') %}
            {% do earlier.update({measure.column: before}) %}
            {% do seen.update({measure.column: merge.two.format('earlier.' ~ measure.column, so_far)}) %}
        {% else %}
            {% do seen.update({measure.column: column}) %}
        {% endif %}
    {% endfor %}
    {% set time = chain.view.timing.asked.name %}
{{ timeline.sql }}
-- {{ chain.title }}: the span of time that each cell is in
{{ chain.name }}_spans as (
    select
        cell.*,
        case
            when _enc_moment >= _enc_last then 1000
            when _enc_moment <= _enc_first then 0
            else cast(floor((_enc_moment - _enc_first) / (_enc_last - _enc_first) * 1000) as bigint)
        end as _enc_span,
    from {{ chain.cells }} as cell
    cross join (select min({{ time }}) as _enc_first, max({{ time }}) as _enc_last from {{ plan.rows }}) as bounds
),
-- {{ chain.title }}: all that came before each span
{{ chain.name }}_before as (
    select
        {{ dbt_encoders._select_items(groups, earlier) }}
    from {{ chain.name }}_spans as cell
    {{ dbt_encoders._group_by(groups | length) }}
),
-- {{ chain.title }}: what a row sees at each time, which is the earlier spans and its own so far
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(dbt_encoders._of('cell', chain.groups + ['_enc_moment']), seen) }}
    from {{ chain.name }}_spans as cell
    {{ dbt_encoders._left_join(chain.name ~ '_before', dbt_encoders._shared('cell', groups),
        chain.unpacked, 'earlier') }}
),
{% endmacro %}
