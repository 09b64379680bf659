{#- dbt 2 sorts a mapping in `vars`, unless it stands in a list. So where the order of a mapping matters, one whose
    names are sorted may have been written in any order. Nothing else tells where it came from. -#}
{% macro _refuse_lost_order(place, value, remedy) %}
    {% set names = value | list if value is mapping else [] %}
    {% set sorts = dbt_version is defined and not dbt_version.startswith('1.') %}
    {% do dbt_encoders._refuse([
        '{} has the names {}, and their order matters. dbt 2 sorts a mapping in vars, so this order may not be the '
        'one that you wrote. {}'.format(place, names | join(', '), remedy),
    ] if sorts and names | length > 1 and names == names | sort(case_sensitive=true) else []) %}
{% endmacro %}

{#- A list of mappings with different keys as one mapping, in its order. Any other value as it is. -#}
{% macro _merged_mappings(value) %}
    {% set merged = {} %}
    {% for item in (value if dbt_encoders._is_list(value) else []) %}
        {% if item is not mapping or item | length != 1 or item | first in merged %}
            {{ return(value) }}
        {% endif %}
        {% do merged.update(item) %}
    {% endfor %}
    {{ return(merged or value) }}
{% endmacro %}
