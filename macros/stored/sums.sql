{#- A table of sums has a header, whose `set_id` is 0, and the cells of each set: see plan/sums.sql. The header holds
    the layout's id, the number and the prints of the rows that were summed, and a 1 for each column of sums.
    Every row holds the table's size. -#}

{#- The columns before the numbered sums. -#}
{% macro _sums_layout(traits) %}
    {{ return({
        'set_id': 'bigint', 'key_id': 'bigint', 'partition_key': traits.text, 'level_key': traits.text,
        'fold_key': traits.text, 'layout_id': traits.text, 'train_rows': 'bigint', 'rows_print': 'bigint',
        'folds_print': 'bigint',
    }) }}
{% endmacro %}

{#- The cells of each set, and the last select but for its `where`. -#}
{% macro _sums_table(plan) %}
    {% set stored = [] %}
    {% for each in plan.sets if not each.chain.is_counts %}
        {% do stored.extend(each.columns.values() | map(attribute='stored')) %}
{{ dbt_encoders._members(plan, each.chain) if each.chain.pooling }}
{{ dbt_encoders._measure_cells(plan, dbt_encoders._with_sql(plan, each.chain), 'the sums to store') }}
    {% endfor %}
    {% set layout = dbt_encoders._sums_layout(plan.traits) %}
    {% set header = {'set_id': 0, 'layout_id': "'{}'".format(plan.sums_id), 'train_rows': '_enc_count'} %}
    {% for name in dbt_encoders._numbered_sums(plan, stored) %}
        {% do layout.update({name: plan.traits.float}) %}
        {% do header.update({name: 1}) %}
    {% endfor %}
    {% for name in plan.printed %}
        {% do header.update({name ~ '_print': '_enc_print_of_' ~ name}) %}
    {% endfor %}
-- The table: what tells these rows from others, then each set of cells.
_enc_sums as (
    {{ dbt_encoders._stored_columns(plan, layout, header, is_first=true) }}
    from _enc_facts
    {% for each in plan.sets %}
        {% set values = {'set_id': each.id} %}
        {% for column in each.columns.values() %}
            {% do values.update({column.stored: column.name}) %}
        {% endfor %}
    union all
    {{ dbt_encoders._stored_columns(plan, layout, values) }}
    from {{ each.chain.cells }}
    {% endfor %}
),
select
    *,
    {{ 'count(*) over ()' if dbt_encoders._rereads(plan.traits)
        else '(select count(*) from _enc_sums as _enc_every_row)' }} as table_rows,
from _enc_sums
{% endmacro %}

{% macro _numbered_sums(plan, names) %}
    {{ return(names | reject('in', dbt_encoders._sums_layout(plan.traits)) | unique | list) }}
{% endmacro %}

{% macro _sums_read(plan) %}
    {% set stored = [] %}
    {% for chain in plan.totals + plan.lookups %}
        {% for summed in [chain.summed, chain.counted] | select %}
            {% do stored.extend(summed.columns | map(attribute='stored')) %}
        {% endfor %}
    {% endfor %}
    {{ return(dbt_encoders._numbered_sums(plan, stored)) }}
{% endmacro %}

{#- _enc_sums, with the columns that the plan reads. -#}
{% macro _sums_source(plan) %}
    {% set traits, optional, read = plan.traits, [], [] %}
    {% set fixed = dbt_encoders._sums_layout(traits) | list + ['table_rows'] %}
    {% for name in dbt_encoders._sums_read(plan) %}
        {% do optional.append({'name': name, 'type': traits.float, 'alias': '_enc_' ~ name}) %}
        {% do read.append('_enc_{0} as {0}'.format(name)) %}
    {% endfor %}
-- The sums as they are stored.
_enc_sums_stored as {{ traits.inline_hint }}(
    select * from {{ plan.sums }}
),
-- Sums of another spec may lack a column. There the name finds a NULL, and the checks say what is wrong.
_enc_sums as {{ traits.inline_hint }}(
    select
        {{ dbt_encoders._listed(fixed + read) }}
    from (
        {{ dbt_encoders._optional_columns('_enc_sums_stored', fixed, optional) | indent(4) if optional
            else 'select * from _enc_sums_stored' }}
    ) as widened
),
{% endmacro %}

{#- The `cte` of the sums' header, the `tables` to join to the facts, and the `checks` that compare the two. -#}
{% macro _sums_checks(plan) %}
    {% if not plan.printed %}
        {{ return({'cte': '', 'tables': [], 'checks': []}) }}
    {% endif %}
    {% set print = plan.printed | first %}
    {% set cte %}
-- Checks: whether the sums are whole, and the spec and the rows that they were made from.
_enc_sums_header as (
    select
        count(*) as _enc_found, count(layout_id) as _enc_headers_found,
        coalesce(min(table_rows), -1) as _enc_fewest, max(table_rows) as _enc_most,
        max(layout_id) as _enc_layout, coalesce(max(train_rows), -1) as _enc_summed,
        coalesce(max({{ print }}_print), -1) as _enc_print,
        count(case when set_id = 0 then {{ (['1'] + dbt_encoders._sums_read(plan)) | join(' + ') }} end)
            as _enc_has_columns,
    from _enc_sums
),
    {% endset %}
    {% set checks = dbt_encoders._worded([
        ['_enc_headers_found <> 1 or _enc_found <> _enc_fewest or _enc_found <> _enc_most',
            'the table of sums has lost rows, or holds some twice. Build it again, as a table', []],
        ["_enc_layout <> '{}'".format(plan.sums_id),
            'the sums are stale: they were made with another spec, or another version of the package. Build them again',
            []],
        ['_enc_has_columns = 0', 'the table of sums has lost a column. Build it again, and store every column', []],
        ['_enc_summed <> _enc_count or _enc_print <> _enc_print_of_' ~ print,
            'the sums are stale: they were made from other rows or folds than these. Build them again. If this comes '
            ~ 'back, the input changes each time it is read: store it as a table first', []],
    ], plan.traits) %}
    {#- Under --empty dbt empties the sums too. -#}
    {% set empty = ['_enc_count = 0 and _enc_found = 0', 'null'] %}
    {{ return({'cte': cte, 'tables': ['_enc_sums_header'], 'checks': [empty] + checks}) }}
{% endmacro %}
