{#- _enc_figures: `psi` and the aggregates `others`, {column: SQL}, for each of the `keys` of `groups`. That CTE has a
    row for each group, with its rows _enc_before and _enc_after. A side with no rows gives NULL. -#}
{% macro _psi_figures(groups, others, traits, keys=['_enc_key']) %}
    {% set share = 'greatest(cast({0} as {1})\n    / nullif(sum({0}) over (partition by {2}), 0), 0.0001e0)' %}
-- The figures. For psi, a group's share counts as .0001 at least.
_enc_figures as (
    select
        {{ keys | join(', ') }},
        {% for column, sql in others.items() %}
        {{ sql }} as {{ column }},
        {% endfor %}
        case when sum(_enc_before) > 0 and sum(_enc_after) > 0
            then sum((_enc_actual - _enc_expected) * ln(_enc_actual / _enc_expected))
        end as psi,
    from (
        select
            *,
            {{ share.format('_enc_after', traits.float, keys | join(', ')) | indent(12) }} as _enc_actual,
            {{ share.format('_enc_before', traits.float, keys | join(', ')) | indent(12) }} as _enc_expected,
        from {{ groups }}
    ) as shares
    {{ dbt_encoders._group_by(keys | length) }}
),
{% endmacro %}

{% macro _ratio_of_sums(part, whole, traits) %}
    {{ return('cast(sum({}) as {}) / nullif(sum({}), 0)'.format(part, traits.float, whole)) }}
{% endmacro %}

{#- A condition: the column is above its limit by more than rounding. -#}
{% macro _is_above(column, limit) %}
    {{ return('{} > {} + 1e-12'.format(column, limit if limit is string else dbt_encoders._float(limit))) }}
{% endmacro %}

{#- Each output's limit in SQL, by its name. `max_psi` is one number, or a mapping by output with a `default`.
    An output that `is_calendar` has a limit only if it is named. -#}
{% macro _psi_limits(test_name, outputs, max_psi) %}
    {% set given, limits, problems = {}, {}, [] %}
    {% set names = outputs | map(attribute='name') | list %}
    {% for name, limit in (max_psi if max_psi is mapping else {'default': max_psi}).items() %}
        {% do dbt_encoders._check_arguments(test_name, {'max_psi': limit}) %}
        {% do given.update({name | lower: limit}) %}
        {% do problems.extend([] if name | lower in ['default'] + names | map('lower') | list else [
            '{}: `max_psi` names {}, which is no output. Allowed: default, {}'.format(
                test_name, name, names | join(', '))]) %}
    {% endfor %}
    {% do dbt_encoders._refuse(problems) %}
    {% for output in outputs %}
        {% set default = 1000 if output.get('is_calendar') else given.get('default', 0.2) %}
        {% do limits.update({output.name: dbt_encoders._float(given.get(output.name | lower, default))}) %}
    {% endfor %}
    {{ return(limits) }}
{% endmacro %}
