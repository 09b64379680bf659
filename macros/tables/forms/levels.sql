{% macro _form_value(value, row) %}
    {% set is_single = value is string or (value is not none and value is not iterable) %}
    {{ return(none if is_single else 'one value: text, a number or a boolean') }}
{% endmacro %}

{% macro _read_value(option, value) %}
    {{ return({option: dbt_encoders._value_text(value)}) }}
{% endmacro %}

{#- The values of a list, or of a mapping whose keys can end a name. Otherwise one value that no form allows. -#}
{% macro _listed_values(value) %}
    {% set is_named = value is mapping and value and not dbt_encoders._any_wrong(dbt_encoders._form_column, value) %}
    {{ return(value.values() | list if is_named else value if dbt_encoders._is_list(value) else [{}]) }}
{% endmacro %}

{% macro _form_classes(value, row) %}
    {{ return('a list of values, none of them null; or a mapping from names, as text, to such values'
        if dbt_encoders._any_wrong(dbt_encoders._form_value, dbt_encoders._listed_values(value)) else none) }}
{% endmacro %}

{% macro _form_levels(value, row) %}
    {% set parts = dbt_encoders._each(dbt_encoders._as_list, dbt_encoders._listed_values(value)) | sum(start=[]) %}
    {{ return('a list of levels, in which a level of a cross is an inner list; or a mapping from names, '
        'as text, to levels' if dbt_encoders._any_wrong(dbt_encoders._form_value, parts | reject('none')) else none) }}
{% endmacro %}

{% macro _read_level(option, level) %}
    {% set parts = dbt_encoders._as_list(level) or [none] %}
    {% set texts = dbt_encoders._each(dbt_encoders._value_text, parts) %}
    {{ return({option: texts, 'names_boolean': parts | select('boolean') | list != [],
        'never_in': dbt_encoders._families_without(level) if level is string else []}) }}
{% endmacro %}

{#- The families of type in which no value has this level text. -#}
{% macro _families_without(text) %}
    {% set number = '(?i)-?((0|[1-9][0-9]*)([.][0-9]+)?(e[-+]?[0-9]+)?|inf(inity)?|nan)' %}
    {{ return(([] if text in ['true', 'false'] else ['boolean']) + ([] if modules.re.fullmatch(number, text)
        else ['number'])) }}
{% endmacro %}

{#- A listed level is named by its text. Levels whose names would clash also take their position. -#}
{% macro _named_levels(levels, row) %}
    {% if levels is mapping %}
        {{ return(levels.items() | list) }}
    {% endif %}
    {% set names, items = [], [] %}
    {% for level in levels %}
        {% set parts = [] %}
        {% for text in dbt_encoders._read_level('level', level).level %}
            {% do parts.append('null' if text is none else modules.re.sub('[^A-Za-z0-9_]', '_', text)) %}
        {% endfor %}
        {% do names.append(parts | join('__')) %}
    {% endfor %}
    {% set compared = names | map('lower') | list %}
    {% for name in names %}
        {% do items.append(['{}_{}'.format(name, loop.index0) if compared.count(name | lower) > 1 else name,
            levels[loop.index0]]) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}

{% macro _form_listed(value, row) %}
    {% set is_list = dbt_encoders._is_list(value) and not dbt_encoders._form_levels(value, row) %}
    {% set is_valid = is_list and dbt_encoders._read_listed('keys', value)['keys'] | unique(case_sensitive=true) | list
        | length == value | length %}
    {{ return(none if is_valid else 'a list of different levels, in which a level of a cross is an inner list') }}
{% endmacro %}

{#- Each level as its packed key. -#}
{% macro _read_listed(option, levels) %}
    {% set read = dbt_encoders._each(dbt_encoders._read_level, levels, before=['texts']) %}
    {% set keys = dbt_encoders._each(dbt_encoders._pack_constants, read | map(attribute='texts')) %}
    {{ return({option: keys, 'names_boolean': read | selectattr('names_boolean') | list != [],
        'never_in': read | map(attribute='never_in') | sum(start=[]) | unique | list}) }}
{% endmacro %}
