{#- The text that a row's tokens are cut from. It is never NULL, so rows can be joined on it. -#}
{% macro _tokens_text(column) %}
    {% set text = dbt_encoders._array_text(column.sql) if column.rule.split == 'array' else dbt_encoders._text(column.sql) %}
    {{ return(dbt_encoders._exact("coalesce({}, '')".format(text))) }}
{% endmacro %}

{#- Every row of `table` once for each of its tokens, with `columns`. -#}
{% macro _token_rows(plan, source, name, table, columns) %}
    {% set rule = source.column.rule %}
    {% set tokens = dbt_encoders._tokens('_enc_row.' ~ source.text, rule.split, dbt_encoders._literal(rule.delimiter, plan.traits) if rule.delimiter else none) %}
-- {{ source.column.label }}: each row once for each of its tokens
{{ name }} as {{ plan.traits.store_hint }}(
    select
        {{ dbt_encoders._listed(columns) }}
        {{ dbt_encoders._named(tokens.token, '_enc_token') }},
    from {{ table }} as _enc_row
    {{ tokens.join }}
),
{% endmacro %}
