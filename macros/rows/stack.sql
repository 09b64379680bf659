{#- Every row of `table` once for each of a source's keys or tokens, with `columns`.
    An engine that needs a fence would expect one level for each key, and join the lookups again for every row. -#}
{% macro _spread(plan, source, name, table, columns) %}
    {% if source.kind == 'tokens' %}
        {{ return(dbt_encoders._token_rows(plan, source, name, table, columns + source.levels)) }}
    {% endif %}
    {% set stack = dbt_encoders._unnest(source['keys'] | map(attribute='packed') | map('join', ' || ') | list) %}
    {% set numbered = [] %}
    {% for key in source['keys'] %}
        {% do numbered.append('{} {}'.format(loop.index, key.label)) %}
    {% endfor %}
-- Each row once for each key, so that all keys share their lookups. The values of _enc_key are:
-- {{ dbt_encoders._listed(numbered, 3)[:-1].replace('\n   ', '\n-- ') }}
{{ name }} as {{ plan.traits.store_hint if plan.traits.fence else plan.traits.inline_hint }}(
    select
        {{ dbt_encoders._listed(columns) }}
        {{ stack.position }} as _enc_key,
        {{ stack.text }} as _enc_level,
    from {{ table }} as _enc_row
    {{ stack.join }}
),
{% endmacro %}
