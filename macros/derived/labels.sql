{#- How `mapping` shows a bin: as its interval, such as (25, 40]. A special value is shown as itself. -#}

{#- The CTE of each bin's number and interval, in each partition where the edges are learned. -#}
{% macro _bin_labels(plan, column) %}
-- {{ column.label }}: the interval of each bin
_enc_{{ column.label }}_labels as (
    {% if 'edges' in column.rule %}
        {% set rows, edges = [], ['-inf'] + dbt_encoders._each(dbt_encoders._value_text, column.rule.edges) %}
        {% for edge in edges %}
            {% do rows.append(["'{}'".format(loop.index0),
                "'({}, {}'".format(edge, 'inf)' if loop.last else edges[loop.index] ~ ']')]) %}
        {% endfor %}
    {{ dbt_encoders._constants(['_enc_bin', '_enc_label'], rows, plan.traits) }}
    {% else %}
        {% set over = 'over (partition by partition_key order by value asc)' %}
    select
        partition_key as _enc_part,
        cast(_enc_position - _enc_is_below as {{ plan.traits.text }}) as _enc_bin,
        case when _enc_is_below = 1 then '(-inf, ' || _enc_text || ']'
            else '(' || _enc_text || ', ' || coalesce(_enc_next || ']', 'inf)')
        end as _enc_label,
    from (
        select partition_key, _enc_text, row_number() {{ over }} as _enc_position,
            lead(_enc_text) {{ over }} as _enc_next
        from (
            select partition_key, value, {{ dbt_encoders._text('_enc_fitted.value') | indent(8) }} as _enc_text
            from _enc_fitted
            where row_kind = 'edge' and encoding = {{ dbt_encoders._literal(column.id, plan.traits) }}
                and level_key is not null
        ) as stored
    ) as edges
    cross join (select 0 as _enc_is_below union all select 1 as _enc_is_below) as sides
    where _enc_is_below = 0 or _enc_position = 1
    {% endif %}
),
{% endmacro %}

{#- The `ctes` and `joins` that give the `level` of the rows of `table` for people. `_enc_key` numbers each row's
    key. -#}
{% macro _shown_levels(plan, table) %}
    {% set ctes, joins, shown = {}, {}, [] %}
    {% for key in plan.keys_by_id.values() if key.bins %}
        {% set pieces = [] %}
        {% for column in key.columns %}
            {% set piece = dbt_encoders._piece(table ~ '.level_key', loop.index) %}
            {% set plain = "coalesce({}, '(null)')".format(dbt_encoders._unpack(table ~ '.level_key', loop.index)) %}
            {% if loop.index in key.bins %}
                {% set alias = '_enc_{}_label{}'.format(column.label, loop.index) %}
                {% set on = {'_enc_bin': piece} %}
                {% do on.update({'_enc_part': table ~ '.partition_key'}
                    if plan.partition_by and 'learned' in column.rule else {}) %}
                {% do ctes.update({column.label: dbt_encoders._bin_labels(plan, column)}) %}
                {% do joins.update({alias: dbt_encoders._left_join('_enc_{}_labels'.format(column.label), on,
                    alias=alias)}) %}
                {% set others = ["when '0' then '(-inf, inf)'"] %}
                {% for value in column.rule.special %}
                    {% do others.append("when '{}' then '{}'".format(
                        column.rule['count'] + loop.index0, dbt_encoders._value_text(value))) %}
                {% endfor %}
                {% do pieces.append('coalesce({}._enc_label, case {} {} end,\n    {})'.format(
                    alias, piece, others | join(' '), plain)) %}
            {% else %}
                {% do pieces.append(plain) %}
            {% endif %}
        {% endfor %}
        {% do shown.append('when _enc_key = {}\n    then {}'.format(key.number,
            pieces | join("\n|| ', ' || ") | indent(4))) %}
    {% endfor %}
    {% set level = dbt_encoders._readable(table ~ '.level_key') %}
    {{ return({
        'ctes': ctes.values() | join,
        'joins': joins.values() | join('\n    '),
        'level': 'case\n    when {}.level_key is null then null\n    {}\n    else {}\nend'.format(table,
            shown | join('\n') | indent(4), level) if shown else level,
    }) }}
{% endmacro %}
