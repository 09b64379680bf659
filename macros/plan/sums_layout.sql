{#- The columns of a table of sums, and the ids by which each verb finds them. -#}

{#- Every number is stored as a float, in `sum1`, `sum2` and so on. -#}
{% macro _cell_columns(plan, chain) %}
    {% set columns = {} %}
    {% for name, type, stored in [
        ['_enc_part', 'text', 'partition_key'], ['_enc_key', 'bigint', 'key_id'], ['_enc_level', 'text', 'level_key'],
    ] if name in chain.groups %}
        {% do columns.update({name: {'name': name, 'type': type, 'stored': stored}}) %}
    {% endfor %}
    {% for name, id in zip(chain.view.units | list, dbt_encoders._unit_ids(plan, chain)) %}
        {% set is_text = name == '_enc_fold' and not chain.view.fold.folds %}
        {% do columns.update({id: {'id': id, 'name': name, 'type': 'bigint', 'is_unit': true}}) %}
        {% do columns[id].update({'type': 'text', 'stored': 'fold_key'} if is_text else {}) %}
    {% endfor %}
    {% for measure in chain.measures %}
        {% for part in ['', '_base', '_shift'] if not part or (measure.exact and 'sums' in measure) %}
            {% do columns.update({dbt_encoders._measure_id(measure) ~ part: {
                'name': measure.column ~ part, 'type': 'bigint' if measure.merge == 'rows' else 'float',
                'merge': measure.merge,
            }}) %}
        {% endfor %}
    {% endfor %}
    {% for column in columns.values() | rejectattr('stored') | list %}
        {% do column.update({'stored': 'sum' ~ loop.index}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro _unit_ids(plan, chain) %}
    {% set ids = [] %}
    {% for unit in chain.view.units %}
        {% do ids.append(dbt_encoders._input_id(chain.view.fold if unit == '_enc_fold'
            else plan.inputs.values() | selectattr('name', 'eq', plan.sizes[unit][0]) | first)) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}

{% macro _input_id(input) %}
    {% set details = [input.kind, input.get('option'), (input.get('folds') or '') ~ '', input.get('positive')] %}
    {{ return(dbt_encoders._pack_constants(details) ~ dbt_encoders._key_signature(input.columns, [])) }}
{% endmacro %}

{% macro _measure_id(measure) %}
    {% set read = [measure.tally.y, measure.tally.weight if measure.weight] if measure.by_fold else [] %}
    {% set ids = [measure.kind, 'exact' if measure.exact else ''] + measure.get('bounds', []) %}
    {{ return(dbt_encoders._pack_constants(ids + dbt_encoders._each(dbt_encoders._input_id, read | select))) }}
{% endmacro %}

{#- Equal for tables of one layout. Raise the version whenever a stored column comes to hold something else. -#}
{% macro _sums_id(plan, sets) %}
    {% set parts = ['version 1'] + plan.keys_by_id.values() | map(attribute='signature') | list %}
    {% for each in sets %}
        {% set pooling = each.chain.pooling or {} %}
        {% do parts.extend([each.chain.source.id ~ '', each.chain.key_ids | join(' '), pooling.values() | join(' ')]
            + each.columns | list) %}
    {% endfor %}
    {{ return(local_md5(dbt_encoders._pack_constants(parts))) }}
{% endmacro %}

{#- `printed` has the helper columns behind each print, which tells these rows from others. -#}
{% macro _plan_prints(plan) %}
    {% set inputs = plan.inputs.values()
        | selectattr('kind', 'in', ['part', 'text', 'packed', 'tokens', 'target', 'class', 'weight', 'summed'])
        | list %}
    {% set folds = plan.inputs.values() | selectattr('kind', 'eq', 'fold') | list %}
    {% do plan.printed.update(dict({'rows': inputs}, **({'folds': inputs + folds} if folds else {}))) %}
{% endmacro %}

{#- A fit does not depend on the folds, so it need not hash them. Kept codes can lack a level's helper column. -#}
{% macro _find_print(plan, shared) %}
    {% set print = 'folds' if 'folds' in shared.printed and 'trains' in plan.verb else 'rows' %}
    {% set inputs, planned = plan.printed.setdefault(print, []), plan.inputs.values() | list %}
    {% set own = dict(zip(dbt_encoders._each(dbt_encoders._input_id, planned), planned)) %}
    {% for input in shared.printed[print] %}
        {% do inputs.append(own.get(dbt_encoders._input_id(input)) or dbt_encoders._plan_input(plan, input.kind,
            [dbt_encoders._plan_key_column(plan, input.columns[0].name)])) %}
    {% endfor %}
{% endmacro %}
