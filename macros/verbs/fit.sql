{#- A fit that the same query goes on to read is not `stored`. One whose rows the caller checks need not be
    `checked`. -#}
{% macro _fit(relation, spec, as_of=none, events=none, previous=none, stored=true, checked=true, sums=none) %}
    {% set problems = dbt_encoders._as_of_problems(spec, as_of) if stored else [] %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec) + problems) %}
    {% set spec = spec if stored else dbt_encoders._learned_part(spec) %}
    {% set plan = dbt_encoders._plan(spec, 'fit', as_of, has_events=true, previous=previous, sums=sums) %}
    {% if dbt_encoders._while_parsing(relation) %}
        {{ return(dbt_encoders._while_parsing(relation)) }}
    {% endif %}
    {% set samples = dbt_encoders._sample_rows(plan) if stored else {'ctes': '', 'rows': none} %}
    {% set latest = dbt_encoders._latest_rows(plan) %}
    {% set stale = dbt_encoders._sums_checks(plan) %}
    {% set guards = ['_enc_checks'] + dbt_encoders._event_guards(plan) if checked else [] %}
with
{{ dbt_encoders._previous_source(plan) }}
{{ dbt_encoders._rows(plan, relation, events) }}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._sums_source(plan) if sums }}
{{ stale.cte }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan), stale.tables, stale.checks) if checked }}
{{ samples.ctes }}
{{ latest.ctes }}
{{ dbt_encoders._learned_table(plan, [samples.rows, latest.rows] | select | join('    union all\n'), guards, stored) }}
{% endmacro %}

{% macro _learned_table(plan, samples, guards, stored=true) %}
    {% set guards = guards + (['_enc_previous_checks'] if plan.previous else []) %}
{{ dbt_encoders._learn(plan) }}
{{ dbt_encoders._fitted_table(plan, samples) }}
{{ dbt_encoders._previous_checks(plan) if plan.previous }}
    {% if stored %}
{{ dbt_encoders._marked_rows(plan, guards) }}
    {% else %}
select * from _enc_fitted
where {{ dbt_encoders._guard(guards) }}
    {% endif %}
{% endmacro %}
