{#- A timeline has a cell for each level and each moment at which something happens to it: a row arrives, leaves a
    window, or looks back. Window functions along it then give what is seen at each moment. -#}

{#- A chain's cells along a timeline. Each row stands once for each of `moments`, which are SQL for a time, and
    `_enc_step` counts them from 0. A row also stands, as step -1 and with nothing to add, at the time when it looks
    back: so the timeline has a place to read its answer from. A NULL moment is skipped. -#}
{% macro _timeline(plan, chain, rows, asked, moments, aggregates, may_be_null, units={}) %}
    {% set first = 0 if asked == moments[0] else -1 %}
    {% set moments = ([asked] if first else []) + moments %}
    {% set moment = dbt_encoders._pick('_enc_step', moments, first) %}
    {% set steps = dbt_encoders._numbers('_enc_step', range(first, moments | length + first), plan.traits) %}
    {% set rows = dict(rows,
        joins=rows.joins + (['cross join {} as _enc_steps'.format(steps)] if moments | length > 1 else []),
        filters=rows.filters + ([moment ~ ' is not null'] if may_be_null else [])) %}
{{ dbt_encoders._cells(chain, chain.cells, rows, dict(units, _enc_moment=moment), aggregates,
    'what changes at each time' if moments | length > 1 else 'the sums at each time') }}
{% endmacro %}

{#- A timeline on which rows arrive and never leave: its `sql`, and for each measure the column that holds it and the
    merge of that column, in `columns`. Measures that differ only in their window share a column. -#}
{% macro _arrivals(plan, chain) %}
    {% if chain.view.counted %}
        {{ return(dbt_encoders._arrivals_of_values(plan, chain)) }}
    {% endif %}
    {% set timing, aggregates, columns, by_sql = chain.view.timing, {}, {}, {} %}
    {% set known, asked = dbt_encoders._known_time(timing), dbt_encoders._asked_time(timing) %}
    {% for measure in chain.measures %}
        {% set sql = dbt_encoders._aggregate(plan, measure,
            ['_enc_step = 0'] if measure.timing and asked != known else []) %}
        {% set column = by_sql.setdefault(sql, measure.column) %}
        {% do columns.update({measure.column: ['cell.' ~ column, plan.tables.merges[measure.merge]]}) %}
        {% do aggregates.update({column: sql}) %}
    {% endfor %}
    {% set rows = dbt_encoders._chain_rows(chain) %}
    {{ return({
        'sql': dbt_encoders._timeline(plan, chain, rows, asked, [known], aggregates, timing.known_may_be_null),
        'columns': columns,
    }) }}
{% endmacro %}
