{#- Threads add floats in any order, and each order rounds in its own way. These sums do not depend on it. -#}

{#- `x + c - c` rounds x to the spacing of floats at c: here 2^16, 2^-12 and 2^-40. So x is cut into four parts, each of
    so few digits that its sum is exact. That holds for 6e7 rows whose total is below 6e20. Values below 1e-6 may leave
    the last part inexact, by some 1e-28 a row. `Encoder` adds tokens in the same way. -#}
{% macro _exact_sum(x) %}
    {% set sums = ['sum({0} + 4e20 - 4e20)', 'sum({0} + 2e12 - 2e12 - ({0} + 4e20 - 4e20))',
        'sum({0} + 6e3 - 6e3 - ({0} + 2e12 - 2e12))', 'sum({0} - ({0} + 6e3 - 6e3))'] %}
    {% set lines = '({} + {}\n+ {} + {})' if x | length < 12 else '({} + {}\n+ {}\n+ {})' %}
    {{ return(lines.format(*sums).format(x)) }}
{% endmacro %}

{#- For values of any size, at the cost of a sort. Rows that tie in `order` must have the same `x`. -#}
{% macro _sorted_sum(x, order=none) %}
    {{ return('sum({} order by {})'.format(x, order or x) if dbt_encoders._traits().sorts_aggregates
        else dbt_encoders._exact_sum(x if dbt_encoders._is_plain(x) else '({})'.format(x))) }}
{% endmacro %}

{#- `sql`, with each `sum(x order by ...)` in it as the engine takes it. -#}
{% macro _with_sorted_sums(sql) %}
    {% set pieces = [] %}
    {% for part in modules.re.split('sum[(](.+?) order by ([^)]+)[)]', sql) | batch(3) %}
        {% do pieces.append(part[0] ~ ('' if loop.last else dbt_encoders._sorted_sum(part[1], part[2]))) %}
    {% endfor %}
    {{ return(pieces | join) }}
{% endmacro %}

{#- A window of all the rows that share `groups`. They are added in the order of the columns `order`. -#}
{% macro _over_all(groups, order) %}
    {{ return('over ({}order by {}\n    rows between unbounded preceding and unbounded following)'.format(
        'partition by {} '.format(groups | join(', ')) if groups else '', order | join(', '))) }}
{% endmacro %}
