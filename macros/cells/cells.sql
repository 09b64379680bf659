{#- Rows to sums: one cell for each level and unit, such as a fold or a time.
    `units` and `aggregates` are {column: SQL over a row}, and `rows` is as `_chain_rows` gives it. An exact sum reads
    its value seven times, so unless that is a column already, a subquery names what the aggregates read. -#}
{% macro _cells(chain, name, rows, units, aggregates, comment) %}
    {% set places, items, terms, named = dbt_encoders._cell_places(chain, rows, units), [], {}, {} %}
    {% for column, sql in places.items() %}
        {% do items.append(dbt_encoders._named(sql, column)) %}
    {% endfor %}
    {% set is_nested = modules.re.search(
        '\u0002\\w*[^\\w\u0003][^\u0003]*\u0003 [+] 4e20', aggregates.values() | join) %}
    {% for column, sql in aggregates.items() %}
        {% set pieces = [] %}
        {% for piece in modules.re.split('[\u0002\u0003]', sql) %}
            {% do pieces.append(terms.setdefault(piece, '_enc_term' ~ (terms | length + 1))
                if is_nested and loop.index is even else piece) %}
        {% endfor %}
        {% do named.update({column: pieces | join}) %}
    {% endfor %}
    {% set source %}
    from {{ rows.table }} as _enc_row
    {{ rows.joins | join('\n    ') }}
    {{ 'where ' ~ rows.filters | join('\n        and ') | indent(4) if rows.filters }}
    {% endset %}
-- {{ chain.title }}: {{ comment }}
{{ name }} as (
    select
        {{ dbt_encoders._select_items(places | list if is_nested else items, named) }}
    {% if is_nested %}
    from (
        select
            {{ dbt_encoders._select_items(items, {}, 12) }}
            {% for sql, term in terms.items() %}
            {{ sql | indent(12) }} as {{ term }},
            {% endfor %}
        {{ source | trim | indent(4) }}
        {{ dbt_encoders._traits().fence }}
    ) as terms
    {% else %}
    {{ source | trim }}
    {% endif %}
    {{ dbt_encoders._group_by(places | length) }}
),
{% endmacro %}

{#- Marks what an aggregate reads of a row, for `_cells`. No name or literal holds these control characters. -#}
{% macro _of_row(sql) %}
    {{ return(sql if sql == '*' else '\u0002' ~ sql ~ '\u0003') }}
{% endmacro %}

{#- The columns that tell one cell from another, {column: SQL over a row}. -#}
{% macro _cell_places(chain, rows, units) %}
    {% set places = dbt_encoders._shared('_enc_row', chain.scope) %}
    {% do places.update({'_enc_level': rows.level} if chain.level else {}) %}
    {{ return(dict(places, **units)) }}
{% endmacro %}

{#- The rows of a chain: their `table`, `joins`, `filters` and `level`. -#}
{% macro _chain_rows(chain, pooled=true) %}
    {% set source, is_pooled = chain.source, pooled and chain.pooling %}
    {% set has_other_keys = source.is_shared
        or (chain.is_stacked and chain.key_ids | length < source['keys'] | length) %}
    {{ return({
        'table': source.table,
        'joins': [dbt_encoders._join_members(chain)] if is_pooled else [],
        'filters': ['_enc_row._enc_key in ({})'.format(chain.key_ids | join(', '))] if has_other_keys else [],
        'level': chain.name ~ '_members._enc_pooled' if is_pooled else dbt_encoders._level_sql(chain)
            if chain.level else none,
    }) }}
{% endmacro %}

{#- A view's units, {column: SQL over a row}. A size is a step of e^5, so rows of one size keep each other's digits. -#}
{% macro _unit_sql(plan, view) %}
    {% set units = {} %}
    {% for unit in view.units %}
        {% if unit in plan.sizes %}
            {% do units.update({unit: ('case when abs({0}) > {1} and abs({0}) <= 1e100\n'
                ~ '    then cast(floor(ln(abs({0})) / 5) as bigint) else 0\nend').format(*plan.sizes[unit])}) %}
        {% else %}
            {% do units.update({unit: view.fold.name if unit == '_enc_fold'
                else view.counted.name if unit == '_enc_counted'
                else dbt_encoders._known_time(view.known) if unit == '_enc_known'
                else dbt_encoders._asked_time(view.timing)}) %}
        {% endif %}
    {% endfor %}
    {{ return(units) }}
{% endmacro %}

{#- A measure's aggregate over the rows that also meet `conditions`, each weighed by `factor`, which may be tiny. -#}
{% macro _aggregate(plan, measure, conditions=[], factor=none) %}
    {% set merge = plan.tables.merges[measure.merge] %}
    {% set weight = [measure.weight, factor] | select | join(' * ') %}
    {% if (weight and 'weighed' in merge) or (measure.merge == 'sum' and not dbt_encoders._is_whole(measure)) %}
        {% set share = dbt_encoders._of_row(dbt_encoders._share_of_row(plan, measure, conditions, weight)) %}
        {{ return(dbt_encoders._sorted_sum(share) if factor and plan.traits.sorts_aggregates
            else dbt_encoders._exact_sum(share)) }}
    {% endif %}
    {% set value = dbt_encoders._of_row(dbt_encoders._only_when(measure.when + conditions,
        '1' if measure.sql == '*' and measure.when + conditions else measure.sql)) %}
    {{ return(merge.rows.format(value=value, float=plan.traits.float,
        in_order=' order by ' ~ dbt_encoders._of_row(measure.sql) if plan.traits.sorts_aggregates else '')) }}
{% endmacro %}

{#- Whether a measure adds no fractions, so that the order of adding is of no account. -#}
{% macro _is_whole(measure) %}
    {% set is_class = measure.kind in ['s', 'last_s'] and 'reads' in measure and measure.tally.y.kind == 'class' %}
    {{ return(measure.merge not in ['sum', 'count'] or measure.kind in ['fingerprint', 's_big']
        or (not measure.weight and (measure.merge == 'count' or is_class))) }}
{% endmacro %}

{#- A measure's aggregate over cells, one for each fold, which hold it in `sql`. Totals have few. -#}
{% macro _merged(plan, chain, measure, sql) %}
    {{ return(plan.tables.merges[measure.merge].cells.format(sql) if dbt_encoders._is_whole(measure)
        else dbt_encoders._exact_sum(sql if dbt_encoders._is_plain(sql) else '({})'.format(sql)) if chain.level
        else dbt_encoders._sorted_sum(sql, '_enc_fold')) }}
{% endmacro %}

{#- What one row adds to a sum or a count, or NULL. -#}
{% macro _share_of_row(plan, measure, conditions=[], weight=none) %}
    {% set is_count = measure.merge == 'count' %}
    {% set value = plan.tables.merges[measure.merge].weighed.format(w=weight, value=measure.sql) if weight else '1'
        if is_count else measure.sql %}
    {{ return(dbt_encoders._only_when(([measure.sql ~ ' is not null'] if is_count else []) + measure.when
        + conditions, value)) }}
{% endmacro %}

{#- A chain's cells, with each of its measures. `limits` has any further {conditions, factor} for a measure's
    column. -#}
{% macro _measure_cells(plan, chain, comment, limits={}) %}
    {% if chain.summed %}
        {{ return(dbt_encoders._summed_cells(plan, chain, chain.cells, chain.summed, comment)) }}
    {% endif %}
    {% set rows, units = dbt_encoders._chain_rows(chain), dbt_encoders._unit_sql(plan, chain.view) %}
    {% set aggregates, centred, has_var_pop = {}, [], plan.traits.sorts_aggregates or plan.traits.spares_reads %}
    {% for measure in chain.measures %}
        {% if measure.merge == 'squares' and (measure.weight or measure.exact or not has_var_pop) %}
            {% do centred.append(measure) %}
            {% do aggregates.update(dbt_encoders._centred_squares(plan, measure)) %}
        {% else %}
            {% do aggregates.update({measure.column: dbt_encoders._aggregate(plan, measure,
                **limits.get(measure.column, {}))}) %}
        {% endif %}
    {% endfor %}
    {% if centred %}
{{ dbt_encoders._centres(plan, chain, rows, centred) }}
        {% do rows.joins.append(dbt_encoders._left_join(
            dbt_encoders._small(plan, chain, chain.name ~ '_centres'), dbt_encoders._cell_places(chain, rows, units),
                chain.unpacked, '_enc_centres')) %}
    {% endif %}
{{ dbt_encoders._cells(chain, chain.cells, rows, units, aggregates, comment) }}
{% endmacro %}

{#- A table without groups has at most one row for each fold. A cluster that cannot tell so would not broadcast it,
    but shuffle what is joined to it to as many workers as there are folds. -#}
{% macro _small(plan, chain, table) %}
    {% set folds = chain.view.fold.folds
        if 'fold' in chain.view and not chain.groups and plan.traits.limit_broadcasts else none %}
    {{ return('(select * from {} limit {})'.format(table, folds) if folds else table) }}
{% endmacro %}
