{% macro features(spec) %}
    {% set read = dbt_encoders._read_spec(spec) %}
    {{ return(read.keep + dbt_encoders._all_outputs(read) | map(attribute='name') | list) }}
{% endmacro %}
