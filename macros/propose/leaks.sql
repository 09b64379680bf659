{#- A column all but gives the target away if it explains 95% of it: by its levels, as a number, or by where it is NULL.
    So does a number that parts the two classes of a target without a single overlap. -#}
{% macro _find_leaks(table) %}
    {% set columns, figures, found = table.columns | rejectattr('kind', 'in', ['unnamed', 'constant']) | list, [], [] %}
    {% set is_binary = table.target.distinct == 2 and table.target.present >= 100 %}
    {% set y = dbt_encoders._target_value(dbt_encoders._own(table, table.target), table.judged[0], table.traits) %}
    {% set low = table.target.get('low', 0) %}
    {% for column in columns %}
        {% set sql, sides = dbt_encoders._own(table, column), {} %}
        {% set number = dbt_encoders._number(sql) if column.family in ['number', 'boolean'] and column.present
            and [-column.low, column.high] | max < 1e100 else none %}
        {% set lines = [] %}
        {% if column.present < table.rows %}
            {% set is_null = 'case when {} is null then 1e0 else 0e0 end'.format(number or sql) %}
            {% do lines.append(dbt_encoders._moments(table, [y, is_null], figures, [low, 0])) %}
        {% endif %}
        {% if number and column.present >= 0.5 * table.rows %}
            {% do lines.append(dbt_encoders._moments(table, [y, number], figures, [low, column.low])) %}
            {% for side in (['>', '='] if is_binary else []) %}
                {% for end in ['min', 'max'] %}
                    {% do figures.append([sides, end ~ side,
                        '{}(case when {} {} {} then {} end)'.format(end, y, side,
                            dbt_encoders._float(low | float), number)]) %}
                {% endfor %}
            {% endfor %}
        {% endif %}
        {% do found.append([column, lines, sides]) %}
    {% endfor %}
    {% do dbt_encoders._ask(table, figures, table.relation) %}

    {% for column, lines, sides in found %}
        {% set shares = column.trials.values() | map(attribute='r2') | list + [0] %}
        {% for moments in lines %}
            {% set spreads = dbt_encoders._covariance(moments, 0, 0) * dbt_encoders._covariance(moments, 1, 1) %}
            {% do shares.append(dbt_encoders._covariance(moments, 0, 1) ** 2 / spreads if spreads else 0) %}
        {% endfor %}
        {% set is_parted = sides and none not in sides.values() | list
            and (sides['min>'] > sides['max='] or sides['max>'] < sides['min=']) %}
        {% do column.update({'kind': 'leak'}
            if is_parted or (shares | max >= 0.95 and table.target.present >= 20) else {}) %}
    {% endfor %}
{% endmacro %}
