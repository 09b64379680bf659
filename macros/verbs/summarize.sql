{#- Without `levels` the summary has the totals alone. -#}
{% macro _summarize(relation, spec, period, levels=true) %}
    {% set plan = dbt_encoders._plan(spec, 'summarize', period=period) %}
    {% set lookups = plan.lookups if levels else [] %}
    {% set sql %}
with
{{ dbt_encoders._rows(plan, relation) }}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan)) }}
{{ dbt_encoders._learn(dict(plan, lookups=lookups)) }}
{{ dbt_encoders._summary_table(plan, plan.totals + lookups) }}
select * from _enc_summary
where {{ dbt_encoders._guard() }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
