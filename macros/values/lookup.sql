{#- The table that rows are joined to: what each level sees, the terms of its formulas, and their values.
    A lookup of few folds has a column for each term and fold, such as n_0. -#}
{% macro _lookup(plan, lookup) %}
    {% set folds = dbt_encoders._fold_endings(lookup) %}
    {% set whole = lookup.terms | selectattr('stage', 'in', ['totals', 'figure']) | selectattr('is_shown') | list %}
    {% set derived = dbt_encoders._term_columns(lookup,
        lookup.terms | selectattr('stage', 'in', ['level', 'rank']), folds) %}
    {% set values = dbt_encoders._term_columns(lookup, lookup.terms | selectattr('stage', 'eq', 'value'), folds) %}
    {% set shown = ['seen.*'] + dbt_encoders._column_names(whole, folds) %}
    {% set join = dbt_encoders._join_whole(plan, lookup, whole) if whole else '' %}
    {% set isotonic = lookup.terms | selectattr('stage', 'eq', 'isotonic') | list %}
    {% set is_last = not isotonic and not (derived and values) %}
    {% set comment = 'the value of each level{}, and the numbers behind it'.format(' for each fold'
        if 'fold' in lookup.view else ' at each time' if 'timing' in lookup.view else '') %}
{{ dbt_encoders._figures(plan, lookup) if dbt_encoders._has_figures(lookup) }}
-- {{ lookup.title }}: {{ comment if is_last else 'what each level sees, and the terms of its formula' }}
{{ lookup.name }}{{ '_terms' if not is_last }} as (
    select
        {{ dbt_encoders._select_items(shown, dict(derived, **values) if is_last else derived) }}
    from {{ lookup.seen }} as seen
    {{ join }}
),
    {% if not is_last %}
{{ dbt_encoders._isotonic(lookup, lookup.name ~ '_terms', isotonic) if isotonic }}
-- {{ lookup.title }}: {{ comment }}
{{ lookup.name }} as (
    select
        {{ dbt_encoders._select_items(['*'], values) }}
    from {{ lookup.name }}_{{ 'fits' if isotonic else 'terms' }} as seen
),
    {% endif %}
{% endmacro %}

{#- The CTE that holds a lookup's values. A plain count has no formula, so its value is a column of `seen` already. -#}
{% macro _values_table(lookup) %}
    {{ return(lookup.name if lookup.terms else lookup.seen) }}
{% endmacro %}

{#- How the names of a term's columns end: `_0`, `_1` and so on where each fold has a column, and else in nothing. -#}
{% macro _fold_endings(lookup) %}
    {% set is_wide = lookup.view.sight == 'few_folds' %}
    {{ return(dbt_encoders._filled('_{}', range(lookup.view.fold.folds)) if is_wide else ['']) }}
{% endmacro %}

{% macro _column_names(terms, folds) %}
    {% set names = [] %}
    {% for term in terms %}
        {% do names.extend(dbt_encoders._filled(term.column ~ '{}', folds) if term.by_fold else [term.column]) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{#- {column: SQL} for each of the terms, and each fold where it differs by fold. To spare dbt's time a formula is filled
    in once, with a mark where the fold's ending goes. No name or literal can hold that control character. -#}
{% macro _term_columns(lookup, terms, folds=['']) %}
    {% set columns = {} %}
    {% for term in terms %}
        {% set sql = dbt_encoders._rank(lookup, 'seen', 'train_rows', term.by,
            dbt_encoders._constant_sql(term).is_ranked) if term.stage == 'rank'
            else dbt_encoders._term_sql(term, term.sql, '\u0001') %}
        {% for fold in (folds if term.by_fold else ['']) %}
            {% do columns.update({term.column ~ fold: sql.replace('\u0001', fold)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{#- `template` with each part's column in its place. Those that differ by fold end in `fold`. -#}
{% macro _term_sql(term, template, fold='') %}
    {% set names = dbt_encoders._constant_sql(term) %}
    {% for name, part in term.parts.items() %}
        {% do names.update({name: part.column ~ (fold if part.by_fold else '')}) %}
    {% endfor %}
    {{ return(template.format(**names)) }}
{% endmacro %}

{#- Joins the terms that hold for all of a key's levels. Few folds have theirs turned into columns first. -#}
{% macro _join_whole(plan, lookup, terms) %}
    {% set whole = dbt_encoders._whole(plan, lookup) %}
    {% if lookup.view.sight != 'few_folds' %}
        {{ return(dbt_encoders._left_join(whole.table,
            dbt_encoders._shared('seen', whole.scope + lookup.view.units | list), alias='whole')) }}
    {% endif %}
    {% set items = [] %}
    {% for term in terms %}
        {% for fold in range(lookup.view.fold.folds if term.by_fold else 1) %}
            {% do items.append(('max(case _enc_fold when {0} then {1} end) as {1}_{0}' if term.by_fold
                else 'max({1}) as {1}').format(fold, term.column)) %}
        {% endfor %}
    {% endfor %}
    {% set table -%}
    (
        select
            {{ dbt_encoders._listed(whole.scope) }}
            {{ dbt_encoders._listed(items, 12) }}
        from {{ whole.table | indent(4) }} as by_fold
        {{ dbt_encoders._group_by(whole.scope | length) }}
    )
    {%- endset %}
    {{ return(dbt_encoders._left_join(table, dbt_encoders._shared('seen', whole.scope), alias='whole')) }}
{% endmacro %}
