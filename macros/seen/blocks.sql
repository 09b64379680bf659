{#- A window or a half-life, with no sliding frame and nothing taken away. Time is cut into blocks as long as the
    window. A row sees what arrived earlier in its own block, and what arrived in the block before and has not yet left.
    Under a half-life rows are weighed as of the start of the block, so no weight is beyond 2^100 or far below 2^-100.
    `with_own` also counts what arrives at the very moment, and says in `<column>_own` how many values did. `asked_at`
    is the column by which rows find their answer, where the timeline is not their own. -#}
{% macro _see_blocks(plan, chain, with_own=false, asked_at=none) %}
    {% set timing, lookback = chain.view.timing, chain.view.lookback %}
    {% set known, asked = dbt_encoders._known_time(timing), dbt_encoders._asked_time(timing) %}
    {% set length = dbt_encoders._block_length(lookback.length) %}
    {% set size, leaves = dbt_encoders._float(length), dbt_encoders._leaves(known, lookback, timing) %}
    {% set block = 'floor({} / {})'.format(known, size) %}
    {#- A block that is shorter than the window leaves some rows to be seen from a third one. -#}
    {% set is_late = 'floor(({}) / {}) > {} + 1'.format(leaves, size, block) %}
    {% set third = [dbt_encoders._only_when([is_late], leaves)] if length < lookback.length else [] %}
    {% set decay = dbt_encoders._decay(known, '({} + _enc_step) * {}'.format(block, size), lookback, timing) %}
    {% set fading = dbt_encoders._decay('_enc_block * ' ~ size, '_enc_moment', lookback, timing) %}

    {% set groups, aggregates, sides, seen = chain.groups + ['_enc_block'], {}, {}, {} %}
    {% set windows, rest = {}, 'rows between unbounded preceding and current row' %}
    {% set within = ['cast({} as bigint)'.format(block)] %}
    {% set earlier = ['_enc_moment asc'] + ([rest] if with_own else []) %}
    {% for measure in chain.measures if measure.merge == 'squares' %}
        {% set runs = [] %}
        {% for step in range(3 if third else 2) %}
            {% do runs.append([]) %}
            {% for piece in dbt_encoders._anchored(chain, measure, windows, step, step == 0, within) %}
                {% set merged = plan.tables.merges[piece.merge].cells.format('cell.' ~ piece.column) %}
                {% do aggregates.update({piece.column: dbt_encoders._aggregate(plan, piece,
                    ['_enc_step = ' ~ step])}) %}
                {% do sides.update({
                    piece.column: dbt_encoders._over(merged, groups,
                        *(['_enc_moment desc', rest] if step else earlier)),
                }) %}
                {% do runs[-1].append(piece.column) %}
            {% endfor %}
        {% endfor %}
        {% do seen.update({measure.column: dbt_encoders._squares_of_runs(runs)}) %}
    {% endfor %}
    {% for measure in chain.measures if measure.merge != 'squares' %}
        {% set column, merge = measure.column, plan.tables.merges[measure.merge] %}
        {#- The rows that one cell adds up have faded alike. #}
        {% for ending, step in [['', '_enc_step = 0'], ['_leaving', '_enc_step > 0']] %}
            {% set faded = '\n* max({})'.format(dbt_encoders._of_row(dbt_encoders._only_when([step], decay)))
                if decay and 'weighed' in merge else '' %}
            {% do aggregates.update({column ~ ending: dbt_encoders._aggregate(plan, measure, [step]) ~ faded}) %}
        {% endfor %}
        {% do sides.update({
            column ~ '_arrived': dbt_encoders._over(merge.cells.format('cell.' ~ column), groups, *earlier),
            column ~ '_staying': dbt_encoders._over(
                merge.cells.format('cell.{}_leaving'.format(column)), groups, '_enc_moment desc', rest),
        }) %}
        {% set both = merge.two.format(column ~ '_arrived', column ~ '_staying').replace('\n', ' ') %}
        {% do seen.update({column: '({})\n* {}'.format(both, fading) if fading else both}) %}
        {% if with_own %}
            {% set own = column ~ '_own' %}
            {% do aggregates.update({own: dbt_encoders._aggregate(plan, dict(measure, merge='count'),
                ['_enc_step = 0'])}) %}
            {% do sides.update({own: own}) %}
            {% do seen.update({own: own}) %}
        {% endif %}
    {% endfor %}
    {% set placed = dbt_encoders._with_windows(chain, windows,
        'each row beside the first and the last value of its block') %}
    {% set own_block = block ~ ' + _enc_step' if asked == known
        else 'case when _enc_step < 0 then floor({} / {})\n    else {} + _enc_step\nend'.format(asked, size, block) %}
    {% set units = {'_enc_block': 'cast({} as bigint)'.format(own_block)} %}
    {% do units.update({'_enc_asked_at': 'case when _enc_step < 0 then {} end'.format(asked_at)} if asked_at else {}) %}
    {% set is_answer = '_enc_asked_at is not null' if asked_at
        else '_enc_block = floor(_enc_moment / {})'.format(size) %}
{{ placed.sql }}
{{ dbt_encoders._timeline(plan, chain, dbt_encoders._chain_rows(placed.chain), asked,
    [known, leaves] + third, aggregates,
    timing.known_may_be_null or third, units) }}
-- {{ chain.title }}: what a row sees at each time: arrivals in its block of time, and what stays from the last
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(chain.groups
            + ['_enc_asked_at as _enc_moment' if asked_at else '_enc_moment'], seen) }}
    from (
        select
            {{ dbt_encoders._select_items(chain.groups + units | list + ['_enc_moment'], sides, 12) }}
        from {{ chain.cells }} as cell
    ) as moments
    where {{ dbt_encoders._broad_filter(is_answer) }}
),
{% endmacro %}

{#- A time's block must be exact, and dividing by a fraction rounds. So such a window takes the power of 2 below it. -#}
{% macro _block_length(window) %}
    {% if window % 1 == 0 %}
        {{ return(window) }}
    {% endif %}
    {% for exponent in range(53, -1000, -1) if 2.0 ** exponent <= window %}
        {{ return(2.0 ** exponent) }}
    {% endfor %}
{% endmacro %}
