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
    }) }}
{% endmacro %}

{#- Every row. A measure that has a time takes the rows that are known at `as_of`. -#}
{% macro _see_all(plan, chain) %}
    {% set limits = {} %}
    {% for measure in chain.measures if measure.timing %}
        {% do limits.update({measure.column: dbt_encoders._seen_as_of(plan, measure)}) %}
    {% endfor %}
{{ dbt_encoders._measure_cells(plan, chain, 'the sums of each level' if chain.level else 'the sums behind the prior', limits) }}
{% endmacro %}

{#- `aggregate` over a frame of the rows that share `groups`. -#}
{% macro _over(aggregate, groups, order, frame='rows between unbounded preceding and 1 preceding') %}
    {% set partition = 'partition by {} '.format(groups | join(', ')) if groups else '' %}
    {{ return('{} over ({}order by {}\n    {})'.format(aggregate, partition, order, frame)) }}
{% endmacro %}
