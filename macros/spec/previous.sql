{#- The fitted table whose codes are kept, from the argument `previous`. None where the codes start anew. -#}
{% macro _read_previous(macro_name, spec, previous) %}
    {% set is_kept, learned = spec.codes == 'kept', dbt_encoders._learned_codes(spec) %}
    {% set passed = "ref('the fit')" if macro_name == 'fit_transform' else 'this' %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found(macro_name, [
        [is_kept and previous is none,
            '`codes: kept` needs `previous`, the fitted table whose codes are kept. Pass previous={}'.format(passed)],
        [not is_kept and previous is not none, '`previous` needs `codes: kept` in the spec'],
        [macro_name == 'fit_from_summary' and learned and not spec.codes,
            'a refit would renumber the codes of {}, and so break a model that was trained on them. '.format(
                (learned or [{}])[0].get('name'))
            ~ 'Set `codes: kept` in the spec and pass previous=this, or set `codes: '
            'fresh` if you train again each time'],
    ])) %}
    {% if previous is none or previous is sameas false %}
        {{ return(none) }}
    {% endif %}
    {% if dbt_encoders._is_list(previous) %}
        {{ return(previous) }}
    {% endif %}
    {% do dbt_encoders._check_relation(macro_name, 'previous', previous) %}
    {{ return(previous if previous is string or dbt_encoders._is_there(macro_name, previous) else none) }}
{% endmacro %}

{% macro _learned_codes(spec) %}
    {{ return(spec.outputs | selectattr('recipe.formula.codes') | list) }}
{% endmacro %}

{#- A full refresh starts a model's own codes anew. Those of another model have been rebuilt by then, or are to
    stay. -#}
{% macro _is_there(macro_name, relation) %}
    {% if not execute %}
        {{ return(false) }}
    {% endif %}
    {% set is_own = this is defined and this and relation | string == this | string %}
    {% set is_anew = is_own and should_full_refresh() %}
    {% set old = none if is_anew else relation if relation.is_cte else load_relation(relation) %}
    {% set remedy = dbt_encoders._loses_old_table(old) if is_own and not is_anew else none %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found(macro_name, [
        [is_own and config.get('materialized') != 'table',
            "previous=this needs materialized='table': a fit replaces its whole table, and reads the old one first"],
        [remedy, 'previous=this would lose its codes, since this adapter drops or empties the table before the fit '
            ~ 'reads it. {}'.format(remedy)],
    ])) %}
    {{ return(old is not none) }}
{% endmacro %}
