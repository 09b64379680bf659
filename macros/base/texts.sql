{#- Jinja's values as text, the same under dbt 1 and dbt 2. -#}

{#- dbt 2 writes a float's every zero, where Python has 1e-05 and 1e+16. Stored signatures hold Python's. -#}
{% macro _number_text(number) %}
    {% set text = number | string %}
    {% set sign, digits = '-' if text[0] == '-' else '', text.lstrip('-') %}
    {% if number is not float or not modules.re.fullmatch('0[.]0000[0-9]+|[0-9]{17,}[.]0', digits) %}
        {{ return(text) }}
    {% endif %}
    {% set is_small = digits[0] == '0' %}
    {% set power = digits | length - digits[2:].lstrip('0') | length - 1 if is_small else digits | length - 3 %}
    {% set kept = digits.replace('.', '').strip('0') %}
    {% set mantissa = kept if kept | length == 1 else kept[0] ~ '.' ~ kept[1:] %}
    {{ return(sign ~ mantissa ~ ('e-' if is_small else 'e+') ~ ('0' if power < 10 else '') ~ power) }}
{% endmacro %}

{#- Without the prefix, dbt 2 reads digits that start with 0b as binary. -#}
{% macro _from_hex(digits) %}
    {{ return(('0x' ~ digits) | int(base=16)) }}
{% endmacro %}

{#- dbt 2's `tojson` sorts keys, and differs in floats and in what it escapes. -#}
{% macro _json(value) %}
    {% set items = [] %}
    {% if value is string %}
        {% for piece in modules.re.split('(["\\\\\\x00-\\x1f])', value) %}
            {% do items.append(tojson(piece)[1:-1] if loop.index is even else piece) %}
        {% endfor %}
        {{ return('"' ~ items | join ~ '"') }}
    {% elif value is mapping %}
        {% for key, item in value.items() %}
            {% do items.append(dbt_encoders._json(key) ~ ': ' ~ dbt_encoders._json(item)) %}
        {% endfor %}
        {{ return('{' ~ items | join(', ') ~ '}') }}
    {% elif value is none or value is boolean or value is number %}
        {{ return('null' if value is none else dbt_encoders._number_text(value) | lower) }}
    {% endif %}
    {{ return('[' ~ dbt_encoders._each(dbt_encoders._json, value) | join(', ') ~ ']') }}
{% endmacro %}

{#- Whether this dbt's `format` would take a part of `text` for a gap of its own, and fill it. dbt 2's does. -#}
{% macro _would_be_filled(text) %}
    {{ return(modules.re.search('[{][a-z0-9_]*[}]', text) is not none and '{}{}'.format('{}', 'x') != '{}x') }}
{% endmacro %}

{% macro _bytes_in(text) %}
    {{ return(modules.re.sub('%..', '.', text | urlencode) | length) }}
{% endmacro %}
