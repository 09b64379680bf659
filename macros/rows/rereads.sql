{#- An engine that cannot hold a CTE runs it again at each use. If a row id comes from uuid() or an unordered
    row_number(), a row is then in one fold when it teaches and in another when it asks, and so sees its own target.
    Two checks catch that: two reads must have the same fingerprint, and each row must find its level in its own fold.
    A lookup with figures over its levels compares those with its totals, and so needs no read of its own. -#}

{% macro _fold_print(fold) %}
    {{ return('sum({})'.format(dbt_encoders._fingerprint(fold.y,
        fold.name if fold.folds else dbt_encoders._hash(fold.name)))) }}
{% endmacro %}

{% macro _unstable_check(traits, condition, option, names) %}
    {{ return(dbt_encoders._check(traits, condition,
        'the {} {} changes each time the input is read, as uuid() or row_number() over () can, '
        'so rows would see their own target. Store the input as a table first',
        [option, names | join(', ')])) }}
{% endmacro %}

{% macro _unstable_fold(traits, condition, fold) %}
    {{ return(dbt_encoders._unstable_check(traits, condition, fold.option, fold.columns | map(attribute='name'))) }}
{% endmacro %}

{#- The CTE of a second read, the `tables` to join to the facts, and the `checks` that compare the two. -#}
{% macro _second_read(plan) %}
    {% set folds = plan.inputs.values() | selectattr('is_read_again') | list %}
    {% set checks = [] %}
    {% set cte %}
-- Checks: a second read of the input must put the same targets in each fold.
_enc_second_read as (
    select
        {% for fold in folds %}
            {% do checks.append(dbt_encoders._unstable_fold(plan.traits,
                'abs({0}_print - {0}_print_again) > 3'.format(fold.name), fold)) %}
        {{ dbt_encoders._fold_print(fold) }} as {{ fold.name }}_print_again,
        {% endfor %}
    from {{ plan.rows }}
),
    {% endset %}
    {{ return({'cte': cte if folds else '', 'tables': ['_enc_second_read'] if folds else [], 'checks': checks}) }}
{% endmacro %}
