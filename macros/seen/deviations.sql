{#- Squares along a timeline. Sums of y and y * y would lose the cents of 1e12, and a mean is not known beforehand.
    So each run of rows is measured from an anchor: a value that is seen whenever any of the run is. The squares about
    it exceed those about the mean at most n times, and no row that may not be seen leaves a trace. -#}

{#- The four measures that stand for `measure` over the rows of one run, which begins at its `first` or its last row.
    A run is a level's rows, or those that also share `within`. Its anchor is added to `windows`. -#}
{% macro _anchored(chain, measure, windows, ending='', first=true, within=[]) %}
    {% set y, known = measure.sql, dbt_encoders._known_time(chain.view.timing) %}
    {% set order = 'case when {} and {} is not null then 0 else 1 end, {} {}, {}\n    {}'.format(
        measure.when | join(' and '), known, known, 'asc' if first else 'desc', y,
        'rows between unbounded preceding and current row') %}
    {% set anchor = dbt_encoders._window_column(chain, windows, 'first_value({})'.format(y), order, within) %}
    {% set distance, pieces = '({} - {})'.format(y, anchor), [] %}
    {% for piece, merge, sql in [
        ['n', 'count', y], ['anchor', 'max', anchor], ['d', 'sum', distance], ['q', 'sum', distance ~ ' * ' ~ distance],
    ] %}
        {% do pieces.append(dict(measure, column='{}{}_{}'.format(measure.column, ending, piece),
            merge=merge, sql=sql)) %}
    {% endfor %}
    {{ return(pieces) }}
{% endmacro %}

{#- The squares about the mean of several runs, each [n, anchor, d, q] in SQL: those within each, and those between. -#}
{% macro _squares_of_runs(runs) %}
    {% set terms, sizes = [], dbt_encoders._filled('coalesce({}, 0)', runs | map('first')) %}
    {% for n, anchor, d, q in runs %}
        {% do terms.append('coalesce(abs({0} - {1} * ({1} / nullif({2}, 0))), 0)'.format(q, d, n)) %}
    {% endfor %}
    {% for one in runs %}
        {% for other in runs[loop.index:] %}
            {% set gap = '{} - {}\n    + ({} / nullif({}, 0) - {} / nullif({}, 0))'.format(
                one[1], other[1], one[2], one[0], other[2], other[0]) %}
            {% do terms.append('coalesce({} * {} / nullif({}, 0)\n    * power({}, 2), 0)'.format(
                one[0], other[0], sizes | join(' + '), gap)) %}
        {% endfor %}
    {% endfor %}
    {{ return(terms | join('\n+ ')) }}
{% endmacro %}
