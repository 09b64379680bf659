{% macro _mapping(fitted, spec) %}
    {% do dbt_encoders._refuse(dbt_encoders._levels_problems('mapping', spec)) %}
    {% set plan = dbt_encoders._plan(spec, 'transform') %}
    {% set shown = dbt_encoders._shown_levels(plan, 'served') %}
with
{{ dbt_encoders._fitted_source(plan, fitted) }}
{{ dbt_encoders._fitted_integrity(plan) }}
{{ dbt_encoders._checks_of_fitted_alone(plan) }}
{{ dbt_encoders._served_rows(plan) }}
{{ shown.ctes }}
select
    cast(_enc_output as {{ plan.traits.text }}) as encoding,
    {{ dbt_encoders._json_array("coalesce(partition_key, '') || coalesce(level_key, '')", plan.traits) }} as lookup_key,
    {{ shown.level | indent(4) }} as level,
    row_kind = 'unseen' as is_unseen,
    case when row_kind = 'level' then train_rows else 0 end as train_rows,
    value,
    target_n as n,
    case when row_kind = 'level' then target_mean end as mean,
from _enc_served as served
{{ shown.joins | replace('\n    ', '\n') }}
where {{ dbt_encoders._guard() }}
{% endmacro %}
