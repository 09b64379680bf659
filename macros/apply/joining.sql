{#- The ways to bring the values of one source's lookups to the rows. Each adds to `found` its `ctes`, the `joins` of
    the last select, and the SQL of its `outputs`, by their position in the plan. -#}

{% macro _find_directly(plan, source, lookups, values, joins, found) %}
    {% do found.joins.append(joins.get(source.name, '')) %}
    {% for lookup in lookups %}
        {% do found.joins.append(joins[lookup.number]) %}
        {% for slot in lookup.slots %}
            {% for index in plan.slots[slot - 1].outputs %}
                {% do found.outputs.update({index: values[slot]}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{#- Each row once for each key or token, joined to the lookups and turned back into one row: more keys add no join.
    Rows without a number are told apart by all that their values depend on. A NULL target matches as -1e300. -#}
{% macro _find_spread(plan, source, lookups, values, joins, found) %}
    {% set name, is_numbered = source.name, plan.materializes == 'numbered' %}
    {% set asking = dbt_encoders._inputs_beside_levels(plan) | selectattr('asks')
        | rejectattr('kind', 'eq', 'time_unit') | list %}
    {% set columns = asking | map(attribute='name') | list
        + ([source.text] if 'text' in source and not is_numbered else []) %}
    {% set identity = dbt_encoders._shared('_enc_row',
        ['_enc_row_number'] if is_numbered else columns + source.levels) %}
    {% for input in asking if 'is_taken_out' in input and not is_numbered %}
        {% do identity.update({input.name: 'coalesce(_enc_row.{}, -1e300)'.format(input.name)}) %}
    {% endfor %}

    {#- The joined table has other names for these columns, since the other lookups read the row's without a table. -#}
    {% set items, slots, picked, indexes, on, gathered = [], {}, {}, [], {}, {} %}
    {% set size = dbt_encoders._keys_at_a_time(source) %}
    {% for column, sql in identity.items() %}
        {% do items.append(dbt_encoders._named(sql, column ~ '_asked')) %}
        {% do on.update({column ~ '_asked': sql}) %}
    {% endfor %}
    {% for slot in lookups | map(attribute='slots') | sum(start=[]) %}
        {% do slots.update({'_enc_slot' ~ slot: 'cast({} as {})'.format(values[slot], plan.traits.float)}) %}
        {% for index in plan.slots[slot - 1].outputs %}
            {% set output = plan.outputs[index] %}
            {% set value = '_enc_slot' ~ slot %}
            {% if source.kind == 'tokens' %}
                {% set value = dbt_encoders._aggregates()[output.aggregate].format(x=value,
                    sum=dbt_encoders._exact_sum(value)) %}
            {% elif size %}
                {% set place = output.key.id % size %}
                {% set column = '{}_{}'.format(value, place) %}
                {% do gathered.update({column: 'max(case when _enc_place = {} then {} end)'.format(place, value)}) %}
                {% set value = 'max(case when _enc_first = {} then {} end)'.format(output.key.id - place, column) %}
            {% else %}
                {% set value = 'max(case when _enc_key = {} then {} end)'.format(output.key.id, value) %}
            {% endif %}
            {% do picked.update({'_enc_output' ~ index: value}) %}
            {% do found.outputs.update({index: '{}_values._enc_output{}'.format(name, index)}) %}
            {% do indexes.append(index) %}
        {% endfor %}
    {% endfor %}

    {#- See rows/rereads.sql: a row whose fold has changed since its combination was listed may find none. -#}
    {% for fold in (asking | selectattr('kind', 'eq', 'fold') | list)[:1] if dbt_encoders._rereads(plan.traits) %}
        {% set check = dbt_encoders._unstable_fold(plan.traits,
            '{}_values.{}_asked is null'.format(name, fold.name), fold) %}
        {% do found.outputs.update({indexes[-1]: dbt_encoders._guarded(found.outputs[indexes[-1]], check,
            plan.traits)}) %}
    {% endfor %}

    {% set ctes %}
    {% if not is_numbered %}
-- The different rows, as far as their values depend on them.
{{ name }}_combinations as (
    select distinct
        {{ dbt_encoders._listed(identity | list) }}
    from _enc_rows
),
    {% endif %}
    {% if not dbt_encoders._asks_from_learned(plan, source) %}
{{ dbt_encoders._spread(plan, source, name ~ '_asking', '_enc_rows' if is_numbered else name ~ '_combinations',
    (columns + identity | list) | unique | reject('in', source.levels if source.kind == 'tokens' else []) | list) }}
    {% endif %}
-- What each row gets for each {{ 'token' if source.kind == 'tokens' else 'key' }}.
{{ name }}_each as (
    select
        {{ dbt_encoders._select_items(items + (['_enc_row._enc_key'] if source.kind == 'stack' else []), slots) }}
    from {{ name }}_{{ 'rows' if dbt_encoders._asks_from_learned(plan, source) else 'asking' }} as _enc_row
    {{ joins.get(name, '') }}
    {% for lookup in lookups %}
    {{ joins[lookup.number] }}
    {% endfor %}
),
    {% if size %}
-- The same, {{ size }} keys to a row.
{{ name }}_gathered as (
    select
        {{ dbt_encoders._select_items(on | list + ['_enc_key - _enc_place as _enc_first'], gathered) }}
    from (select *, mod(_enc_key, {{ size }}) as _enc_place from {{ name }}_each) as placed
    {{ dbt_encoders._group_by(identity | length + 1) }}
),
    {% endif %}
-- The same as one row, with a column for each output.
{{ name }}_values as (
    select
        {{ dbt_encoders._select_items(on | list, picked) }}
    from {{ name }}_{{ 'gathered' if size else 'each' }}
    {{ dbt_encoders._group_by(identity | length) }}
),
    {% endset %}
    {% do found.ctes.append(ctes) %}
    {% do found.joins.append(dbt_encoders._left_join(name ~ '_values', on)) %}
{% endmacro %}
