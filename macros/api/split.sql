{% macro split(by, fractions, seed=0, quote=false) %}
    {% set parts = dbt_encoders._merged_mappings(fractions | default(none)) %}
    {% do dbt_encoders._check_arguments('split',
        {'by': by | default(none), 'fractions': parts, 'seed': seed, 'quote': quote}) %}
    {% do dbt_encoders._refuse_lost_order('split: `fractions`', fractions,
        "List the parts in the order that you wrote, like [{'train': 0.8}, {'test': 0.2}]") %}
    {% set traits, names = dbt_encoders._traits(), dbt_encoders._as_list(by) %}
    {% set columns = dbt_encoders._identifiers(names, traits, quote) %}
    {{ return(dbt_encoders._tidy(dbt_encoders._part_of(columns, names, parts, seed, traits))) }}
{% endmacro %}
