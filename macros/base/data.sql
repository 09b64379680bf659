{#- Small helpers for Jinja's own values. -#}

{% macro _is_number(value) %}
    {#- dbt 2 cannot compare a float with an integer that no float holds. -#}
    {{ return(value is number and value is not boolean
        and (value | string | length <= 100 if value is integer else value | abs <= 1e100)) }}
{% endmacro %}

{% macro _is_list(value) %}
    {{ return(value is sequence and value is not string and value is not mapping and value | length > 0) }}
{% endmacro %}

{% macro _as_list(value) %}
    {{ return([] if value is none else value | list if dbt_encoders._is_list(value) else [value]) }}
{% endmacro %}

{#- What the macro `make` gives for each of `items`, with its other arguments `before` and `after` the item.
    Jinja has no comprehension, and its `map` takes no macro. -#}
{% macro _each(make, items, before=[], after=[]) %}
    {% set made = [] %}
    {% for item in items %}
        {% do made.append(make(*(before + [item] + after))) %}
    {% endfor %}
    {{ return(made) }}
{% endmacro %}

{#- `pattern`, filled in with each of `items`. -#}
{% macro _filled(pattern, items) %}
    {% set texts = [] %}
    {% for item in items %}
        {% do texts.append(pattern.format(item)) %}
    {% endfor %}
    {{ return(texts) }}
{% endmacro %}

{#- The entries of `mapping` under those of `keys` that it has, in the order of the keys. -#}
{% macro _only(mapping, keys) %}
    {% set kept = {} %}
    {% for key in keys if key in mapping %}
        {% do kept.update({key: mapping[key]}) %}
    {% endfor %}
    {{ return(kept) }}
{% endmacro %}

{#- The item that `registry` holds under `id`. If there is none, `item` is numbered and put there. -#}
{% macro _register(registry, id, item) %}
    {% if id not in registry %}
        {% do registry.update({id: dict(item, number=registry | length + 1)}) %}
    {% endif %}
    {{ return(registry[id]) }}
{% endmacro %}

{#- `name`, or `name2` and so on if the list `taken` has it. The result is added to that list. -#}
{% macro _new_name(taken, name) %}
    {% for number in range(1, taken | length + 2) %}
        {% set candidate = name if number == 1 else name ~ number %}
        {% if candidate not in taken %}
            {% do taken.append(candidate) %}
            {{ return(candidate) }}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#- A spec value's level text, as the dialects give it for a column. -#}
{% macro _value_text(value) %}
    {% if value is none or value is string %}
        {{ return(value) }}
    {% elif value is boolean %}
        {{ return(value | lower) }}
    {% elif value is number %}
        {#- A decimal read from the warehouse keeps its trailing zeros. -#}
        {% set text = modules.re.sub('([.][0-9]*[1-9])0+$', '\\1', dbt_encoders._number_text(value)) %}
        {{ return(value | int | string if value % 1 == 0 else text) }}
    {% endif %}
    {{ return(value | string) }}
{% endmacro %}
