{#- What gives a training row its held-out values again once the targets are gone: a fit for each fold, of all the rows
    but with that fold's targets NULL. Counts, pools and bins are then those of all the rows, as in `fit_transform`.

    spec   the spec of those fits, in which each entry that holds rows out has a target of its own
    folds  the rows of `relation`, with `_enc_part` from 0 for each combination of the entries' folds
    rows   from that as the table `folds`, the rows to learn from for the part `part`, which is SQL
    fit    from those as the table `rows`, the fitted table

    It is for DuckDB alone. `leave_one_out` gets five folds by `position`.
    Over 50 parts are merged into 10, which still hides each row. -#}
{% macro _held_out(relation, given, position, part, folds, rows, as_of, events) %}
    {% set spec, entries, schemes, targets = dbt_encoders._read_spec(given), [], {}, [] %}
    {% for entry in given.encoders %}
        {% set place = dbt_encoders._entry_place(loop.index, entry) %}
        {% set recipes = spec.outputs | selectattr('place', 'eq', place) | map(attribute='recipe') | list %}
        {% if recipes and recipes[0].holdout in ['fold', 'row'] %}
            {% set scheme = dbt_encoders._register(schemes, dbt_encoders._fold_for(recipes[0], spec, position), {}) %}
            {% set name = '_held_out' ~ loop.index %}
            {% do targets.append([name, dbt_encoders._column(recipes[0].target, spec), scheme.number]) %}
            {% set settings = dbt_encoders._read_entry(loop.index, entry, given, spec.tables).settings %}
            {% do entries.append(dict(entry, target=name, **dbt_encoders._only(settings, ['positive', 'classes']))) %}
        {% else %}
            {% do entries.append(entry) %}
        {% endif %}
    {% endfor %}
    {% set names = '_enc_fold' ~ schemes.values() | map(attribute='number') | join(', _enc_fold') %}
    {% set folded %}
select * replace (case when max(_enc_part) over () < 50 then _enc_part else _enc_part % 10 end as _enc_part)
from (
    select *, dense_rank() over (order by {{ names }}) - 1 as _enc_part
    from (
        select
            *,
    {% for fold, scheme in schemes.items() %}
            {{ fold }} as _enc_fold{{ scheme.number }},
    {% endfor %}
        from {{ relation }} as _enc_source
    )
)
    {% endset %}
    {% set hidden %}
select
    * exclude (_enc_part, {{ names }}),
    {% for name, target, number in targets %}
    case when _enc_fold{{ number }} not in (select _enc_fold{{ number }} from {{ folds }} where _enc_part = {{ part }})
        then {{ target }} end as {{ name }},
    {% endfor %}
from {{ folds }} as _enc_source
    {% endset %}
    {% set own = dict(given, encoders=entries) %}
    {#- Unchecked, since the rows have passed, and a rare class may lie in one fold alone. -#}
    {% set fit = dbt_encoders._fit(rows, dbt_encoders._as_trained(own), as_of, events, checked=false) %}
    {{ return({'spec': own, 'folds': folded, 'rows': hidden, 'fit': dbt_encoders._tidy(fit)}) }}
{% endmacro %}

{% macro _fold_for(recipe, spec, position) %}
    {% set names = recipe.fold_column or recipe.group_by or spec.row_id if recipe.holdout == 'fold' else position %}
    {% set columns = dbt_encoders._each(dbt_encoders._column, dbt_encoders._as_list(names), after=[spec]) %}
    {% set key = dbt_encoders._hash_key(columns) %}
    {{ return(key if recipe.fold_column else dbt_encoders._hashed_fold('out_of_fold', spec.seed, key, recipe.folds)) }}
{% endmacro %}

{#- The spec, read so that a fit stores what a training row gets: a count without the row itself. -#}
{% macro _as_trained(given) %}
    {% set spec = dbt_encoders._read_spec(given) %}
    {% for recipe in spec.outputs | map(attribute='recipe') if 'trained' in recipe.formula %}
        {% do recipe.update({'formula': dict(recipe.formula, value=recipe.formula.trained)}) %}
    {% endfor %}
    {{ return(spec) }}
{% endmacro %}
