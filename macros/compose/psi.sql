{#- _enc_figures: `psi` and the aggregates `others`, {column: SQL}, for each _enc_key of `groups`. That CTE has a row
    for each group, with its rows _enc_before and _enc_after. A side with no rows gives NULL. -#}
{% macro _psi_figures(groups, others, traits) %}
    {% set share = 'greatest(cast({0} as {1})\n    / nullif(sum({0}) over (partition by _enc_key), 0), 0.0001e0)' %}
-- The figures. For psi, a group's share counts as .0001 at least.
_enc_figures as (
    select
        _enc_key,
        {% for column, sql in others.items() %}
        {{ sql }} as {{ column }},
        {% endfor %}
        case when sum(_enc_before) > 0 and sum(_enc_after) > 0
            then sum((_enc_actual - _enc_expected) * ln(_enc_actual / _enc_expected))
        end as psi,
    from (
        select
            *,
            {{ share.format('_enc_after', traits.float) | indent(12) }} as _enc_actual,
            {{ share.format('_enc_before', traits.float) | indent(12) }} as _enc_expected,
        from {{ groups }}
    ) as shares
    group by 1
),
{% endmacro %}

{% macro _ratio_of_sums(part, whole, traits) %}
    {{ return('cast(sum({}) as {}) / nullif(sum({}), 0)'.format(part, traits.float, whole)) }}
{% endmacro %}

{#- A condition: the column is above its limit by more than rounding. -#}
{% macro _is_above(column, limit) %}
    {{ return('{} > {} + 1e-12'.format(column, dbt_encoders._float(limit))) }}
{% endmacro %}
