{#- What a fit keeps of its labelled rows, so that `transform` can tell them from new ones.

    A row's cell is 20 bits of a hash of its target and of up to four encoded columns, and its id 52 bits of a hash of
    its `row_id`. Rows fall into 1024 groups by their id, positive targets apart from the rest. A 'sample' row has a
    group's rows, the sum of their cells, a sum that ties cells to ids, its lowest id with that row's cell, and its
    latest time. Without ids, and in a summary, there is one group. -#}

{#- Each target that a holdout keeps from its own row, with the `columns` that its cells are made from. -#}
{% macro _watched_targets(plan) %}
    {% set targets, latest = {}, plan.spec.derive.values() | selectattr('table') | map(attribute='name') | list %}
    {% for output in plan.outputs
        if output.recipe.target and output.recipe.holdout != 'nothing' and not output.recipe.table %}
        {% set id = dbt_encoders._column_id(output.recipe.target, plan.spec) %}
        {% set target = dbt_encoders._register(targets, id,
            {'id': id, 'name': output.recipe.target, 'positive': output.recipe.positive, 'columns': {}}) %}
        {% for column in plan.partition_by + output.key.columns if column.name not in latest %}
            {% do target.columns.update({column.get('source', column).id: column.get('source', column)}) %}
        {% endfor %}
    {% endfor %}
    {% set found = [] %}
    {% for target in targets.values() %}
        {% set ids = (target.columns | sort(case_sensitive=true))[:4] %}
        {% set columns = dbt_encoders._only(target.columns, ids).values() | list %}
        {% set signature = dbt_encoders._pack_constants([target.positive] + ids) %}
        {% do found.append(dict(target, columns=columns, signature=dbt_encoders._literal(signature, plan.traits))) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{#- The CTE `name`: the input's columns `required`, and the `optional` ones or NULL, which are names as in the spec.
    Returns its `sql`, and in `column` what it calls each optional one. -#}
{% macro _if_present(plan, name, required, optional) %}
    {% set traits, aliases, found, items = plan.traits, {}, {}, [] %}
    {% for written in optional %}
        {% set identifier = dbt_encoders._identifiers([written], traits, plan.spec.quote)[0] %}
        {% set column = found.setdefault(identifier | lower, {
            'name': identifier, 'type': 'bigint', 'alias': '_enc_optional' ~ (found | length + 1),
        }) %}
        {% do aliases.update({written: column.alias}) %}
    {% endfor %}
    {% for alias, written in required.items() %}
        {% do items.append('{} as {}'.format(dbt_encoders._column(written, plan.spec, '_enc_table'), alias)) %}
    {% endfor %}
    {% set sql %}
-- The columns that tell training rows from new ones. Where the input lacks one, its name finds a NULL.
{{ name }} as {{ traits.inline_hint }}(
    {{ dbt_encoders._optional_columns(plan.source, items, found.values() | list) }}
),
    {% endset %}
    {{ return({'sql': sql, 'column': aliases}) }}
{% endmacro %}

{#- The CTE `_enc_labelled<number>`: each labelled row's `_enc_y`, `_enc_cell`, `_enc_id` and `_enc_at`. -#}
{% macro _labelled_rows(plan, target) %}
    {% set spec, traits, name = plan.spec, plan.traits, '_enc_labelled' ~ target.number %}
    {% set periods = plan.inputs.values() | selectattr('kind', 'eq', 'period')
        | map(attribute='columns.0.written') | list %}
    {% set required, texts = {'_enc_period': periods[0]} if periods else {}, [] %}
    {% for column in target.columns %}
        {% set alias = '_enc_column' ~ loop.index %}
        {% do required.update({alias: column.written}) %}
        {% do texts.append(dbt_encoders._pack(
            dbt_encoders._array_text(alias) if dbt_encoders._is_array(plan, column) else dbt_encoders._text(alias))) %}
    {% endfor %}
    {% set given = dbt_encoders._if_present(plan, name ~ '_input', required,
        [target.name] + spec.row_id + ([spec.time] if spec.time else [])) %}
    {% set y = 'cast(_enc_y as {})'.format(traits.text) %}
    {% set ids = dbt_encoders._only(given.column, spec.row_id).values() | list %}
{{ given.sql }}
-- {{ dbt_encoders._label(target.name) }}: each labelled row as hashes
{{ name }} as {{ traits.inline_hint }}(
    select
        {{ '_enc_period, ' if periods }}_enc_y,
        mod({{ dbt_encoders._quick_hash((texts + [y]) | join('\n    || '),
            required | reject('eq', '_enc_period') | list + ['_enc_y']) | indent(8) }}, 1048576) as _enc_cell,
        {{ dbt_encoders._only_when([ids[0] ~ ' is not null'],
            dbt_encoders._quick_hash(dbt_encoders._pack_columns(ids), ids))
            | indent(8) if ids else 'cast(null as bigint)' }} as _enc_id,
        {{ dbt_encoders._time_value(given.column[spec.time]) | indent(4) if spec.time
            else 'cast(null as {})'.format(traits.float) }} as _enc_at,
    from (
        select
            *,
            {{ dbt_encoders._target_value(given.column[target.name], target.positive, traits) | indent(8) }} as _enc_y,
        from {{ name }}_input
        {{ traits.fence }}
    ) as _enc_row
    where _enc_y is not null
    {{ traits.fence }}
),
{% endmacro %}

{#- On Redshift this remainder has 32 bits, too few for the product. -#}
{% macro _tied_cell() -%}
    mod(cast(mod(_enc_id, 1048576) as bigint) * (_enc_cell + 1), 1048573)
{%- endmacro %}

{#- The `ctes` and the `rows` that a fit or a summary stores for its labelled rows. -#}
{% macro _sample_rows(plan) %}
    {% set is_summary, traits, ctes, selects = 'stores' in plan.verb, plan.traits, [], [] %}
    {% set layout = dbt_encoders._summary_layout(traits) if is_summary else dbt_encoders._written_layout(traits) %}
    {% for target in dbt_encoders._watched_targets(plan) %}
        {% set id = dbt_encoders._literal(target.id, traits) %}
        {% set values = {
            'period': '_enc_period', 'format_version': 3, 'row_kind': "'sample'", 'encoding': id,
            'signature': target.signature, 'section_count': -1,
        } %}
        {% set select %}
            {% if plan.origin.is_stored %}
    {{ dbt_encoders._stored_columns(plan, layout,
        dict(values, train_rows='sum(train_rows)', known_time='max(known_time)',
        target_n='sum(target_n)', target_mean='case when count(target_sum) = count(*) then sum(target_sum) end'),
        is_first=true) }}
    from _enc_rows
    where row_kind = 'sample' and encoding = {{ id }} and signature = {{ target.signature }}
    having count(*) > 0
            {% else %}
                {% do ctes.append(dbt_encoders._labelled_rows(plan, target)) %}
    {{ dbt_encoders._stored_columns(plan, layout, dict(values, train_rows='_enc_count', known_time='_enc_last',
        target_n='_enc_cells', target_mean='_enc_tied', target_sum='_enc_tied', value='_enc_lowest',
        smoothing='_enc_lowest_cell')) }}
    from (
        select
            {{ '_enc_period' if is_summary else 'mod(_enc_id, 1024) as _enc_group, _enc_y > 0 as _enc_is_positive' }},
            count(*) as _enc_count, max(_enc_at) as _enc_last, min(_enc_id) as _enc_lowest,
            sum(_enc_cell) as _enc_cells, sum({{ dbt_encoders._tied_cell() }}) as _enc_tied,
            mod(min(_enc_id - mod(_enc_id, 1048576) + _enc_cell), 1048576) as _enc_lowest_cell,
        from _enc_labelled{{ target.number }}
        {{ 'where _enc_at < (select {} from _enc_as_of)'.format(plan.cut.now) if dbt_encoders._is_kept(plan) }}
        {{ dbt_encoders._group_by(1 if is_summary else 2) }}
    ) as sampled
            {% endif %}
        {% endset %}
        {% do selects.append(select) %}
    {% endfor %}
    {{ return({'ctes': ctes | join, 'rows': selects | join('    union all\n') or none}) }}
{% endmacro %}
