{#- A packed key as a compact JSON array. Made with `replace`, since engines' own JSON differs in its escapes. -#}
{% macro _json_array(key, traits) %}
    {% set escapes = [[92, '\\'], [34, '"']] %}
    {% set short = {8: 'b', 9: 't', 10: 'n', 12: 'f', 13: 'r'} %}
    {% for code in range(0 if traits.text_holds_nul else 1, 32) %}
        {% do escapes.append([code, short.get(code, 'u00' ~ (code // 16) ~ '0123456789abcdef'[code % 16])]) %}
    {% endfor %}

    {% set json = namespace(text=key) %}
    {% for code, letters in escapes %}
        {% set json.text %}replace({{ json.text }},
            {{ dbt_encoders._character(code) }}, {{ dbt_encoders._literal('\\' ~ letters, traits) }}){% endset %}
    {% endfor %}

    {#- Each `|` closes one string and opens the next; `~e` marks the last, which stays unopened. -#}
    {% set strings %}replace('["' || replace({{ json.text }}, '|', '","') || '~e', ',"~e', ']'){% endset %}
    {% set array %}replace(replace({{ strings }}, '"~e', ']'), '"~n"', 'null'){% endset %}
    {{ return(dbt_encoders._unescape(array)) }}
{% endmacro %}
