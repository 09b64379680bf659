{#- The CTEs of the totals and of every lookup that learns: cells, what is seen, and the values. -#}
{% macro _learn(plan) %}
{{ dbt_encoders._spread_sources(plan) }}
    {% set sights = dbt_encoders._sight_sql() %}
    {% for chain in plan.totals + plan.lookups if chain.view.sight != 'fitted' %}
{{ dbt_encoders._members(plan, chain) if chain.pooling }}
{{ sights[chain.view.sight](plan, dbt_encoders._with_sql(plan, chain)) }}
{{ dbt_encoders._lookup(plan, chain) if chain.terms }}
    {% endfor %}
{% endmacro %}

{% macro _spread_sources(plan) %}
    {% for source in plan.sources if source.is_spread and source.learns %}
        {% set columns = dbt_encoders._inputs_beside_levels(plan, source.events) | map(attribute='name') | list
            + dbt_encoders._as_of_columns(plan)
            + (['_enc_row_number'] if dbt_encoders._asks_from_learned(plan, source) else []) %}
{{ dbt_encoders._spread(plan, source, source.table, source.base, columns) }}
    {% endfor %}
{% endmacro %}

{#- Numbered rows that teach and ask alike are spread over their keys or tokens once, for both. -#}
{% macro _asks_from_learned(plan, source) %}
    {{ return(plan.materializes == 'numbered' and source.learns and not source.events) }}
{% endmacro %}
