{#- A running total along each level's timeline. A window is a sliding frame. Finding where a frame starts is dearer
    than adding it up, so that is done once for each window, over whole microseconds, and not for each measure. -#}
{% macro _see_running(plan, chain) %}
    {% set measures, windows, runs = [], {}, {} %}
    {% for measure in chain.measures %}
        {% set pieces = dbt_encoders._anchored(chain, measure, windows) if measure.merge == 'squares'
            else [measure] %}
        {% do measures.extend(pieces) %}
        {% do runs.update({measure.column: dbt_encoders._squares_of_runs([pieces | map(attribute='column') | list])}
            if measure.merge == 'squares' else {}) %}
    {% endfor %}
    {% set placed = dbt_encoders._with_windows(chain, windows, 'each row beside the first value of its level') %}
    {% set timeline, seen, sizes = dbt_encoders._arrivals(plan, dict(placed.chain, measures=measures)), {}, {} %}
    {% for measure in measures %}
        {% set column, merge = timeline.columns[measure.column] %}
        {% set length = measure.lookback.length if measure.timing and not chain.view.counted else none %}
        {% set start = sizes.setdefault(length, '_enc_within_' ~ (sizes | length + 1)) if length else 'unbounded' %}
        {% do seen.update({measure.column: column if not measure.timing else dbt_encoders._over(
            merge.cells.format(column), chain.groups, '_enc_moment asc',
            'rows between {} preceding and 1 preceding'.format(start))}) %}
    {% endfor %}
{{ placed.sql }}
{{ timeline.sql }}
    {% if sizes %}
        {% set counts = {} %}
        {% for length, name in sizes.items() %}
            {% set frame = 'range between {}{} preceding and current row'.format(
                length, dbt_encoders._duration_note(length, chain.view.timing)) %}
            {% do counts.update({
                name: dbt_encoders._over('count(*)', chain.groups, 'cast(_enc_moment as bigint) asc', frame) ~ ' - 1',
            }) %}
        {% endfor %}
-- {{ chain.title }}: how many earlier times lie within each window
{{ chain.name }}_frames as (
    select
        {{ dbt_encoders._select_items(['cell.*'], counts) }}
    from {{ chain.cells }} as cell
),
    {% endif %}
-- {{ chain.title }}: what a row sees at each time, which is all that came before it{{ ' within its window' if sizes }}
{{ chain.seen }}{{ '_runs' if runs }} as (
    select
        {{ dbt_encoders._select_items(chain.groups + ['_enc_moment'], seen) }}
    from {{ chain.name ~ '_frames' if sizes else chain.cells }} as cell
),
    {% if runs %}
-- {{ chain.title }}: the same, with the squares about the mean
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(['*'], runs) }}
    from {{ chain.seen }}_runs
),
    {% endif %}
{% endmacro %}
