{#- What `compare` and the test `stable_values` give: a row for each output where `condition` holds. -#}
{% macro _compare(relation, spec, reference, condition=none) %}
    {% do dbt_encoders._refuse_no_outputs('compare', spec) %}
    {% set traits, names, values = spec.traits, [], [] %}
    {% for output in dbt_encoders._all_outputs(spec) %}
        {% set column = dbt_encoders._column(output.name, spec) %}
        {% do names.append([loop.index, dbt_encoders._literal(output.name, traits)]) %}
        {% do values.append('cast({} as {})'.format(column, traits.float)) %}
    {% endfor %}
    {% set figures = {} %}
    {% for prefix, side in [['', '_enc_after'], ['reference_', '_enc_before']] %}
        {% do figures.update({
            prefix ~ 'null_share': dbt_encoders._ratio_of_sums(
                side ~ '_nulls', side ~ '_nulls + ' ~ side ~ '_known', traits),
            prefix ~ 'mean': dbt_encoders._ratio_of_sums(side ~ '_sum', side ~ '_known', traits),
        }) %}
    {% endfor %}

    {% set sql %}
with
-- The outputs of the spec.
_enc_names as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_name'], names, traits) }}
),
{% for side, table in [['_enc_after', relation], ['_enc_before', reference]] %}
-- {{ 'The rows to judge' if loop.first else 'The reference' }}.
{{ side }}_source as {{ traits.inline_hint }}(
    select * from {{ table }}
),
-- The rows that have each value of each output. NaN counts as NULL.
{{ side }}_values as (
    select
        _enc_key,
        {{ dbt_encoders._number('_enc_float') | indent(4) }} as _enc_value,
        sum(_enc_count) as _enc_count,
    from (
        select
            _enc_names._enc_key,
            {{ dbt_encoders._pick('_enc_names._enc_key', values) | indent(12) }} as _enc_float,
            count(*) as _enc_count,
        from {{ side }}_source as _enc_source
        cross join _enc_names
        group by 1, 2
    ) as stacked
    group by 1, 2
),
{% endfor %}
{{ dbt_encoders._deciles('_enc_before_values') }}
{{ dbt_encoders._value_groups() }}
{{ dbt_encoders._psi_figures('_enc_groups', figures, traits) }}
select
    cast(_enc_name as {{ traits.text }}) as encoding,
    {% for column in ['psi', 'null_share', 'reference_null_share', 'mean', 'reference_mean'] %}
    cast({{ column }} as {{ traits.float }}) as {{ column }},
    {% endfor %}
from _enc_names
left join _enc_figures
    on _enc_names._enc_key = _enc_figures._enc_key
{{ 'where ' ~ condition if condition }}
    {% endset %}
    {{ return(dbt_encoders._tidy(sql)) }}
{% endmacro %}
