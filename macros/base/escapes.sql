{#- A text with no `|` in it, so that `|` can close it. Stored tables and hashes hold this: it must never change. -#}
{% macro _escape(text) -%}
    replace(replace({{ text }}, '~', '~t'), '|', '~p')
{%- endmacro %}

{% macro _unescape(text) -%}
    replace(replace({{ text }}, '~p', '|'), '~t', '~')
{%- endmacro %}
