{#- How the method `number` reads a text. An export holds this rule, and `Encoder` follows it from there.

    First each character of `from` becomes the one of `to`, and a `|` is added, since engines differ on a line's end.
    Then each match of `pattern` becomes its `groups`: the signs and the digits. In any other text each character is a
    match with no groups. The limits on digits keep the number within a float. No count is written as one number in
    braces, which dbt 2 would fill. -#}
{% macro _number_rule(decimal) %}
    {% set currency = '([A-Z]{0,3}[$¢-¥฿₠-⃀]|Rs[.,]?|kr[.,]?)' %}
    {% set whole = '([0-9]{1,40}|[1-9][0-9]{0,2}((,[0-9][0-9]){0,9}(,[0-9]{3,3}){1,9}|( [0-9]{3,3}){1,9}))' %}
    {% set digits = '((' ~ whole ~ '([.][0-9]{0,60})?|[.][0-9]{1,60})([eE](-1|[-+])?[0-9][0-9]?)?)' %}
    {% set unit = '([A-Za-z%/"$¢-¥°µÀ-ӿ฿‰₠-⃀℃℉㐀-鿿가-힣][^0-9|]{0,15}|c?m[23])' %}
    {{ return({
        'from': "\u0009\u000a\u000d\u00a0\u2009\u202f'’−" ~ ('.,' if decimal == ',' else ''),
        'to': '        -' ~ (',.' if decimal == ',' else ''),
        'pattern': ['^ *[+]?(-?)(' ~ currency ~ ' *(-?))?', digits, ' *' ~ unit ~ '? *[|]$|[^|]|[|]'],
        'groups': [1, 4, 5],
    }) }}
{% endmacro %}

{#- What `combine` can make of two numbers. -#}
{% macro _operations() %}
    {{ return({
        'sum': {'sign': '+', 'says': 'plus'},
        'difference': {'sign': '-', 'says': 'minus'},
        'product': {'sign': '*', 'says': 'times'},
        'ratio': {'sign': '/', 'says': 'divided by'},
    }) }}
{% endmacro %}
