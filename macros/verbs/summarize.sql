{% macro _summarize(relation, spec, period) %}
    {% do dbt_encoders._refuse_events('summarize', spec) %}
    {% set plan = dbt_encoders._plan(spec, 'summarize', period=period) %}
    {% if dbt_encoders._while_parsing(relation) %}
        {{ return(dbt_encoders._while_parsing(relation)) }}
    {% endif %}
    {% set samples = dbt_encoders._sample_rows(plan) %}
with
{{ dbt_encoders._rows(plan, relation) }}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan)) }}
{{ samples.ctes }}
{{ dbt_encoders._learn(plan) }}
{{ dbt_encoders._summary_table(plan, plan.totals + plan.lookups, samples.rows) }}
select * from _enc_summary
where {{ dbt_encoders._guard() }}
{% endmacro %}
