{% macro _form_targets(value, row) %}
    {% set kinds = dbt_encoders._target_kinds() %}
    {% set choices = {'choices': kinds.of_count | list, 'of_column': kinds.of_column} %}
    {% for name, target in (value if value is mapping and value else {'': none}).items() %}
        {% if dbt_encoders._form_column(name, row) or dbt_encoders._form_statistics([target], choices) %}
            {{ return(dbt_encoders._form_statistics(none, choices).replace('a list of',
                'a mapping from new names to one of')) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_moment(value, row) %}
    {% set is_valid = value is integer and value is not boolean or dbt_encoders._iso_time(value)
        or value is string and value | trim %}
    {{ return(none if is_valid else 'a date like 2025-01-01, a timestamp, a whole number, or a SQL expression') }}
{% endmacro %}

{% macro _form_cut_offs(value, row) %}
    {% set is_regular = value is mapping and value | length == 2 and 'first' in value and 'every' in value
        and not dbt_encoders._form_duration(value.every, {'above_zero': true}) %}
    {% set moments = [value['first']] if is_regular else dbt_encoders._as_list(value) or [none] %}
    {{ return('{first: 2025-01-01, every: {days: 28}}, or a list of dates or SQL expressions, like [current_date]'
        if dbt_encoders._any_wrong(dbt_encoders._form_moment, moments) else none) }}
{% endmacro %}

{#- A date or a timestamp as ISO text, whether YAML read it as one or as text. None for anything else. -#}
{% macro _iso_time(value) %}
    {% set pattern = '[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9:.]+(Z|[-+][0-9:]+)?)?' %}
    {{ return((value | string).replace('T', ' ') if modules.re.fullmatch(pattern, value | string) else none) }}
{% endmacro %}
