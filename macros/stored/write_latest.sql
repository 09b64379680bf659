{#- What a fit stores of each `latest` column, outside the table's sums: a row for each key that has a level, and one
    for the rule. That has their number, the types of the keys and of the time, and the last time at which a row would
    not have seen all that the fit did. -#}
{% macro _latest_rows(plan) %}
    {% set layout, ctes, selects = dbt_encoders._written_layout(plan.traits), [], [] %}
    {% for id, latest in plan.latest.items() %}
        {% set name, table, types = latest.name, plan.events[latest.table], [] %}
        {% set spelled = dbt_encoders._spelled_columns(dbt_encoders._events_plan(plan, table)) %}
        {% for column in latest.key.columns %}
            {% do types.extend([dbt_encoders._pack(column.family),
                dbt_encoders._pack(dbt_encoders._single_spelling(column)) if column in spelled else "'~n|'"]) %}
        {% endfor %}
        {% do types.append(dbt_encoders._pack(latest.timing.dated[0].family)) %}
        {% set shared = {'encoding': dbt_encoders._literal(id, plan.traits), 'section_count': -1, 'train_rows': 0} %}
        {% set is_daily = (latest.timing.dated | map(attribute='family') | join(" = 'date' or ")) ~ " = 'date'" %}
        {% set cte %}
-- {{ latest.column.label }}: each key's latest event among those that the fit knows
{{ name }}_now as (
    select _enc_key, _enc_value, _enc_seen
    from (
        select
            *,
            min(_enc_position) over (partition by _enc_key) as _enc_best,
            max(_enc_moment) over (partition by _enc_key) as _enc_seen,
        from {{ name }}_events
        {{ 'where _enc_moment < (select {} from _enc_as_of)'.format(latest.timing.now) if latest.timing.now }}
    ) as known
    where _enc_position = _enc_best
),
        {% endset %}
        {% set select %}
    {{ dbt_encoders._stored_columns(plan, layout, dict(shared, row_kind="'latest'", level_key='_enc_key',
        signature=dbt_encoders._pack_columns(['_enc_value']))) }}
    from {{ name }}_now
    where _enc_value is not null
    union all
    {{ dbt_encoders._stored_columns(plan, layout, dict(shared, row_kind="'latest_rule'", value='_enc_levels',
        signature=dbt_encoders._literal(dbt_encoders._latest_signature(plan.spec, id), plan.traits),
        level_key=types | join('\n|| '),
        known_time='case when {} then {} + 86399999999e0 else _enc_seen end'.format(is_daily,
            dbt_encoders._whole_days('_enc_seen')))) }}
    from (select count(_enc_value) as _enc_levels, max(_enc_seen) as _enc_seen from {{ name }}_now) as counted
    cross join {{ table.facts }}
    where _enc_count > 0 or (select _enc_count from _enc_facts) > 0
        {% endset %}
        {% do ctes.append(cte) %}
        {% do selects.append(select) %}
    {% endfor %}
    {{ return({'ctes': ctes | join, 'rows': selects | join('    union all\n') or none}) }}
{% endmacro %}
