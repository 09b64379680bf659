{#- Kept codes are those that a fit of these rows would give, so a level that `previous` lacks gets the next.
    A caller that has made the rows itself need not have them `checked`. -#}
{% macro _fit_transform(relation, spec, events=none, previous=none, checked=true, sums=none) %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec)) %}
    {% set plan = dbt_encoders._plan(spec, 'fit_transform', has_events=true, previous=previous, sums=sums) %}
    {% if dbt_encoders._while_parsing(relation) %}
        {{ return(dbt_encoders._while_parsing(relation)) }}
    {% endif %}
    {% set codes = dbt_encoders._learned_codes(spec) if previous else [] %}
with
    {% if codes %}
-- The codes that are kept.
_enc_kept_codes as {{ plan.traits.store_hint }}(
    {{ dbt_encoders._nested(
        dbt_encoders._fit(relation, dict(spec, outputs=codes), none, events, previous, stored=false)) }}
),
{{ dbt_encoders._fitted_source(plan, '_enc_kept_codes', is_stored=false) }}
    {% endif %}
{{ dbt_encoders._previous_source(plan) if plan.learned }}
{{ dbt_encoders._rows(plan, relation, events) }}
{{ dbt_encoders._sums_source(plan) if sums }}
{{ dbt_encoders._attach(plan, dbt_encoders._training_checks(plan) if checked else '') }}
{% endmacro %}

{% macro _training_checks(plan) %}
    {% set again, stale = dbt_encoders._second_read(plan), dbt_encoders._sums_checks(plan) %}
{{ dbt_encoders._facts(plan) }}
{{ again.cte }}
{{ stale.cte }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan) + again.checks, again.tables + stale.tables,
    stale.checks) }}
{% endmacro %}
