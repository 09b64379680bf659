{#- The terms that hold for all of a key's levels: those of the totals, such as the prior, and figures over the
    levels. -#}

{% macro _has_figures(lookup) %}
    {{ return(lookup.terms | selectattr('stage', 'eq', 'figure') | list != []) }}
{% endmacro %}

{#- The `table` that holds them, with one row for each unit and each of its `scope`. -#}
{% macro _whole(plan, lookup) %}
    {% if dbt_encoders._has_figures(lookup) %}
        {% set table = dbt_encoders._small(plan, {'view': lookup.view, 'groups': lookup.scope},
            lookup.name ~ '_whole') %}
        {{ return({'table': table, 'scope': lookup.scope}) }}
    {% endif %}
    {{ return({'table': dbt_encoders._totals_terms(plan, lookup), 'scope': plan.scope}) }}
{% endmacro %}

{% macro _totals_terms(plan, lookup) -%}
    {%- set items = plan.scope + lookup.view.units | list -%}
    {%- for column, sql in dbt_encoders._term_columns(lookup,
        lookup.terms | selectattr('stage', 'eq', 'totals')).items() -%}
        {%- do items.append('{} as {}'.format(sql, column)) -%}
    {%- endfor -%}
    (
        select {{ dbt_encoders._listed(items, 15) }}
        from {{ dbt_encoders._small(plan, lookup.totals, lookup.totals.seen) }}{{ ' as totals'
            if plan.traits.limit_broadcasts }}
    )
{%- endmacro %}

{#- Figures over all the levels that are seen, in each partition and fold. It carries the totals' terms along. -#}
{% macro _figures(plan, lookup) %}
    {% set figures = lookup.terms | selectattr('stage', 'eq', 'figure') | list %}
    {% set carried = lookup.terms | selectattr('stage', 'eq', 'totals') | map(attribute='column') | list %}
    {% set is_wide = lookup.view.sight == 'few_folds' %}
    {% set units = lookup.view.units | list %}

    {% set aggregates, results, picked = {}, {}, {} %}
    {% set items = dbt_encoders._filled('max({0}) as {0}', carried) %}
    {% for term in figures %}
        {% set names = {} %}
        {% for name, aggregate in term.aggregates.items() %}
            {% do aggregates.update({
                aggregate.column: dbt_encoders._with_sorted_sums(dbt_encoders._term_sql(term, aggregate.sql))}) %}
            {% do names.update({name: aggregate.column}) %}
        {% endfor %}
        {% do results.update({term.column: term.sql.format(**names)} if term.sql else {}) %}
        {% if 'moved' in names %}
            {% set check = dbt_encoders._unstable_fold(plan.traits, names.moved ~ ' > 3', lookup.view.fold) %}
            {% do results.update({term.column: dbt_encoders._guarded(results[term.column], check, plan.traits)}) %}
        {% endif %}
        {% for measure in term.parts.values() if is_wide and measure.stage == 'measure' %}
            {% do picked.update({measure.column: dbt_encoders._pick('_enc_fold',
                dbt_encoders._column_names([measure], dbt_encoders._fold_endings(lookup)), 0)}) %}
        {% endfor %}
    {% endfor %}

    {% set levels %}
        select
            {{ dbt_encoders._select_items(
                (dbt_encoders._of('seen', lookup.scope) + units if is_wide else ['seen.*']) + carried, picked, 12) }}
        from {{ lookup.seen }} as seen
        {{ dbt_encoders._left_join(dbt_encoders._totals_terms(plan, lookup), dbt_encoders._shared('seen',
            plan.scope + ([] if is_wide else units)), alias='totals') | indent(4) if carried }}
    {% endset %}
    {% set sums %}
    select
        {{ dbt_encoders._select_items(lookup.scope + units + items, aggregates) }}
    {% if carried %}
    from (
        {{ levels | trim }}
    ) as each_level
    {% else %}
    from {{ lookup.seen }}
    {% endif %}
    {{ dbt_encoders._group_by(lookup.scope | length + units | length) }}
    {% endset %}
-- {{ lookup.title }}: figures over all levels{{ ', for each fold'
    if units }}{{ ', and the m that they give' if results }}
{{ lookup.name }}_whole as (
    {% if results %}
    select *, {{ dbt_encoders._select_items([], results) }}
    from (
        {{ sums | trim | indent(4) }}
    ) as sums
    {% else %}
    {{ sums | trim }}
    {% endif %}
),
{% endmacro %}
