{% macro _form_statistic(value, row) %}
    {% set is_quantile = value is mapping and value | length == 1
        and not dbt_encoders._form_number(value.get('quantile'), {'min': 0, 'max': 1}) %}
    {{ return(none if is_quantile or value in row.choices
        else 'one of ' ~ row.choices | join(', ') ~ ', or {quantile: a number from 0 to 1}') }}
{% endmacro %}

{% macro _form_statistics(value, row) %}
    {% for statistic in dbt_encoders._as_list(value) or [none] %}
        {% set name = statistic | first if statistic is mapping and statistic | length == 1 else none %}
        {% if not (statistic in row.choices
            or (name in row.of_column and not dbt_encoders._form_column(statistic[name], row))) %}
            {{ return('a list of ' ~ (row.choices + ['{']) | join(', ') ~ row.of_column | join(': a column}, {')
                ~ ': a column}') }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _named_statistics(statistics, row) %}
    {% set items = [] %}
    {% for statistic in dbt_encoders._as_list(statistics) %}
        {% do items.append([statistic.items() | first | join('_') if statistic is mapping else statistic, statistic]) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}

{#- A statistic of a column, such as {mean: amount}, also sets the option that names the column, and a quantile its
    fraction. -#}
{% macro _read_statistic(option, value) %}
    {% if value is not mapping %}
        {{ return({option: value}) }}
    {% endif %}
    {% set name = value | first %}
    {{ return({option: name, dbt_encoders._options().statistics.of_column.get(name, name): value[name]}) }}
{% endmacro %}

{% macro _form_smoothing(value, row) %}
    {% if value is mapping %}
        {% set valid = value | length == 2 and dbt_encoders._is_number(value.get('inflection'))
            and dbt_encoders._is_number(value.get('steepness')) and value.steepness > 0 %}
    {% else %}
        {% set valid = value in ['auto', 'per_level', 'laplace'] or (dbt_encoders._is_number(value) and value >= 0) %}
    {% endif %}
    {{ return(none if valid else 'a number of 0 or more, auto, per_level, laplace, '
        ~ 'or {inflection: a number, steepness: a number above 0}') }}
{% endmacro %}

{#- `smoothing_rule` names its row in `_smoothing_rules`. Laplace's is a formula of its own, with no m. -#}
{% macro _read_smoothing(option, value) %}
    {% if value is mapping %}
        {{ return(dict(value, smoothing_rule='sigmoid')) }}
    {% endif %}
    {% set rule = none if value == 'laplace' else value if value is string else 'fixed' %}
    {{ return({option: value, 'smoothing_rule': rule}) }}
{% endmacro %}
