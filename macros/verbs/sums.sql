{% macro _sums(relation, spec) %}
    {% do dbt_encoders._refuse(dbt_encoders._learning_problems(spec) + dbt_encoders._sums_problems('sums', spec)) %}
    {% set plan = dbt_encoders._plan(spec, 'sums') %}
    {% if dbt_encoders._while_parsing(relation) %}
        {{ return(dbt_encoders._while_parsing(relation)) }}
    {% endif %}
with
{{ dbt_encoders._rows(plan, relation) }}
{{ dbt_encoders._facts(plan) }}
{{ dbt_encoders._checks(plan, dbt_encoders._input_checks(plan)) }}
{{ dbt_encoders._spread_sources(plan) }}
{{ dbt_encoders._sums_table(plan) }}
where {{ dbt_encoders._guard() }}
{% endmacro %}

{#- The three queries for a caller that runs them at once on rows that cannot change, as a data frame's. Its sums
    cannot be stale, so no row is hashed to tell. -#}
{% macro _summed_once(relation, given, sums) %}
    {% set spec = dict(dbt_encoders._read_spec(given), has_fixed_rows=true) %}
    {{ return({
        'sums': dbt_encoders._tidy(dbt_encoders._sums(relation, spec)),
        'fit': dbt_encoders._tidy(dbt_encoders._fit(relation, spec, sums=sums)),
        'fit_transform': dbt_encoders._tidy(dbt_encoders._fit_transform(relation, spec, sums=sums)),
    }) }}
{% endmacro %}
