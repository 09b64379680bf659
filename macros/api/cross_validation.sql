{% macro cross_validation(relation, spec, folds=5, group_by=none, fold_column=none) %}
    {% do dbt_encoders._check_relation('cross_validation', 'relation', relation) %}
    {% set arguments = {} %}
    {% for name, value, default in [['folds', folds, 5], ['group_by', group_by, none],
        ['fold_column', fold_column, none]] if value != default %}
        {% do arguments.update({name: value}) %}
    {% endfor %}
    {% do dbt_encoders._check_arguments('cross_validation', arguments) %}
    {% set sql = dbt_encoders._cross_validation(
        relation, dbt_encoders._read_spec(spec), folds, dbt_encoders._as_list(group_by), fold_column) %}
    {{ return(dbt_encoders._query(sql)) }}
{% endmacro %}
