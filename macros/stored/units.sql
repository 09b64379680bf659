{#- A column that `number` read as days or seconds must still hold those: as text it would quietly give NULL.
    Returns `guards`, which are as `_row_guards` gives them, with these checks too. -#}
{% macro _with_unit_guards(plan, guards) %}
    {% set facts, checks = {}, [] %}
    {% for input in plan.inputs.values() if input.kind == 'unit' %}
        {% set column, fitted = input.columns[0], input.name ~ '_fitted' %}
        {% do facts.update({fitted: 'max(case when encoding = {} then signature end)'.format(
            dbt_encoders._literal(column.id, plan.traits))}) %}
        {% do checks.append(dbt_encoders._check(plan.traits, '{} <> {}'.format(input.name, fitted),
            'the column {} has another family of type than in training. Cast it, or fit again. `number` gave ',
            [column.name], [fitted, "', now '", input.name])) %}
    {% endfor %}
    {% set cte %}
-- Checks: what the method `number` made of each column in training.
_enc_units as (
    select
        {{ dbt_encoders._select_items([], facts) }}
    from _enc_fitted
    where row_kind = 'unit'
),
    {% endset %}
    {{ return(dict(guards, ctes=guards.ctes ~ cte, tables=guards.tables + ['_enc_units'], checks=guards.checks + checks)
        if checks else guards) }}
{% endmacro %}
