{% macro split(by, fractions, seed=0, quote=false) %}
    {% do dbt_encoders._check_arguments('split',
        {'by': by | default(none), 'fractions': fractions | default(none), 'seed': seed, 'quote': quote}) %}
    {% set traits, names = dbt_encoders._traits(), dbt_encoders._as_list(by) %}
    {% set columns = dbt_encoders._identifiers(dbt_encoders._quoted_if(quote, names, traits), traits) %}
    {{ return(dbt_encoders._tidy(dbt_encoders._part_of(columns, names, fractions, seed, traits))) }}
{% endmacro %}
