{#- The text that a row's tokens are cut from. It is never NULL, so rows can be joined on it. -#}
{% macro _tokens_text(plan, input) %}
    {% set column = input.columns[0] %}
    {% set text = dbt_encoders._array_text(column.sql) if column.rule.split == 'array'
        else dbt_encoders._text(column.sql) %}
    {{ return(dbt_encoders._exact("coalesce({}, '')".format(text))) }}
{% endmacro %}

{#- Every row of `table` once for each of its tokens, with `columns`. The dialect cuts a text itself, unless one of
    `cuts` first gives it another `text`, which its `tokens` read as `_enc_spaced`. -#}
{% macro _token_rows(plan, source, name, table, columns) %}
    {% set rule = source.column.rule %}
    {% set cuts = {'words': dbt_encoders._cut_into_words, 'grams': dbt_encoders._cut_into_grams} %}
    {% set delimiter = dbt_encoders._literal(rule.delimiter, plan.traits) if rule.delimiter else none %}
    {% set cut = cuts[rule.split](source.text, rule) if rule.split in cuts
        else {'tokens': dbt_encoders._tokens('_enc_row.' ~ source.text, rule.split, delimiter)} %}
-- {{ source.column.label }}: each row once for each of its tokens
{{ name }} as {{ plan.traits.store_hint }}(
    select
        {{ dbt_encoders._listed(columns) }}
        {{ dbt_encoders._named(cut.tokens.token, '_enc_token') }},
    {% if 'text' in cut %}
    from (
        select
            {{ dbt_encoders._listed(columns, 12) }}
            {{ cut.text | indent(12) }} as _enc_spaced,
        from {{ table }}
        {{ plan.traits.fence }}
    ) as _enc_row
    {% else %}
    from {{ table }} as _enc_row
    {% endif %}
    {{ cut.tokens.join }}
),
{% endmacro %}
