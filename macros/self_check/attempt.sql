{#- Runs a select, and goes on if it fails: {failed, rows}. The self-check needs that, to see that guards stop a query.

    Jinja cannot catch an error, but its test `x is sequence` does: it calls len(x), and gives false on any error.
    And len(loop) runs the loop's `if` on the items that are left. So this loop has two items, and its `if` runs the
    query for the second, but only when called from `loop is sequence` in the first pass. `steps` tells when that is.
    Under a Jinja that filters a loop before it starts, the query never runs, and `failed` is none.
    The error's text is lost. dbt rolls the transaction back, which Postgres needs before the next query. -#}
{% macro _attempt_query(sql) %}
    {% set steps, results = [], [] %}
    {% for is_query in [false, true] if not is_query or (
        steps == ['in the loop'] and (steps.append('sent')
            or results.append(adapter.execute(sql, auto_begin=true, fetch=true)[1]))
    ) %}
        {% do steps.append('in the loop') %}
        {% do loop is sequence %}
        {% do steps.append('done') %}
    {% endfor %}
    {{ return({'failed': not results if 'sent' in steps else none, 'rows': results[0].rows if results else none}) }}
{% endmacro %}
