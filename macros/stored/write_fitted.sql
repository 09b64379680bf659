{#- The columns that every format has. -#}
{% macro _fitted_layout(traits) %}
    {{ return({
        'format_version': 'bigint', 'row_kind': traits.text, 'encoding': traits.text, 'signature': traits.text,
        'section_count': 'bigint', 'partition_key': traits.text, 'level_key': traits.text, 'train_rows': 'bigint',
        'value': traits.float,
    }) }}
{% endmacro %}

{#- `_marked_rows` adds as_of and fit_id after these. -#}
{% macro _added_by_format_3(traits) %}
    {{ return({
        'target_n': traits.float, 'target_mean': traits.float, 'smoothing': traits.float, 'known_time': traits.float,
    }) }}
{% endmacro %}

{% macro _written_layout(traits) %}
    {{ return(dict(dbt_encoders._fitted_layout(traits), **dbt_encoders._added_by_format_3(traits))) }}
{% endmacro %}

{#- The family of type of each time that the fit saw, by the id of its tally. A date wins, since rows then look back
    from the start of their day. -#}
{% macro _time_notes(plan) %}
    {% set notes = {} %}
    {% for slot in plan.slots if slot.timing %}
        {% set families = slot.timing.dated | map(attribute='family') | list %}
        {% do notes.update({slot.tally_id: ['time', slot.tally_id | string, families[0] if families | length == 1
            else "case when {} = 'date' then 'date' else {} end".format(families[1], families[0])]}) %}
    {% endfor %}
    {{ return(notes.values() | list) }}
{% endmacro %}

{#- Each output has a header. Where its table has rows, it also has a section of levels and one of unseen values. -#}
{% macro _section_count(plan) %}
    {% set terms = [plan.outputs | length + plan.learned | length or 1] %}
    {% for name in [none] + plan.events | list %}
        {% set outputs = plan.outputs | selectattr('recipe.table', 'eq', name) | list | length %}
        {% set count = plan.events[name].rows ~ '_count' if name else '_enc_count' %}
        {% do terms.extend(['case when {} > 0 then {} else 0 end'.format(count, 2 * outputs)] if outputs else []) %}
    {% endfor %}
    {{ return(terms | join(' + ')) }}
{% endmacro %}

{#- The lookups as a fitted table, in _enc_fitted. `samples` is a select of further rows, or none. -#}
{% macro _fitted_table(plan, samples=none) %}
    {% set layout = dbt_encoders._written_layout(plan.traits) %}
    {% set header = dict(dbt_encoders._header_values(plan, dbt_encoders._section_count(plan)),
        format_version=3, known_time='null' if plan.as_of is none else '(select _enc_now from _enc_as_of)') %}
    {% set keeps_codes = plan.previous and dbt_encoders._learned_codes(plan.spec) %}
{{ dbt_encoders._headers(plan, dbt_encoders._fitted_signature, dbt_encoders._key_columns(plan),
    dbt_encoders._shared_notes(plan) + dbt_encoders._time_notes(plan)) }}
    {% for lookup in plan.lookups %}
        {% set rows = [] %}
        {% for number in lookup.slots %}
            {% set position = loop.index %}
            {% for index in plan.slots[number - 1].outputs %}
                {% do rows.append([plan.outputs[index].key.id, position,
                    dbt_encoders._stored_name(plan, plan.outputs[index])]) %}
            {% endfor %}
        {% endfor %}
-- {{ lookup.title }}: the outputs that it gives
{{ lookup.name }}_outputs as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_position', '_enc_name'], rows, plan.traits) }}
),
    {% endfor %}
-- The fitted table: its headers, then the levels and the unseen value of each output.
{{ '_enc_fresh' if keeps_codes else '_enc_fitted' }} as (
    {{ dbt_encoders._stored_columns(plan, layout, header, is_first=true) }}
    from _enc_headers
    where _enc_signature is not null
    {% for lookup in plan.lookups %}
    union all
    {{ dbt_encoders._level_rows(plan, lookup, layout) }}
    union all
    {{ dbt_encoders._unseen_rows(plan, lookup, layout) }}
    {{ dbt_encoders._listed_rows(plan, lookup, layout) }}
    {% endfor %}
    {% for column in plan.learned %}
    union all
    {{ dbt_encoders._edge_rows(plan, column, layout) }}
    {% endfor %}
    {{ 'union all\n' ~ samples if samples }}
),
{{ dbt_encoders._kept_codes(plan) if keeps_codes }}
{% endmacro %}

{#- Of `values`, one for each of a lookup's slots, the one for the output that a row is joined to. -#}
{% macro _value_of_output(plan, values) %}
    {% set floats = dbt_encoders._filled('cast({} as ' ~ plan.traits.float ~ ')', values) %}
    {{ return(dbt_encoders._pick('outputs._enc_position', floats if values | length > 1 else values)) }}
{% endmacro %}

{#- The same for numbers that some slots lack: `values` is {the slot's position: SQL}. -#}
{% macro _number_of_output(lookup, values) %}
    {% set positions, branches = {}, [] %}
    {% for position, sql in values.items() %}
        {% do positions.setdefault(sql, []).append(position) %}
    {% endfor %}
    {% for sql, those in positions.items() %}
        {% if those | length == lookup.slots | length %}
            {{ return(sql) }}
        {% endif %}
        {% do branches.append('when outputs._enc_position in ({}) then {}'.format(those | join(', '), sql)) %}
    {% endfor %}
    {{ return('case\n    {}\nend'.format(branches | join('\n    ')) if branches else 'null') }}
{% endmacro %}

{% macro _level_rows(plan, lookup, layout) %}
    {% set levels = 'members' if lookup.pooling else 'learned' %}
    {% set level, values, counts, means, ms = levels ~ '._enc_level', [], {}, {}, {} %}
    {% for number in lookup.slots %}
        {% set slot = plan.slots[number - 1] %}
        {% do values.append(dbt_encoders._or_null(slot, level, 'learned.' ~ slot.value.column)) %}
        {% if slot.behind %}
            {% set n, s = 'learned.' ~ slot.behind.n.column, 'learned.' ~ slot.behind.s.column %}
            {% do counts.update({loop.index: 'coalesce({}, 0)'.format(n)}) %}
            {% do means.update({loop.index: '{} / nullif({}, 0)'.format(s, n)}) %}
            {% do ms.update({loop.index: 'learned.' ~ slot.behind.m.column} if 'm' in slot.behind else {}) %}
        {% endif %}
    {% endfor %}
    {{ dbt_encoders._stored_columns(plan, layout, {
        'row_kind': "'level'",
        'encoding': 'outputs._enc_name',
        'section_count': lookup.source.id or 'null',
        'partition_key': levels ~ '._enc_part' if plan.scope else 'null',
        'level_key': dbt_encoders._pack(level) if lookup.unpacked else level,
        'train_rows': 'members._enc_count' if lookup.pooling else 'learned.train_rows',
        'signature': "case when members._enc_pooled = {} then 'pooled' end".format(dbt_encoders._pool_level())
            if lookup.pooling else 'null',
        'value': dbt_encoders._value_of_output(plan, values),
        'target_n': dbt_encoders._number_of_output(lookup, counts),
        'target_mean': dbt_encoders._number_of_output(lookup, means),
        'smoothing': dbt_encoders._number_of_output(lookup, ms),
    }) }}
    {% if lookup.pooling %}
    from {{ lookup.name }}_members as members
    {{ dbt_encoders._left_join(lookup.name,
        dict(dbt_encoders._shared(levels, lookup.scope), _enc_level='members._enc_pooled'), alias='learned') }}
    {% else %}
    from {{ lookup.name }} as learned
    {% endif %}
    {{ dbt_encoders._left_join(lookup.name ~ '_outputs',
        dbt_encoders._shared(levels, ['_enc_key'] if lookup.is_stacked else []), alias='outputs') }}
{% endmacro %}

{#- One row for each output and partition. Its `train_rows` are the partition's.
    It reads the figures over the levels only if a formula needs them, since Trino would work them out again. -#}
{% macro _unseen_rows(plan, lookup, layout) %}
    {% set values, stages, counts, priors, times = [], [], {}, {}, {} %}
    {% for number in lookup.slots %}
        {% set slot = plan.slots[number - 1] %}
        {% set term = slot.unseen %}
        {% do values.append(dbt_encoders._chosen_unseen(slot.recipe)
            or (dbt_encoders._term_sql(term, term.sql) if term.stage == 'unseen' else term.column)) %}
        {% do counts.update({loop.index: '0'} if slot.behind else {}) %}
        {% do priors.update({loop.index: slot.behind.prior.column} if 'prior' in slot.behind else {}) %}
        {% do times.update({loop.index: slot.last_seen.column} if slot.last_seen else {}) %}
        {% do stages.extend([term.stage] + term.parts.values() | map(attribute='stage') | list) %}
    {% endfor %}
    {% set has_figures = 'figure' in stages %}
    {{ dbt_encoders._stored_columns(plan, layout, {
        'row_kind': "'unseen'",
        'encoding': 'outputs._enc_name',
        'section_count': lookup.source.id or 'null',
        'partition_key': 'whole._enc_part' if plan.scope else 'null',
        'train_rows': 'total_rows',
        'value': dbt_encoders._value_of_output(plan, values),
        'target_n': dbt_encoders._number_of_output(lookup, counts),
        'target_mean': dbt_encoders._number_of_output(lookup, priors),
        'known_time': dbt_encoders._number_of_output(lookup, times),
    }) }}
    from {{ lookup.name ~ '_whole' if has_figures else dbt_encoders._totals_terms(plan, lookup) }} as whole
    {{ dbt_encoders._left_join(lookup.name ~ '_outputs',
        dbt_encoders._shared('whole', ['_enc_key'] if lookup.is_stacked and has_figures else []), alias='outputs') }}
    where total_rows > 0
{% endmacro %}

{#- A level that `label` lists has its position even where training lacks it. -#}
{% macro _listed_rows(plan, lookup, layout) %}
    {% set rows = [] %}
    {% for output in plan.outputs if output.slot in lookup.slots and output.recipe.listed %}
        {% for key in output.recipe.listed %}
            {% do rows.extend([] if output.recipe.nulls == 'keep' and '~n' in key
                else [[output.key.id, dbt_encoders._stored_name(plan, output), dbt_encoders._literal(key, plan.traits),
                loop.index0]]) %}
        {% endfor %}
    {% endfor %}
    {% if rows %}
    union all
    {{ dbt_encoders._stored_columns(plan, layout, {
        'row_kind': "'level'", 'encoding': '_enc_name', 'partition_key': 'whole._enc_part' if plan.scope else 'null',
        'level_key': '_enc_listed', 'train_rows': 0, 'value': '_enc_position',
    }) }}
    from {{ dbt_encoders._totals_terms(plan, lookup) }} as whole
    cross join (
        {{ dbt_encoders._constants(['_enc_key', '_enc_name', '_enc_listed', '_enc_position'], rows, plan.traits)
            | indent(4) }}
    ) as listed
    {{ dbt_encoders._left_join(
        '(\n        select {}\n        from {}\n    )'.format(
            (lookup.scope + [(dbt_encoders._pack('_enc_level') if lookup.unpacked else '_enc_level')
                ~ ' as _enc_packed']) | join(', '),
            lookup.name ~ '_counts' if lookup.pooling else lookup.seen),
        dict(dbt_encoders._shared('whole', plan.scope), _enc_packed='_enc_listed',
            **({'_enc_key': 'listed._enc_key'} if lookup.is_stacked else {})),
        alias='present') }}
    where whole.total_rows > 0 and present._enc_packed is null
    {% endif %}
{% endmacro %}

{#- A row for each edge, which counts as one training row. A last row counts the rest, so the section adds up as all
    do. -#}
{% macro _edge_rows(plan, column, layout) %}
    {% set edges, shared = '_enc_{}_edges'.format(column.label),
        {'row_kind': "'edge'", 'encoding': dbt_encoders._literal(column.id, plan.traits)} %}
    {{ dbt_encoders._stored_columns(plan, layout, dict(shared, partition_key='_enc_part' if plan.scope else 'null',
        level_key="cast(_enc_position as {}) || '|'".format(plan.traits.text), train_rows=1, value='_enc_edge')) }}
    from {{ edges }}
    union all
    {{ dbt_encoders._stored_columns(plan, layout,
        dict(shared, train_rows=dbt_encoders._rows_learned(plan) ~ ' - _enc_edges')) }}
    from _enc_facts
    cross join (select count(*) as _enc_edges from {{ edges }}) as counted
    where _enc_count > 0
{% endmacro %}
