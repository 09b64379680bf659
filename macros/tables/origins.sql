{#- What cells can be made from. cells/origins.sql has the SQL for each.

    is_stored  it is a stored table. Its rows stand once for each key or token already, and name their key and their
               target by the ids of their signatures -#}
{% macro _origins() %}
    {{ return({
        'rows': {'name': 'rows', 'is_stored': false},
        'summary': {'name': 'summary', 'is_stored': true},
    }) }}
{% endmacro %}
