{#- The plain leave-one-out mean as one expression. `sum(x) over (...) - x` is linear on every engine, where a frame
    that excludes the current row is not. -#}
{% macro _leave_one_out_window(names, target_name, traits) %}
    {% set target = dbt_encoders._identifiers([target_name], traits)[0] %}
    {% set y = dbt_encoders._number(target) %}
    {% set big = dbt_encoders._measures().s_big.sql.format(weighed_y=y) %}
    {% set problem = dbt_encoders._first_problem(dbt_encoders._worded([
        ["{} is not null and {} not in ('number', 'boolean')".format(target, dbt_encoders._family(target)),
            'the target {} is not a number or a boolean. Cast it', [target_name]],
        ['abs({}) > 1e100'.format(y), 'the target {} is infinite (or beyond 1e100) in some row. '
            'Make those values NULL, or cap them', [target_name]],
        [dbt_encoders._dwarfs('abs({})'.format(y), 'min(nullif(abs({}), 0)) over ()'.format(y))
            ~ ' and max(abs({})) over () <= 1e100'.format(y),
            dbt_encoders._dwarfs_message(), [target_name]],
    ], traits), traits) %}
case
    when {{ dbt_encoders._raises(problem) }} then coalesce(
    {% for window in ['partition by ' ~ dbt_encoders._hash_key(dbt_encoders._identifiers(names, traits)), ''] %}
        (
            (sum({{ big }}) over ({{ window }}) - coalesce({{ big }}, 0))
            + (sum({{ y }} - {{ big }}) over ({{ window }}) - coalesce({{ y }} - {{ big }}, 0))
        ) / nullif(count({{ y }}) over ({{ window }}) - case when {{ y }} is null then 0
            else 1 end, 0){{ ',' if loop.first }}
    {% endfor %}
    )
end
{% endmacro %}
