{#- What the user did not ask for, and should know: each is {column, text, remedy}. The text follows the column's name,
    and ends where the remedy, some arguments of `propose`, would stand. -#}
{% macro _warnings(table) %}
    {% set reasons, found = dbt_encoders._reasons(), [] %}
    {% for column in table.columns %}
        {% set reason, number = reasons.get(column.kind, {}), column.get('number', {}) %}
        {% if reason.get('warns') %}
            {% set remedy = {'kinds': {column.name: dbt_encoders._kind_to_tell(column)}} if reason.get('told')
                else {'max_outputs': table.outputs_needed} if column.kind == 'dropped' else none %}
            {% set text = 'is left out: it ' ~ reason.why ~ ('' if reason.why.endswith('?') else '.') %}
            {% do found.append({'column': column.name, 'cause': column.kind, 'remedy': remedy,
                'text': text ~ (' To use it, give' if remedy else '')}) %}
        {% elif number.get('unread') and column.kind in ['number', 'code'] %}
            {% do found.append({'column': column.name, 'cause': 'unread', 'remedy': none,
                'text': 'is read as numbers, and as NULL in {} of its rows, which hold text such as {}.'.format(
                    number.unread, dbt_encoders._yaml(number.example[:40]))}) %}
        {% endif %}
    {% endfor %}
    {% set group = dbt_encoders._likely_group(table) %}
    {% if group %}
        {% do found.append({'column': group.name, 'cause': 'group', 'remedy': {'group_by': group.name},
            'text': 'has repeated levels that all but give the target, with a holdout R² of {}. If new rows will have '
                'new levels, give'.format(dbt_encoders._three_places(group.trials[''].r2))}) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}

{#- The kind under which a column that was left out would be used. -#}
{% macro _kind_to_tell(column) %}
    {{ return({'integer': 'number', 'serial': 'number', 'name': 'text'}.get(column.first_kind, column.first_kind)) }}
{% endmacro %}
