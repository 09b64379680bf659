{#- Lets each row of `table` read columns that the table may lack, while `table.*` stays as it is. `optional` is
    {alias: name}, and an absent column reads as the text `_absent_mark`. No catalog is read.

    An engine whose `*` can drop columns gives a `select` of the table's columns and the aliases. Any other gives the
    `joins` that add the aliases after `from table`. None where the engine can do neither. -#}
{% macro _maybe_held(table, optional) %}
    {{ return(adapter.dispatch('encoders_maybe_held', 'dbt_encoders')(table, optional)) }}
{% endmacro %}

{% macro _absent_mark() %}
    {{ return("'~absent~'") }}
{% endmacro %}

{% macro default__encoders_maybe_held(table, optional) %}
    {{ return(none) }}
{% endmacro %}

{% macro redshift__encoders_maybe_held(table, optional) %}
    {{ return(none) }}
{% endmacro %}

{#- `pattern` for each column, with {0} for its alias and {1} for its name, as the items of a select. -#}
{% macro _each_optional(optional, pattern) %}
    {% set items = [] %}
    {% for alias, name in optional.items() %}
        {% do items.append(pattern.replace('{0}', alias).replace('{1}', name)) %}
    {% endfor %}
    {{ return(items | join(', ')) }}
{% endmacro %}

{% macro _stand_ins(optional) %}
    {{ return('(select {}) as _enc_absent'.format(dbt_encoders._each_optional(optional,
        'cast(' ~ dbt_encoders._absent_mark() ~ ' as ' ~ dbt_encoders._traits().text ~ ') as {1}'))) }}
{% endmacro %}

{#- A subquery's own columns come before those of the tables around it. -#}
{% macro _held_by_lateral(table, optional) %}
    {{ return({'joins': 'cross join {}\ncross join lateral (select {} from (select {}.*) as _enc_own) as _enc_held'
        .format(dbt_encoders._stand_ins(optional), dbt_encoders._each_optional(optional, '{1} as {0}'), table)}) }}
{% endmacro %}

{% macro postgres__encoders_maybe_held(table, optional) %}
    {{ return(dbt_encoders._held_by_lateral(table, optional)) }}
{% endmacro %}

{% macro trino__encoders_maybe_held(table, optional) %}
    {{ return(dbt_encoders._held_by_lateral(table, optional)) }}
{% endmacro %}

{% macro spark__encoders_maybe_held(table, optional) %}
    {{ return(dbt_encoders._held_by_lateral(table, optional)) }}
{% endmacro %}

{% macro duckdb__encoders_maybe_held(table, optional) %}
    {{ return({'select': 'select _enc_held.* from {}\ncross join lateral (select *, {} from {}) as _enc_held'.format(
        dbt_encoders._stand_ins(optional), dbt_encoders._each_optional(optional, '{1} as {0}'), table)}) }}
{% endmacro %}

{% macro bigquery__encoders_maybe_held(table, optional) %}
    {{ return({'select': 'select _enc_table.*, {}\nfrom {} as _enc_table\ncross join {}'.format(
        dbt_encoders._each_optional(optional, '(select {1} from (select _enc_table.*)) as {0}'), table,
        dbt_encoders._stand_ins(optional))}) }}
{% endmacro %}

{#- A variant keeps its value's type. Each name comes in quotes, in the case in which it is stored. -#}
{% macro snowflake__encoders_maybe_held(table, optional) %}
    {{ return({'select': 'select *, {}\nfrom {}'.format(dbt_encoders._each_optional(optional,
        'strip_null_value(coalesce(object_construct_keep_null(*):{1}, to_variant('
        ~ dbt_encoders._absent_mark() ~ '))) as {0}'), table)}) }}
{% endmacro %}
