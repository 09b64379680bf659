{% macro _summary_layout(traits) %}
    {{ return({
        'period': none, 'format_version': 'bigint', 'row_kind': traits.text, 'encoding': traits.text,
            'signature': traits.text,
        'section_count': 'bigint', 'key_id': 'bigint', 'target_id': 'bigint', 'partition_key': traits.text,
            'level_key': traits.text,
        'known_time': traits.float, 'train_rows': 'bigint', 'counted_rows': 'bigint', 'target_n': traits.float,
        'target_sum': traits.float, 'target_sum_big': traits.float, 'target_m2': traits.float,
        'target_min': traits.float, 'target_max': traits.float,
    }) }}
{% endmacro %}

{#- The cells of `chains` as a summary, in _enc_summary. `samples` is a select of further rows, or none. -#}
{% macro _summary_table(plan, chains, samples) %}
    {% set layout, sets = dbt_encoders._summary_layout(plan.traits), dbt_encoders._cell_sets(plan) %}
    {% set notes = dbt_encoders._shared_notes(plan)
        + ([['range', plan.cut.time.columns[0].id, "''"]] if plan.cut else []) %}
    {% set header = dbt_encoders._header_values(plan, plan.outputs | length + sets.values() | map('length') | sum) %}
    {% for aggregate in ['min', 'max'] if plan.cut %}
        {% do header.update({'target_'
            ~ aggregate: "case when _enc_kind = 'range' then _enc_time_{} end".format(aggregate)}) %}
    {% endfor %}
{{ dbt_encoders._headers(plan, dbt_encoders._summary_signature, plan.typed, notes) }}
    {% for chain in chains if sets[chain.name] %}
-- {{ chain.title }}: the ids under which its cells are stored
{{ chain.name }}_sets as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_key_id', '_enc_target_id', '_enc_counts'], sets[chain.name],
        plan.traits) }}
),
    {% endfor %}
-- The summary: the headers of each period, then its cells.
_enc_summary as (
    {{ dbt_encoders._stored_columns(plan, layout, header, is_first=true) }}
    from _enc_headers
    where _enc_signature is not null
    {% for chain in chains if sets[chain.name] %}
    union all
    {{ dbt_encoders._cell_rows(plan, chain, layout) }}
    {% endfor %}
    {{ 'union all\n' ~ samples if samples }}
),
{% endmacro %}

{#- For each chain, the [key, key id, tally id, counts] that it stores. A key's rows are counted by the first of its
    sets, so a key that has a target needs no set of its own for `count`. -#}
{% macro _cell_sets(plan) %}
    {% set sets, stored, counted = {}, [], [] %}
    {% for slot in plan.slots | selectattr('tally_id') | list + plan.slots | rejectattr('tally_id') | list %}
        {% for index in slot.outputs %}
            {% set key = plan.outputs[index].key %}
            {% for chain in [slot.lookup] + slot.totals %}
                {% set key_id = dbt_encoders._stored_id(key.signature) if chain.level else chain.source.id %}
                {% set rows = sets.setdefault(chain.name, []) %}
                {% if [key_id, slot.tally_id] not in stored and (slot.tally_id or key_id not in counted or not rows) %}
                    {% do rows.append([key.id, key_id, slot.tally_id, 0 if key_id in counted else 1]) %}
                    {% do stored.append([key_id, slot.tally_id]) %}
                    {% do counted.append(key_id) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(sets) }}
{% endmacro %}

{% macro _cell_rows(plan, chain, layout) %}
    {% set values = {
        'period': 'cell._enc_period',
        'row_kind': "'cell'",
        'signature': 'cell._enc_counted' if '_enc_counted' in chain.view.units else 'null',
        'section_count': chain.source.id or 'null',
        'key_id': '_enc_key_id',
        'target_id': '_enc_target_id',
        'partition_key': 'cell._enc_part' if plan.partition_by else 'null',
        'level_key': 'null' if not chain.level else dbt_encoders._pack('cell._enc_level') if chain.unpacked
            else 'cell._enc_level',
        'known_time': 'cell._enc_known' if '_enc_known' in chain.view.units else 'null',
        'train_rows': 'cell.train_rows',
        'counted_rows': 'cell.train_rows * _enc_counts',
    } %}
    {% set choices = {} %}
    {% for id, columns in chain.tallies.items() %}
        {% for name, column in columns.items() %}
            {% set value = 'cell.' ~ column if name in ['target_min', 'target_max']
                else 'coalesce(cell.{}, 0)'.format(column) %}
            {% do choices.setdefault(name, []).append('when {} then {}'.format(id, value)) %}
        {% endfor %}
    {% endfor %}
    {% for name, branches in choices.items() %}
        {% do values.update({name: 'case _enc_target_id\n    {}\nend'.format(branches | join('\n    '))}) %}
    {% endfor %}
    {{ dbt_encoders._stored_columns(plan, layout, values) }}
    from {{ chain.cells }} as cell
    {% if chain.is_stacked %}
    inner join {{ chain.name }}_sets as _enc_sets
        on cell._enc_key = _enc_sets._enc_key
    {% else %}
    cross join {{ chain.name }}_sets
    {% endif %}
{% endmacro %}
