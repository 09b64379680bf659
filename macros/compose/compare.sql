{#- What `compare` and the test `stable_values` give: a row for each output where `condition` holds. -#}
{% macro _compare(relation, spec, reference, condition=none) %}
    {% set traits, names, values = spec.traits, [], [] %}
    {% for output in spec.outputs %}
        {% set column = dbt_encoders._column(output.name, spec) %}
        {% do names.append([loop.index, dbt_encoders._literal(output.name, traits)]) %}
        {% do values.append('cast({} as {})'.format(column, traits.float)) %}
    {% endfor %}
    {% set figures = {} %}
    {% for prefix, side in [['', '_enc_after'], ['reference_', '_enc_before']] %}
        {% do figures.update({
            prefix ~ 'null_share': dbt_encoders._ratio_of_sums(side ~ ' - ' ~ side ~ '_known', side, traits),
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
-- The rows of both tables between each two edges, and those with NULL.
_enc_groups as (
    select
        sides._enc_key,
        case when _enc_value is null then -1 else case when _enc_value >= _enc_only_value then 1 else 0 end
            {% for tenth in range(1, 10) %}
            + case when _enc_value > _enc_edge{{ tenth }} then 1 else 0 end
            {% endfor %}
        end as _enc_group,
        {% for side in ['_enc_after', '_enc_before'] %}
        sum(sides.{{ side }}) as {{ side }},
        sum(case when _enc_value is null then 0 else sides.{{ side }} end) as {{ side }}_known,
        sum(case when sides.{{ side }} > 0 then sides.{{ side }} * _enc_value end) as {{ side }}_sum,
        {% endfor %}
    from (
        select _enc_key, _enc_value, _enc_count as _enc_after, 0 as _enc_before from _enc_after_values
        union all
        select _enc_key, _enc_value, 0 as _enc_after, _enc_count as _enc_before from _enc_before_values
    ) as sides
    left join _enc_deciles
        on sides._enc_key = _enc_deciles._enc_key
    group by 1, 2
),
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

{#- Many rows share an encoding's value, and each refit moves it a little. An edge on that value would send them all to
    the next group, so it lies halfway to the next value. -#}
{% macro _deciles(counts) %}
    {% set in_order = 'partition by _enc_key order by _enc_value' %}
-- The reference's nine edges. The largest value has none above it, so its edge lies below it.
_enc_deciles as (
    select
        _enc_key,
        {% for tenth in range(1, 10) %}
        min(case when 10 * _enc_running >= {{ tenth }} * _enc_total then _enc_edge end) as _enc_edge{{ tenth }},
        {% endfor %}
        case when count(*) = 1 then min(_enc_value) end as _enc_only_value,
    from (
        select
            _enc_key,
            _enc_value,
            (_enc_value + coalesce(
                lead(_enc_value) over ({{ in_order }}),
                lag(_enc_value) over ({{ in_order }}),
                _enc_value
            )) / 2 as _enc_edge,
            sum(_enc_count) over ({{ in_order }} rows unbounded preceding) as _enc_running,
            sum(_enc_count) over (partition by _enc_key) as _enc_total,
        from {{ counts }}
        where _enc_value is not null
    ) as sorted
    group by 1
),
{% endmacro %}
