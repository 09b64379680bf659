{#- The rows on which trials are judged. -#}

{% macro _size_sample(table) %}
    {#- Text costs more for each row, and so does a wide table. -#}
    {% set most = 50000 if table.columns | selectattr('kind', 'in', ['text', 'name']) | list else 200000 %}
    {% set rows = [most, [2000000 // ([table.columns | length, 1] | max), 20000] | max] | min %}
    {% set in_time = table.time and table.time.distinct > 1 %}
    {% do table.update({
        'sample_rows': rows, 'in_time': in_time,
        'scored_rows': ([rows, table.target.present] | min) * (0.3 if in_time else 1),
    }) %}
{% endmacro %}

{#- The CTE `_enc_sample`: labelled rows with `columns`, as c1, c2 and so on, and a `row_fold`, which a group shares.
    `taught` is the target where a row may be learned from, and `scored` where it is predicted: both are in every row,
    but with a time the latest 30% are predicted from the others. They are taken from the mean of `taught`.

    Rows are chosen and numbered by a hash of their most varied columns, so the same table gives the same sample.
    The table's `ctes`, if any, make its relation. -#}
{% macro _sample(table, columns, positive) %}
    {% set usable = table.columns | selectattr('distinct') | sort(attribute='distinct', reverse=true) %}
    {% set traits, order = table.traits, [] %}
    {% set y = dbt_encoders._target_value(dbt_encoders._own(table, table.target), positive, traits) %}
    {% set limit = (table.sample_rows / table.target.present * 4294967296) | int %}
    {% set is_varied = usable and usable[0].distinct >= 1000 %}
    {% for column in columns %}
        {% set name = 'c' ~ loop.index %}
        {% do order.extend([] if is_varied or column.family == 'array'
            else [dbt_encoders._text_order(dbt_encoders._text(name))] if column.family == 'text' else [name]) %}
    {% endfor %}
    {% set number = 'cast(row_number() over (order by {}) as {})'.format(
        (['row_hash', 'y'] + (['row_time'] if table.in_time else []) + order) | join(', '), traits.text) %}
{{ table.get('ctes', '') }}
_enc_hashed as (
    select
        {% for column in columns %}
        {{ dbt_encoders._own(table, column) }} as c{{ loop.index }},
        {% endfor %}
        {{ y | indent(8) }} as y,
        {{ dbt_encoders._hash_of(table, usable[:4] or [table.target]) | indent(8) }} as row_hash,
        {% if table.groups %}
        {{ dbt_encoders._hash_of(table, table.groups) | indent(8) }} as group_hash,
        {% endif %}
        {% if table.in_time %}
        {{ dbt_encoders._float_of(table.time, dbt_encoders._own(table, table.time), traits) }} as row_time,
        {% endif %}
    from (select * from {{ table.relation }}) as _enc_source
),
_enc_numbered as (
    select
        *,
        {{ number }} as row_text,
        {% if table.in_time %}
        case when percent_rank() over (order by row_time) > 0.7 or row_time = max(row_time) over () then 1 else 0
        end as is_late,
        {% endif %}
    from _enc_hashed
    where y is not null {{ 'and row_hash < {}'.format(limit) if is_varied and limit < 4294967296 }}
),
    {% set taught = 'case when is_late = 0 then y end' if table.in_time else 'y' %}
    {% set draw = dbt_encoders._draw('propose', 1, 'row_text') %}
_enc_sample as {{ traits.store_hint }}(
    select
        *,
        {{ 'mod(group_hash, 5)' if table.groups else 'is_late' if table.in_time else 'mod({}, 5)'.format(draw) }}
            as row_fold,
        {{ taught }} - avg({{ taught }}) over () as taught,
        {{ 'case when is_late = 1 then y end' if table.in_time else 'y' }} - avg({{ taught }}) over () as scored,
    from _enc_numbered
    {{ 'where {} < {}'.format(draw, limit) if not is_varied and limit < 4294967296 }}
),
{% endmacro %}

{#- Engines write fractions and timestamps in their own ways, so those are hashed as whole numbers. -#}
{% macro _hash_of(table, columns) %}
    {% set parts = [] %}
    {% for column in columns %}
        {% set sql = dbt_encoders._own(table, column) %}
        {% set size = [-column.low, column.high] | max if column.family in ['number', 'timestamp', 'duration'] else 0 %}
        {% do parts.append('cast(floor({} * {}) as bigint)'.format(dbt_encoders._float_of(column, sql, table.traits),
            dbt_encoders._float(1e12 / size))
            if 1e-100 < size and size < 1e100 and (column.fractions or column.family != 'number') else sql) %}
    {% endfor %}
    {{ return(dbt_encoders._draw('propose', 0, dbt_encoders._hash_key(parts))) }}
{% endmacro %}
