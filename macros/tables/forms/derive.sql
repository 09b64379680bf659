{% macro _form_derive(value, row) %}
    {% set keys = dbt_encoders._derive_keys() %}
    {% set shape = '{from: a column, and one of ' ~ keys | join(', ') ~ '}' %}
    {% if value is not mapping %}
        {{ return('a mapping from new names to ' ~ shape) }}
    {% endif %}
    {% for name, rule in value.items() %}
        {% set chosen = keys | select('in', rule) | list if rule is mapping else [] %}
        {% if dbt_encoders._form_column(name, row) %}
            {{ return('new names as text on one line') }}
        {% elif chosen | length != 1 or dbt_encoders._form_column(rule.get('from'), row) %}
            {{ return('for ' ~ name ~ ', ' ~ shape) }}
        {% endif %}
        {% set forms = dict({chosen[0]: keys[chosen[0]].allowed}, **keys[chosen[0]].get('beside', {})) %}
        {% for key, given in rule.items() if key != 'from' %}
            {% if key not in forms %}
                {{ return('for {}, no `{}`: only from, {}'.format(name, key, forms | join(', '))) }}
            {% elif forms[key](given) %}
                {{ return('for the `{}` of {}, {}'.format(key, name, forms[key](given))) }}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_tokens(value) %}
    {% set named = dbt_encoders._named_splits() | list %}
    {% set only = value if value is mapping and value | length == 1 else {} %}
    {% set has_delimiter = only.get('delimiter') is string and only.delimiter != '' %}
    {% set has_grams = not dbt_encoders._form_integer(only.get('grams'), {'min': 2, 'max': 5}) %}
    {{ return(none if has_delimiter or has_grams or value in named
        else named | join(', ') ~ ', {delimiter: text that is not empty}, or {grams: a whole number from 2 to 5}') }}
{% endmacro %}

{#- `count` is the number of characters in a gram. -#}
{% macro _read_tokens(rule) %}
    {% set given = rule.tokens if rule.tokens is mapping else {} %}
    {% set split = given | first if given else rule.tokens %}
    {{ return({
        'kind': 'tokens', 'split': split, 'delimiter': given.get('delimiter'), 'count': given.get('grams'),
        'signed': [dbt_encoders._named_splits().get(split, split)] + given.values() | list,
    }) }}
{% endmacro %}

{% macro _form_bins(value) %}
    {% set allowed = 'up to 200 edges, as numbers in rising order; or {quantiles: a whole number from 2 to 100}' %}
    {% if value is mapping %}
        {{ return(allowed if value | length != 1
            or dbt_encoders._form_integer(value.get('quantiles'), {'min': 2, 'max': 100}) else none) }}
    {% elif not dbt_encoders._is_list(value) or value | length > 200 %}
        {{ return(allowed) }}
    {% endif %}
    {% for edge in value %}
        {% set last = value[loop.index0 - 1] %}
        {% if not dbt_encoders._is_number(edge) or (not loop.first
            and (edge <= last if edge is integer and last is integer else edge | float <= last | float)) %}
            {{ return(allowed) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{% macro _form_special(value) %}
    {% set values, allowed = dbt_encoders._as_list(value), 'a list of up to 50 different numbers, within 2^53 of 0' %}
    {% for number in values if not dbt_encoders._is_number(number) or values.count(number) > 1
        or dbt_encoders._is_long(number) %}
        {{ return(allowed) }}
    {% endfor %}
    {{ return(none if 0 < values | length <= 50 else allowed) }}
{% endmacro %}

{#- `count` is the number of bins, at most. The special values have the levels from there on. -#}
{% macro _read_bins(rule) %}
    {% set special = dbt_encoders._as_list(rule.get('special')) %}
    {% set signed = ['special'] + special if special else [] %}
    {% if rule.bins is mapping %}
        {% set count = rule.bins.quantiles %}
        {{ return({'kind': 'quantiles', 'count': count, 'special': special, 'signed': [count] + signed}) }}
    {% endif %}
    {% set edges = rule.bins | list %}
    {{ return({
        'kind': 'bins', 'edges': edges, 'count': edges | length + 1, 'special': special, 'signed': edges + signed,
    }) }}
{% endmacro %}

{#- The nearest float of 24 bits, by Veltkamp's splitting. -#}
{% macro _narrowed(number) %}
    {% set scaled = number * 536870913.0 %}
    {{ return(scaled - (scaled - number)) }}
{% endmacro %}

{#- A whole number that a 64-bit float may not hold. -#}
{% macro _is_long(number) %}
    {{ return(number is integer and 9007199254740992 <= number | abs and number | abs | string | length <= 38) }}
{% endmacro %}

{% macro _depends_on_precision(rule) %}
    {% for edge in rule.get('edges', []) if dbt_encoders._is_long(edge) or dbt_encoders._narrowed(edge) > edge %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{% macro _form_part(value) %}
    {% set parts = ['year', 'month', 'day', 'weekday', 'hour', 'day_of_year'] %}
    {{ return(none if value in parts else parts | join(', ')) }}
{% endmacro %}

{#- Engines disagree on short names such as CET, and on the sign of an offset. -#}
{% macro _form_zone(value) %}
    {% set areas = 'Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific' %}
    {% set is_name = value is string and modules.re.fullmatch('UTC|(' ~ areas ~ ')(/[A-Z][a-z][-A-Za-z_]*)+', value) %}
    {{ return(none if is_name else 'UTC, or the name of a time zone, such as Europe/Oslo or America/New_York') }}
{% endmacro %}

{% macro _read_part(rule) %}
    {% set zone = rule.zone if rule.get('zone', 'UTC') != 'UTC' else none %}
    {{ return({'kind': 'part', 'part': rule.part, 'zone': zone, 'signed': [rule.part, zone or 'UTC']}) }}
{% endmacro %}

{% macro _form_buckets(value) %}
    {{ return(dbt_encoders._form_integer(value, {'min': 1, 'max': 4294967296})) }}
{% endmacro %}

{% macro _read_buckets(rule) %}
    {{ return({'kind': 'buckets', 'count': rule.buckets, 'signed': [rule.buckets]}) }}
{% endmacro %}

{% macro _form_aggregates(value, row) %}
    {% set names, allowed = dbt_encoders._as_list(value), dbt_encoders._aggregates() | list %}
    {{ return(none if names and not names | reject('in', allowed) | list else 'a list of ' ~ allowed | join(', ')) }}
{% endmacro %}
