{#- Runs a select and goes on if it fails. `failed` is none where this Jinja cannot do that; nothing has run then.

    Jinja has no `try`. But its test `sequence` asks for a length and swallows any error, and a loop finds its length by
    running its filter on the items left. So the select stands in that filter. The error's text is lost.
    In a transaction, dbt rolls back after the error, which Postgres needs before the next query. -#}
{% macro _attempt_query(sql) %}
    {% set steps, results = [], [] %}
    {% for is_query in [false, true] if not is_query or (
        steps == ['in the loop'] and (steps.append('sent') or results.append(adapter.execute(sql, auto_begin=true, fetch=true)[1]))
    ) %}
        {% do steps.append('in the loop') %}
        {% do loop is sequence %}
        {% do steps.append('done') %}
    {% endfor %}
    {{ return({'failed': not results if 'sent' in steps else none, 'rows': results[0].rows if results else none}) }}
{% endmacro %}
