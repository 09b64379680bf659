{% macro fold(by, folds=5, seed=0, quote=false) %}
    {% do dbt_encoders._check_arguments('fold',
        {'by': by | default(none), 'folds': folds, 'seed': seed, 'quote': quote}) %}
    {% set traits, names = dbt_encoders._traits(), dbt_encoders._as_list(by) %}
    {% set columns = dbt_encoders._identifiers(names, traits, quote) %}
    {{ return(dbt_encoders._fold_of(columns, names, folds, seed, traits)) }}
{% endmacro %}
