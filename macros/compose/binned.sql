{#- `holdout_r2` of the outputs that are no mean of a target, in `_enc_binned_r2`: how well the spec's target is
    predicted by its mean in the other rows of the output's tenth, smoothed by 10 rows.

    Equal values share a tenth, that of their middle rank, and NULL is one more. -#}
{% macro _binned_figures(spec, outputs, weight, events) %}
    {% set values, names, float = [], [], spec.traits.float %}
    {% for output in outputs %}
        {% do names.append([loop.index, dbt_encoders._literal(output.name, spec.traits)]) %}
        {% do values.append('cast({} as {})'.format(dbt_encoders._column(output.name, spec), float)) %}
    {% endfor %}
    {% set wanted = outputs | map(attribute='name') | list %}
    {% set made = spec.outputs if spec.combined else spec.outputs | selectattr('name', 'in', wanted) | list %}
    {% set alike = 'partition by _enc_position, case when _enc_value is null then 1 else 0 end' %}
    {% set tenth = 'over (partition by _enc_position, _enc_tenth)' %}
-- Each row with the outputs that are judged by their tenths.
_enc_report_values as (
    {{ dbt_encoders._nested(dbt_encoders._fit_transform('_enc_report_source', dict(spec, outputs=made), events)) }}
),
-- Each labelled row once for each of those outputs.
_enc_report_stacked as (
    select _enc_position, _enc_value, _enc_weight, _enc_y - min(_enc_y) over (partition by _enc_position) as _enc_y
    from (
        select
            _enc_position, cast({{ weight }} as {{ float }}) as _enc_weight,
            {{ dbt_encoders._pick('_enc_position', values) | indent(12) }} as _enc_value,
            {{ dbt_encoders._target_value(dbt_encoders._column(spec.target, spec), spec.positive, spec.traits)
                | indent(8) }} as _enc_y,
        from _enc_report_values as _enc_source
        cross join {{ dbt_encoders._numbers('_enc_position', range(1, outputs | length + 1), spec.traits) }} as places
    ) as stacked
    where _enc_y is not null and _enc_weight > 0
),
-- Each of them with its tenth, and its target less the mean.
_enc_report_tenths as (
    select
        _enc_position, _enc_weight,
        _enc_y - sum(_enc_weight * _enc_y) over (partition by _enc_position)
            / sum(_enc_weight) over (partition by _enc_position) as _enc_y,
        case when _enc_value is null then -1 else cast(floor(5e0 * (count(*) over ({{ alike }})
            + rank() over ({{ alike }} order by _enc_value asc)
            - rank() over ({{ alike }} order by _enc_value desc)
        ) / count(*) over ({{ alike }})) as bigint) end as _enc_tenth,
    from _enc_report_stacked
),
-- The R² of each.
_enc_binned_r2 as (
    select
        _enc_name as _enc_binned,
        1 - sum(_enc_weight * _enc_error * _enc_error) / nullif(sum(_enc_weight * _enc_y * _enc_y), 0) as _enc_r2,
    from (
        select
            *,
            _enc_y - (sum(_enc_weight * _enc_y) {{ tenth }} - _enc_weight * _enc_y)
                / (sum(_enc_weight) {{ tenth }} - _enc_weight + 10) as _enc_error,
        from _enc_report_tenths
    ) as errors
    inner join (
        {{ dbt_encoders._constants(['_enc_place', '_enc_name'], names, spec.traits) | indent(4) }}
    ) as outputs
        on _enc_position = _enc_place
    group by 1
),
{% endmacro %}
