{#- Rows to sums: one cell for each level and unit, such as a fold or a time.
    `units` and `aggregates` are {column: SQL over a row}, and `rows` is as `_chain_rows` gives it. -#}
{% macro _cells(chain, name, rows, units, aggregates, comment) %}
    {% set places = dbt_encoders._cell_places(chain, rows, units) %}
    {% set items = [] %}
    {% for column, sql in places.items() %}
        {% do items.append(dbt_encoders._named(sql, column)) %}
    {% endfor %}
-- {{ chain.title }}: {{ comment }}
{{ name }} as (
    select
        {{ dbt_encoders._select_items(items, aggregates) }}
    from {{ rows.table }} as _enc_row
    {{ rows.joins | join('\n    ') }}
    {{ 'where ' ~ rows.filters | join('\n        and ') | indent(4) if rows.filters }}
    {{ dbt_encoders._group_by(places | length) }}
),
{% endmacro %}

{#- The columns that tell one cell from another, {column: SQL over a row}. -#}
{% macro _cell_places(chain, rows, units) %}
    {% set places = dbt_encoders._shared('_enc_row', chain.scope) %}
    {% do places.update({'_enc_level': rows.level} if chain.level else {}) %}
    {{ return(dict(places, **units)) }}
{% endmacro %}

{#- The rows of a chain: their `table`, `joins`, `filters` and `level`. A summary is stacked already, with the totals
    under key 0. -#}
{% macro _chain_rows(plan, chain, pooled=true) %}
    {% set is_spread = chain.source.kind != 'rows' and 'summary' not in plan.verb %}
    {% set has_other_keys = 'summary' in plan.verb or (chain.is_stacked and chain.key_ids | length < chain.source['keys'] | length) %}
    {% set is_pooled = pooled and chain.pooling %}
    {{ return({
        'table': chain.source.name ~ '_rows' if is_spread else plan.learns_from,
        'joins': [dbt_encoders._join_members(chain)] if is_pooled else [],
        'filters': ['_enc_row._enc_key in ({})'.format(chain.key_ids | join(', '))] if has_other_keys else [],
        'level': chain.name ~ '_members._enc_pooled' if is_pooled else chain.level,
    }) }}
{% endmacro %}

{#- A measure's aggregate over the rows that also meet `conditions`, each weighed by `factor` too. -#}
{% macro _aggregate(plan, measure, conditions=[], factor=none) %}
    {% set merge = plan.tables.merges[measure.merge] %}
    {% set weight = [measure.weight, factor] | select | join(' * ') %}
    {% if weight and 'weighed' in merge %}
        {{ return('sum({})'.format(dbt_encoders._share_of_row(plan, measure, conditions, weight))) }}
    {% endif %}
    {% set value = dbt_encoders._only_when(measure.when + conditions, '1' if measure.sql == '*' and measure.when + conditions else measure.sql) %}
    {{ return(merge.rows.format(value=value, float=plan.traits.float)) }}
{% endmacro %}

{#- What one row adds to a sum or a count, or NULL. -#}
{% macro _share_of_row(plan, measure, conditions=[], weight=none) %}
    {% set is_count = measure.merge == 'count' %}
    {% set value = plan.tables.merges[measure.merge].weighed.format(w=weight, value=measure.sql) if weight else '1' if is_count else measure.sql %}
    {{ return(dbt_encoders._only_when(([measure.sql ~ ' is not null'] if is_count else []) + measure.when + conditions, value)) }}
{% endmacro %}

{#- A chain's cells, with each of its measures. `limits` has any further {conditions, factor} for a measure's column. -#}
{% macro _measure_cells(plan, chain, comment, limits={}) %}
    {% set rows, units = dbt_encoders._chain_rows(plan, chain), chain.view.units %}
    {% set aggregates, centred = {}, [] %}
    {% for measure in chain.measures %}
        {% if measure.merge == 'squares' and (measure.weight or measure.exact) %}
            {% do centred.append(measure) %}
            {% do aggregates.update(dbt_encoders._centred_squares(plan, measure)) %}
        {% else %}
            {% do aggregates.update({measure.column: dbt_encoders._aggregate(plan, measure, **limits.get(measure.column, {}))}) %}
        {% endif %}
    {% endfor %}
    {% if centred %}
{{ dbt_encoders._centres(plan, chain, rows, centred) }}
        {% do rows.joins.append(dbt_encoders._left_join(
            dbt_encoders._small(plan, chain, chain.name ~ '_centres'), dbt_encoders._cell_places(chain, rows, units), chain.unpacked, '_enc_centres')) %}
    {% endif %}
{{ dbt_encoders._cells(chain, chain.cells, rows, units, aggregates, comment) }}
{% endmacro %}

{#- A table without groups has at most one row for each fold. A cluster that cannot tell so would not broadcast it,
    but shuffle what is joined to it to as many workers as there are folds. -#}
{% macro _small(plan, chain, table) %}
    {% set folds = chain.view.fold.folds if 'fold' in chain.view and not chain.groups and plan.traits.limit_broadcasts else none %}
    {{ return('(select * from {} limit {})'.format(table, folds) if folds else table) }}
{% endmacro %}
