{#- Every mention of an input column: its `name`, `role` and `option`, and the `place` in the spec. -#}
{% macro _column_uses(spec) %}
    {% set uses, recipes = [], {} %}
    {% for option in ['partition_by', 'row_id'] %}
        {% for name in spec[option] %}
            {% do uses.append({'name': name, 'role': spec.tables.options[option].role, 'option': option, 'place': 'the spec'}) %}
        {% endfor %}
    {% endfor %}
    {% for output in spec.outputs %}
        {% for name in output.columns %}
            {% set rule = (dbt_encoders._derived_among(spec, [name]) or [{'source': name, 'role': 'level'}])[0] %}
            {% do uses.append({
                'name': rule.source,
                'role': 'array' if rule.get('split') == 'array' else rule.role,
                'option': 'derive' if 'kind' in rule else 'parent' if loop.revindex <= output.parents else 'columns',
                'place': output.place,
            }) %}
        {% endfor %}
        {% do recipes.setdefault(output.recipe.id, output) %}
    {% endfor %}
    {% for output in recipes.values() %}
        {% for option, row in spec.tables.options.items() if 'role' in row and output.recipe.get(option) %}
            {% for name in dbt_encoders._as_list(output.recipe[option]) %}
                {% do uses.append({
                    'name': name,
                    'role': 'class' if option == 'target' and output.recipe.positive is not none else row.role,
                    'option': option if option in output.recipe.settings else 'statistics',
                    'place': output.place,
                }) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(uses) }}
{% endmacro %}

{#- For tools that load the input themselves: each column's `name` and `role`, and whether it is `scored`, which means
    that `transform` reads it too. -#}
{% macro _columns_read(given) %}
    {% set columns = [] %}
    {% for use in dbt_encoders._column_uses(dbt_encoders._read_spec(given)) %}
        {% set column = {'name': use.name, 'role': use.role, 'scored': use.option in ['columns', 'derive', 'parent', 'partition_by']} %}
        {% if column not in columns %}
            {% do columns.append(column) %}
        {% endif %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
