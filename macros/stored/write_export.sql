{#- _enc_export: the fitted values, and rows that say how to look them up. docs/stored.md describes it. Readers outside
    the warehouse rely on it, so a change that they cannot pass over needs a new version. It takes the oldest
    one that can hold the spec. -#}
{% macro _export_table(plan) %}
    {% set traits, version = plan.traits, 3 if plan.spec.keep + plan.spec.numbers + plan.spec.combined
        or plan.recalled else 2 %}
    {% set layout = {
        'export_version': 'bigint', 'row_kind': traits.text, 'name': traits.text,
        'partition_key': traits.text, 'level_key': traits.text, 'value': traits.float, 'detail': traits.text,
        'target_n': traits.float, 'target_mean': traits.float, 'smoothing': traits.float, 'fit_id': 'bigint',
    } %}
    {% set rows = [] %}
    {% for kind, name, meaning in dbt_encoders._export_meanings(plan) %}
        {% set detail = dbt_encoders._literal(dbt_encoders._json(meaning), traits) %}
        {% do rows.append(["'{}'".format(kind), dbt_encoders._literal(name, traits), detail, 0]) %}
    {% endfor %}
    {% for column in dbt_encoders._key_columns(plan) %}
        {% set name = dbt_encoders._literal(column.name, traits) %}
        {% do rows.extend([["'column'", name, "''", loop.index], ["'spelling'", name, "''", loop.index]]) %}
    {% endfor %}
    {% set facts, times, families = {}, [], [] %}
    {% for id, tally in dbt_encoders._seen_times(plan).items() %}
        {% do rows.append(["'seen'", "'{}'".format(id), "''", -tally.number]) %}
        {% do facts.update(tally.facts) %}
        {% do times.append(tally.name) %}
        {% do families.append(tally.name ~ '_family') %}
    {% endfor %}
    {% set parts = dbt_encoders._each(dbt_encoders._stored_name, plan.outputs, before=[plan]) %}
    {% set edges = dbt_encoders._each(dbt_encoders._literal, plan.learned | map(attribute='id'), after=[traits]) %}
-- The fitted values that the spec uses.
_enc_exported_values as {{ traits.inline_hint }}(
    select * from _enc_fitted
    where (row_kind in ('level', 'unseen') and encoding in (
        {{ dbt_encoders._listed(parts or ["''"])[:-1] }}
    ))
        or row_kind in ('precision', 'unit'{{ ", 'latest', 'latest_rule'" if plan.recalled }})
    {% if edges %}
        or (row_kind = 'edge' and level_key is not null and encoding in ({{ edges | join(', ') }}))
    {% endif %}
),
-- What the spec means, and the columns whose types were stored.
_enc_meanings as (
    {{ dbt_encoders._constants(['_enc_kind', '_enc_name', '_enc_detail', '_enc_position'], rows, traits) }}
),
{{ dbt_encoders._fit_facts(dict({
    '_enc_fit_id': 'max(fit_id)',
    '_enc_train_rows': dbt_encoders._stored_train_rows(),
    '_enc_as_of_family': 'max(case when as_of is not null then {} end)'.format(
        dbt_encoders._family('as_of') | replace('\n    ', '\n')),
}, **facts)) }}
    {% set numbers = [
        "when 'export' then _enc_values + {}".format(rows | length),
        "when 'precision' then " ~ dbt_encoders._float(0.1 + 0.2),
        "when 'train_rows' then _enc_train_rows",
        "when 'as_of' then _enc_fitted_at",
    ] + (["when 'seen' then " ~ dbt_encoders._pick('-_enc_position', times)] if times else []) %}
    {% set of_columns = "\n    when 'column' then _enc_fitted_family when 'spelling' then _enc_fitted_spelling" %}
-- The export. Its count of rows shows a reader that none was lost, and its number of 17 digits that none was rounded.
_enc_export as (
    {{ dbt_encoders._stored_columns(plan, layout, {
        'export_version': version, 'row_kind': '_enc_kind', 'name': '_enc_name', 'fit_id': '_enc_fit_id',
        'value': 'case _enc_kind\n    {}\nend'.format(numbers | join('\n    ')),
        'detail': "case _enc_kind when 'as_of' then _enc_as_of_family" ~ (of_columns if plan.outputs else '')
            ~ ("\n    when 'seen' then " ~ dbt_encoders._pick('-_enc_position', families) if times else '')
            ~ ' else _enc_detail end',
    }, is_first=true) }}
    from _enc_meanings
    {% if plan.outputs %}
    left join _enc_fitted_columns
        on _enc_meanings._enc_position = _enc_fitted_columns._enc_column_number
    {% endif %}
    cross join _enc_fit
    cross join (select count(*) as _enc_values from _enc_exported_values) as counted
    union all
    {{ dbt_encoders._stored_columns(plan, layout, {
        'export_version': version,
            'row_kind': "case when row_kind = 'level' and train_rows = 0 and signature is null then 'listed'"
            ~ "\n    when row_kind = 'precision' then 'bits' else row_kind end",
        'name': 'encoding', 'partition_key': 'partition_key', 'level_key': 'level_key', 'value': 'value',
        'detail': 'signature', 'target_n': 'target_n', 'smoothing': 'smoothing', 'fit_id': 'fit_id',
        'target_mean': "case when row_kind = 'latest_rule' then known_time else target_mean end",
    }) }}
    from _enc_exported_values
),
{% endmacro %}

{#- [row_kind, name, meaning] of each row that the spec alone decides. -#}
{% macro _export_meanings(plan) %}
    {% set meanings = [
        ['export', '', {
            'partition_by': plan.partition_by | map(attribute='name') | list, 'quote': plan.spec.quote,
            'max_age': dict(plan.spec.max_age, time=plan.spec.time) if plan.spec.max_age else none,
        }],
        ['precision', '', {}], ['train_rows', '', {}], ['as_of', '', {}],
    ] %}
    {% for id, tally in dbt_encoders._seen_times(plan).items() %}
        {% do meanings[0][2].setdefault('times', []).append([id | string, tally.time]) %}
    {% endfor %}
    {% do meanings[0][2].update({'keep': plan.spec.keep} if plan.spec.keep else {}) %}
    {% for column in plan.columns.values() if 'rule' in column %}
        {% set meaning = {'from': column.source.name, 'from_id': column.source.id} %}
        {% for detail in ['kind', 'split', 'delimiter', 'count', 'edges', 'special', 'part', 'zone']
            if column.rule.get(detail) %}
            {% do meaning.update({detail: column.rule[detail]}) %}
        {% endfor %}
        {% do meaning.update({'split': column.rule.signed[0]} if 'split' in meaning else {}) %}
        {% do meanings.append(['derived', column.id, meaning]) %}
    {% endfor %}
    {% for id, each in plan.recalled.items() %}
        {% do meanings.append(['recalled', each.column.name, {'id': id, 'signature': each.signature,
            'columns': each.key | map(attribute='name') | list, 'time': each.time.name}]) %}
    {% endfor %}
    {% set names = dbt_encoders._all_outputs(plan.spec) | map(attribute='name') | list %}
    {% for decimal in plan.spec.numbers | map(attribute='decimal') | unique %}
        {% do meanings.append(['number', decimal, dbt_encoders._number_rule(decimal)]) %}
    {% endfor %}
    {% for output in plan.spec.numbers %}
        {% do meanings.append(['output', output.name, {
            'position': names.index(output.name), 'type': 'float', 'parts': [], 'decimal': output.decimal,
            'from': output.columns[0], 'from_id': dbt_encoders._column_id(output.columns[0], plan.spec),
        }]) %}
    {% endfor %}
    {% for output in plan.spec.combined %}
        {% set operands = [] %}
        {% for operand in output.operands %}
            {% do operands.append([operand.name, operand.output is not none]) %}
        {% endfor %}
        {% do meanings.append(['output', output.name, {
            'position': names.index(output.name), 'type': 'float', 'parts': [], 'operation': output.operation,
            'operands': operands,
        }]) %}
    {% endfor %}
    {% for result in plan.results %}
        {% set parts = dbt_encoders._each(dbt_encoders._export_part, plan.outputs[result.first:result.last]) %}
        {% do meanings.append(['output', result.name, {
            'position': names.index(result.name), 'type': result.type, 'aggregate': result.aggregate, 'parts': parts,
        }]) %}
    {% endfor %}
    {{ return(meanings) }}
{% endmacro %}

{#- What `_served_value` takes from the spec. -#}
{% macro _export_part(part) %}
    {% set recipe, key = part.recipe, [] %}
    {% for column in part.key.columns %}
        {% do key.append(column.id if 'rule' in column else column.name) %}
    {% endfor %}
    {% set fallback = recipe.formula.get('empty', 'null') if recipe.unseen is none else recipe.unseen %}
    {{ return({
        'name': part.name | lower, 'key': key, 'keeps_nulls': recipe.nulls == 'keep',
        'reads_unseen': recipe.unseen is none, 'fallback': none if fallback == 'null' else fallback | float,
        'parents': recipe.get('parents', 0), 'is_own_number': 'unlearned' in recipe.formula and recipe.unseen is none,
        'is_smoothed': 'm' in dbt_encoders._terms_behind(recipe),
    }) }}
{% endmacro %}
