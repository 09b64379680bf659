{#- The CTEs of the totals and of every lookup: cells, what is seen, and the values. -#}
{% macro _learn(plan) %}
    {% set columns = dbt_encoders._inputs_beside_levels(plan) | map(attribute='name') | list
        + (['_enc_now', '_enc_now_unit'] if dbt_encoders._has_as_of(plan) else [])
        + (['_enc_row_number'] if dbt_encoders._asks_from_learned(plan) else []) %}
    {% for source in plan.sources if source.is_spread and (source.kind == 'tokens' or plan.lookups) %}
{{ dbt_encoders._spread(plan, source, source.table, plan.learns_from, columns) }}
    {% endfor %}
    {% set sights = dbt_encoders._sight_sql() %}
    {% for chain in plan.totals + plan.lookups %}
{{ dbt_encoders._members(plan, chain) if chain.pooling }}
{{ sights[chain.view.sight](plan, dbt_encoders._with_sql(plan, chain)) }}
{{ dbt_encoders._lookup(plan, chain) if chain.terms }}
    {% endfor %}
{% endmacro %}

{#- Numbered rows that teach and ask alike are spread over their keys or tokens once, for both. -#}
{% macro _asks_from_learned(plan) %}
    {{ return(plan.materializes == 'numbered' and plan.learns_from == plan.rows and 'fitted' not in plan.verb) }}
{% endmacro %}
