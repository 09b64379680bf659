{#- The past, written once. At time t a row known at k is seen where k < t <= `_leaves(k)`, and weighs `_decay(k, t)`.
    Training rows find that along a timeline, and a fit as of one time; both add and compare alike, so they round alike. -#}

{% macro _leaves(known, lookback) %}
    {{ return('{} + {}'.format(known, dbt_encoders._float(lookback.length))) }}
{% endmacro %}

{% macro _decay(earlier, later, lookback) %}
    {{ return('power(2, ({} - {}) / {})'.format(earlier, later, dbt_encoders._float(lookback.half_life)) if lookback.half_life else none) }}
{% endmacro %}

{#- The `conditions` and `factor` of a measure in a fit. Without `as_of` it sees every row that is known. -#}
{% macro _seen_as_of(plan, measure) %}
    {% set known, now, lookback = measure.known, measure.timing.now, measure.lookback %}
    {% if plan.as_of is none %}
        {{ return({'conditions': [known ~ ' is not null']}) }}
    {% endif %}
    {{ return({
        'conditions': ['{} < {}'.format(known, now)] + (['{} >= {}'.format(dbt_encoders._leaves(known, lookback), now)] if lookback.length else []),
        'factor': dbt_encoders._decay(known, now, lookback),
    }) }}
{% endmacro %}

{#- A chain's cells along a timeline. Each row stands once for each of `moments`, which are SQL for a time, and `_enc_step`
    counts them from 0. A row also stands, as step -1 and with nothing to add, at the time when it looks back: so the
    timeline has a place to read its answer from. A NULL moment is skipped. -#}
{% macro _timeline(plan, chain, rows, asked, moments, aggregates, may_be_null, units={}) %}
    {% set first = 0 if asked == moments[0] else -1 %}
    {% set moments = ([asked] if first else []) + moments %}
    {% set moment = dbt_encoders._pick('_enc_step', moments, first) %}
    {% if moments | length > 1 %}
        {% do rows.joins.append('cross join {} as _enc_steps'.format(dbt_encoders._numbers('_enc_step', range(first, moments | length + first), plan.traits))) %}
    {% endif %}
    {% do rows.filters.extend([moment ~ ' is not null'] if may_be_null else []) %}
{{ dbt_encoders._cells(chain, chain.cells, rows, dict(units, _enc_moment=moment), aggregates,
    'what changes at each time' if moments | length > 1 else 'the sums at each time') }}
{% endmacro %}

{#- The `sql` of a timeline on which rows arrive and never leave, and the column of it that holds each measure. -#}
{% macro _arrivals(plan, chain) %}
    {% if chain.view.counted %}
        {{ return(dbt_encoders._arrivals_of_values(plan, chain)) }}
    {% endif %}
    {% set timing, aggregates, columns, by_sql = chain.view.timing, {}, {}, {} %}
    {% for measure in chain.measures %}
        {% set sql = dbt_encoders._aggregate(plan, measure, ['_enc_step = 0'] if measure.timing and timing.asked != timing.known else []) %}
        {% do columns.update({measure.column: by_sql.setdefault(sql, measure.column)}) %}
        {% do aggregates.update({by_sql[sql]: sql}) %}
    {% endfor %}
    {{ return({
        'sql': dbt_encoders._timeline(plan, chain, dbt_encoders._chain_rows(plan, chain), timing.asked, [timing.known], aggregates, timing.known_may_be_null),
        'columns': columns,
    }) }}
{% endmacro %}

{#- A running total along each level's timeline. A window is a sliding frame. Finding where a frame starts is dearer
    than adding it up, so that is done once for each window, over whole microseconds, and not for each measure. -#}
{% macro _see_running(plan, chain) %}
    {% set timeline, seen, sizes = dbt_encoders._arrivals(plan, chain), {}, {} %}
    {% for measure in chain.measures %}
        {% set column = 'cell.' ~ timeline.columns[measure.column] %}
        {% set slides = measure.timing and measure.lookback.length and not chain.view.counted %}
        {% set start = sizes.setdefault(measure.lookback.length, '_enc_within_' ~ (sizes | length + 1)) if slides else 'unbounded' %}
        {% do seen.update({measure.column: column if not measure.timing else dbt_encoders._over(
            plan.tables.merges[measure.merge].cells.format(column), chain.groups, '_enc_moment asc',
            'rows between {} preceding and 1 preceding'.format(start))}) %}
    {% endfor %}
{{ timeline.sql }}
    {% if sizes %}
        {% set counts = {} %}
        {% for length, name in sizes.items() %}
            {% do counts.update({name: dbt_encoders._over('count(*)', chain.groups, 'cast(_enc_moment as bigint) asc',
                'range between {} preceding and current row'.format(length)) ~ ' - 1'}) %}
        {% endfor %}
-- {{ chain.title }}: how many earlier times lie within each window
{{ chain.name }}_frames as (
    select
        {{ dbt_encoders._select_items(['cell.*'], counts) }}
    from {{ chain.cells }} as cell
),
    {% endif %}
-- {{ chain.title }}: what a row sees at each time, which is all that came before it{{ ' within its window' if sizes }}
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(chain.groups + ['_enc_moment'], seen) }}
    from {{ chain.name ~ '_frames' if sizes else chain.cells }} as cell
),
{% endmacro %}
