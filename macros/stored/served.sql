{#- _enc_served: the level and unseen rows of the spec's outputs, each with the value that `transform` gives it.
    An output with parents has rows for its own levels and, with shorter keys, for each parent's. -#}
{% macro _served_rows(plan) %}
    {% set traits, rows, joined = plan.traits, [], [] %}
    {% for result in plan.results %}
        {% set parts, name = plan.outputs[result.first:result.last], dbt_encoders._literal(result.name, traits) %}
        {% set is_chosen = result.recipe.unseen is not none %}
        {% set keeps_nulls = 1 if result.recipe.nulls == 'keep' else 0 %}
        {% if parts | length == 1 %}
            {% do rows.append([dbt_encoders._stored_name(plan, result), name, parts[0].key.number, keeps_nulls, 1]) %}
        {% else %}
            {% for start in range(0, 1 if is_chosen else parts | length - 1, 2) %}
                {% do joined.append(dbt_encoders._rows_with_parents(plan, name, parts[start:])) %}
            {% endfor %}
            {% set last = parts[0] if is_chosen else parts[-1] %}
            {% do rows.append([dbt_encoders._stored_name(plan, last), name, last.key.number, 0,
                0 if is_chosen else 1]) %}
        {% endif %}
    {% endfor %}
-- The outputs of the spec, with their names as written.
_enc_outputs as (
    {{ dbt_encoders._constants(['_enc_name', '_enc_output', '_enc_key', '_enc_keeps_nulls', '_enc_has_levels'],
        rows, traits) }}
),
-- What each level gets, and what an unseen one gets.
_enc_served as (
    select _enc_output, _enc_key, row_kind, partition_key, level_key, train_rows, value, target_n, target_mean
    from _enc_fitted
    inner join _enc_outputs
        on _enc_fitted.encoding = _enc_outputs._enc_name
    where row_kind = 'unseen'
        or (row_kind = 'level' and _enc_has_levels = 1
            and not (_enc_keeps_nulls = 1 and {{ dbt_encoders._has_null('level_key', false) }}))
    {% for select in joined %}
    union all
    {{ select }}
    {% endfor %}
),
{% endmacro %}

{#- The levels of the first of `parts`, put together with the others. A parent's key is the end of its child's. -#}
{% macro _rows_with_parents(plan, name, parts) %}
    {% set width = parts[0].key.columns | length %}
    {% set values = dbt_encoders._filled('part{}.value', range(1, parts | length + 1)) %}
    select
        {{ name }} as _enc_output, {{ parts[0].key.number }} as _enc_key,
        part1.row_kind, part1.partition_key, part1.level_key, part1.train_rows,
        {{ dbt_encoders._put_together(values) | indent(8) }} as value,
        part1.target_n, part1.target_mean,
    {% for part in parts %}
        {% set table = "(\n        select * from _enc_fitted where {}\n    )".format(
            dbt_encoders._broad_filter("row_kind = 'level' and encoding = " ~ dbt_encoders._stored_name(plan, part))) %}
        {% set pieces = [] %}
        {% for position in range(width - part.key.columns | length + 1, width + 1) %}
            {% do pieces.append(dbt_encoders._piece('part1.level_key', position) ~ " || '|'") %}
        {% endfor %}
    {{ 'from {} as part1'.format(table) if loop.first else dbt_encoders._left_join(table,
        dict(dbt_encoders._shared('part1', ['partition_key'] if plan.scope else []),
            level_key=pieces | join('\n        || ')), alias='part' ~ loop.index) }}
    {% endfor %}
    {% if parts[0].recipe.nulls == 'keep' %}
    where not {{ dbt_encoders._has_null('part1.level_key', false, parts[0].recipe.parents) }}
    {% endif %}
{% endmacro %}
