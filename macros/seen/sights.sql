{#- The SQL for each of `_sights`: a macro of (plan, chain) that makes the chain's `cells`, and its
    `seen`: the same measures, over the rows seen. None of them subtracts a float, so a target that may not be seen
    leaves no trace, however large it is. -#}
{% macro _sight_sql() %}
    {{ return({
        'all': dbt_encoders._see_all,
        'few_folds': dbt_encoders._see_few_folds,
        'each_fold': dbt_encoders._see_each_fold,
        'other_units': dbt_encoders._see_other_units,
        'sorted': dbt_encoders._see_sorted,
        'running': dbt_encoders._see_running,
        'spans': dbt_encoders._see_spans,
        'blocks': dbt_encoders._see_blocks,
        'carried': dbt_encoders._see_carried,
        'ranks': dbt_encoders._see_ranks,
    }) }}
{% endmacro %}

{#- Every row. A measure that has a time takes the rows that are known at `as_of`. -#}
{% macro _see_all(plan, chain) %}
    {% set measures, limits, windows = [], {}, {} %}
    {% for measure in chain.measures %}
        {% set seen = dbt_encoders._seen_as_of(plan, chain, measure, windows) if measure.timing
            else {'conditions': []} %}
        {% do measures.append(dict(measure, when=measure.when + seen.conditions)) %}
        {% do limits.update({measure.column: {'factor': seen.get('factor')}}) %}
    {% endfor %}
    {% set placed = dbt_encoders._with_windows(chain, windows, 'each row beside the latest that its level sees') %}
{{ placed.sql }}
{{ dbt_encoders._measure_cells(plan, dict(placed.chain, measures=measures),
    'the sums of each level' if chain.level else 'the sums behind the prior', limits) }}
{% endmacro %}

{#- The `sql` that gives a chain's rows the columns `windows`, {SQL: name}, and the `chain` that reads them. -#}
{% macro _with_windows(chain, windows, comment) %}
    {% if not windows %}
        {{ return({'sql': '', 'chain': chain}) }}
    {% endif %}
    {% set rows, name = dbt_encoders._chain_rows(chain), chain.name ~ '_placed' %}
    {% set sql %}
-- {{ chain.title }}: {{ comment }}
{{ name }} as (
    select
        _enc_row.*,
        {% for sql, column in windows.items() %}
        {{ sql | indent(8) }} as {{ column }},
        {% endfor %}
    from {{ rows.table }} as _enc_row
    {{ 'where ' ~ rows.filters | join(' and ') if rows.filters }}
),
    {% endset %}
    {{ return({'sql': sql, 'chain': dict(chain, source=dict(chain.source, table=name))}) }}
{% endmacro %}

{#- The name that `windows` has for `function` over a level's rows, or over those that also share `within`. -#}
{% macro _window_column(chain, windows, function, order='', within=[]) %}
    {% set places = dbt_encoders._cell_places(chain, dbt_encoders._chain_rows(chain), {}).values() | list + within %}
    {% set sql = '{} over (\n    partition by {}{}\n)'.format(function, places | join(', '),
        order and '\n    order by ' ~ order) %}
    {{ return(windows.setdefault(sql, '_enc_placed' ~ (windows | length + 1))) }}
{% endmacro %}

{#- `aggregate` over a frame of the rows that share `groups`. -#}
{% macro _over(aggregate, groups, order, frame='rows between unbounded preceding and 1 preceding') %}
    {% set partition = 'partition by {} '.format(groups | join(', ')) if groups else '' %}
    {{ return('{} over ({}order by {}\n    {})'.format(aggregate, partition, order, frame)) }}
{% endmacro %}
