{#- A chain's cells from a table of sums. `summed` is as `_found_set` gives it. Totals are grouped even where each
    is one cell: a planner would else expect many, and build its joins on the rows. -#}
{% macro _summed_cells(plan, chain, name, summed, comment) %}
    {% set items, is_grouped = {}, summed.merged or not chain.level %}
    {% for column in summed.columns %}
        {% set sql = dbt_encoders._exact(column.stored) if column.type == 'text'
            else 'cast({} as bigint)'.format(column.stored) if column.type == 'bigint' else column.stored %}
        {% set merge = '{}' if not (is_grouped and column.merge)
            else plan.tables.merges[column.merge if summed.merged else 'max'].cells %}
        {% do items.update({column.name: dbt_encoders._exact_sum(sql)
            if summed.merged and column.merge in ['sum', 'count'] else merge.format(sql)}) %}
    {% endfor %}
    {% set keys = ' and key_id in ({})'.format(chain.key_ids | join(', ')) if chain.is_stacked else '' %}
-- {{ chain.title }}: {{ comment }}, as they are stored
{{ name }} as (
    select
        {{ dbt_encoders._select_items([], items) }}
    from _enc_sums
    where set_id = {{ summed.id }}{{ keys }}
    {{ dbt_encoders._group_by(summed.columns | rejectattr('merge') | list | length) if is_grouped }}
),
{% endmacro %}
