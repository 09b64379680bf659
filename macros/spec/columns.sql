{#- Every mention of an input column: its `name`, `role` and `option`, the `table` of events that has it or none for the
    rows, and the `place` in the spec. -#}
{% macro _column_uses(spec) %}
    {% set uses, recipes = dbt_encoders._plain_uses(spec), {} %}
    {% for option in ['partition_by', 'row_id'] %}
        {% for name in spec[option] %}
            {% do uses.append([name, spec.tables.options[option].role, option, none, 'the spec']) %}
        {% endfor %}
    {% endfor %}
    {% for output in spec.outputs %}
        {% for name in output.columns %}
            {% set option = 'parent' if loop.revindex <= output.parents else 'columns' %}
            {% do uses.extend(dbt_encoders._key_uses(spec, output, name, option)) %}
        {% endfor %}
        {% do recipes.setdefault(output.recipe.id, output) %}
    {% endfor %}
    {% for output in recipes.values() %}
        {% set recipe, table = output.recipe, output.recipe.table %}
        {% for option, row in spec.tables.options.items() if 'role' in row and recipe.get(option) %}
            {% set role = 'class' if option == 'target' and recipe.positive is not none else row.role %}
            {% for name in dbt_encoders._as_list(recipe[option]) %}
                {% set shown = option if option in recipe.settings else 'statistics' %}
                {% do uses.append([name, role, shown, none if option == 'time' else table, output.place]) %}
            {% endfor %}
        {% endfor %}
        {% for filter in recipe.filters %}
            {% do uses.append([filter.column, 'number' if filter.bounds else 'level', 'where', table, output.place]) %}
        {% endfor %}
        {% do uses.extend(dbt_encoders._table_uses(spec, table, recipe.time, output.place) if table else []) %}
    {% endfor %}
    {% set found = [] %}
    {% for name, role, option, table, place in uses %}
        {% do found.append({'name': name, 'role': role, 'option': option, 'table': table, 'place': place}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{% macro _key_uses(spec, output, name, option) %}
    {% set rule = (dbt_encoders._derived_among(spec, [name]) or [{'source': name, 'role': 'level'}])[0] %}
    {% set role, table, place = 'array' if rule.get('split') == 'array' else rule.role, output.recipe.table,
        output.place %}
    {% set option = 'derive' if 'kind' in rule else option %}
    {% set uses = [[rule.source, role, option, rule.get('table'), place]] %}
    {% do uses.extend([[dbt_encoders._name_in_events(spec, table, name), role, option, table, place]]
        if table else []) %}
    {% do uses.extend([[spec.weight, 'weight', 'weight', none, place]] if 'learned' in rule and spec.weight else []) %}
    {% if 'table' in rule %}
        {% for column in rule.columns %}
            {% do uses.append([column, role, option, none, place]) %}
            {% do uses.append([dbt_encoders._name_in_events(spec, rule.table, column), role, option,
                rule.table, place]) %}
        {% endfor %}
        {% do uses.append([spec.time, 'time', 'time', none, place]) %}
        {% set known_at = spec.events[rule.table].known.get('known_at') %}
        {% do uses.extend([[known_at, 'time', 'known_at', rule.table, place]] if known_at else []) %}
        {% do uses.extend(dbt_encoders._table_uses(spec, rule.table, spec.time, place)) %}
    {% endif %}
    {{ return(uses) }}
{% endmacro %}

{% macro _table_uses(spec, table, time, place) %}
    {% set uses = [[spec.events[table].time or time, 'time', 'time', table, place]] %}
    {% for name in spec.partition_by %}
        {% do uses.append([dbt_encoders._name_in_events(spec, table, name), 'partition', 'partition_by',
            table, place]) %}
    {% endfor %}
    {{ return(uses) }}
{% endmacro %}
