{% macro _form_event_tables(value, row) %}
    {% set allowed = "a mapping from each table's name to {time: its time column, "
        "keys: {a column of the rows: its column}}."
        ~ ' Either may be left out. A table may also have `delay`, a duration, or else `known_at`, a column' %}
    {% for name, given in (value if value is mapping and value else {'': none}).items() %}
        {% set table = {} if given is none else given %}
        {% if dbt_encoders._form_column(name, row) or table is not mapping
            or table | reject('in', ['time', 'keys', 'delay', 'known_at']) | list
            or ('delay' in table and ('known_at' in table or dbt_encoders._form_duration(table.delay, {})))
            or table.get('keys', {}) is not mapping %}
            {{ return(allowed) }}
        {% endif %}
        {% set keys = table.get('keys', {}) %}
        {% set columns = [table.get('time', name), table.get('known_at', name)] + keys | list + keys.values() | list %}
        {% if dbt_encoders._any_wrong(dbt_encoders._form_column, columns) %}
            {{ return(allowed) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_where(value, row) %}
    {% set allowed = 'a mapping from each column to a list of its levels, like {status: [returned]}, '
        ~ 'or to one or two bounds with a number between them, like {amount: {above: 10, below: 99}}' %}
    {% for name, levels in (value if value is mapping and value else {'': none}).items() %}
        {% set is_wrong = not dbt_encoders._are_bounds(levels) if levels is mapping
            else dbt_encoders._any_wrong(dbt_encoders._form_value, dbt_encoders._as_list(levels) | reject('none')) %}
        {% if is_wrong or dbt_encoders._form_column(name, row) %}
            {{ return(allowed) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _bounds() %}
    {{ return({'above': '>', 'below': '<'}) }}
{% endmacro %}

{% macro _are_bounds(value) %}
    {% for word, bound in value.items() if word not in dbt_encoders._bounds() or not dbt_encoders._is_number(bound) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(value | length == 1 or (value | length == 2 and value.above < value.below)) }}
{% endmacro %}

{#- `filters` has each `column`, its levels as packed `keys`, and whether one of them `is_boolean`. In place of levels
    it may have `bounds`, each [word, number]. -#}
{% macro _read_where(option, value) %}
    {% set filters, signed = [], [] %}
    {% for name in value | sort %}
        {% set bounds = value[name] | dictsort if value[name] is mapping else [] %}
        {% set levels = [] if bounds else dbt_encoders._as_list(value[name]) or [none] %}
        {% set texts = dbt_encoders._each(dbt_encoders._value_text, levels) %}
        {% set keys = dbt_encoders._each(dbt_encoders._pack_constants, texts | batch(1)) %}
        {% set keys = keys | unique(case_sensitive=true) | sort(case_sensitive=true) %}
        {% do filters.append({'column': name, 'keys': keys, 'is_boolean': levels | select('boolean') | list != [],
            'bounds': bounds}) %}
        {% do signed.extend([name, keys | join] if keys else []) %}
        {% for word, bound in bounds %}
            {% do signed.extend([name, word ~ ' ' ~ dbt_encoders._value_text(bound)]) %}
        {% endfor %}
    {% endfor %}
    {{ return({option: signed, 'filters': filters}) }}
{% endmacro %}

{% macro _form_latest(value) %}
    {% set is_valid = value is mapping and value | length == 2
        and not dbt_encoders._form_column(value.get('events'), {})
        and not dbt_encoders._form_columns(value.get('columns'), {}) %}
    {{ return(none if is_valid
        else "{events: a table of the spec's `events`, columns: the columns to match its rows by}") }}
{% endmacro %}

{% macro _read_latest(rule) %}
    {{ return({
        'kind': 'latest', 'table': rule.latest.events,
            'columns': dbt_encoders._as_list(rule.latest.columns), 'signed': [],
    }) }}
{% endmacro %}
