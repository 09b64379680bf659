{% macro _microseconds() %}
    {{ return({'weeks': 604800000000, 'days': 86400000000, 'hours': 3600000000, 'minutes': 60000000,
        'seconds': 1000000}) }}
{% endmacro %}

{% macro _form_duration(value, row) %}
    {% set units = dbt_encoders._microseconds() %}
    {% set allowed = 'a duration {}: like {{days: 7}}, in {}; or a plain number, for a numeric time'.format(
        'above 0' if row.get('above_zero') else 'of 0 or more', units | join(', ')) %}
    {% set amounts = value if value is mapping and value else {'days': value} %}
    {% for unit, amount in amounts.items() if unit not in units or not dbt_encoders._is_number(amount) or amount < 0 %}
        {{ return(allowed) }}
    {% endfor %}
    {{ return(allowed if row.get('above_zero')
        and not dbt_encoders._read_duration('length', value).get('length') else none) }}
{% endmacro %}

{#- A duration with units is in microseconds, and says that the time is a date or a timestamp.
    A plain 0 goes with any time. -#}
{% macro _read_duration(option, value) %}
    {% if value is not mapping %}
        {{ return({} if value in ['all', 0] else {option: value, 'is_temporal': false}) }}
    {% elif 'rows' in value %}
        {{ return({'last_rows': value.rows}) }}
    {% endif %}
    {% set parts = [] %}
    {% for unit, amount in value.items() %}
        {% do parts.append(amount * dbt_encoders._microseconds()[unit]) %}
    {% endfor %}
    {{ return({option: parts | sum | round | int, 'is_temporal': true}) }}
{% endmacro %}

{#- {days: 1, hours: 12} reads 1d12h. -#}
{% macro _duration_name(value) %}
    {% set parts = [] if value is mapping else [dbt_encoders._value_text(value)] %}
    {% for unit in dbt_encoders._microseconds() | list + ['rows'] if value is mapping and unit in value %}
        {% do parts.append(dbt_encoders._value_text(value[unit]) ~ unit[0]) %}
    {% endfor %}
    {{ return(dbt_encoders._label(parts | join, 64)) }}
{% endmacro %}

{% macro _form_windows(value, row) %}
    {% for window in dbt_encoders._as_list(value) or [none] if window != 'all' %}
        {% set of_rows = window is mapping and window | length == 1
            and not dbt_encoders._form_integer(window.get('rows'), {'min': 1, 'max': 1000000000}) %}
        {% if not of_rows and dbt_encoders._form_duration(window, row) %}
            {{ return('a list in which each is `all`, {rows: a whole number above 0}, or '
                ~ dbt_encoders._form_duration(window, row)) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _named_windows(windows, row) %}
    {% set items = [] %}
    {% for window in dbt_encoders._as_list(windows) %}
        {% do items.append([none if window == 'all' else dbt_encoders._duration_name(window), window]) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}
