{% macro outputs(spec) %}
    {{ return(dbt_encoders._described_outputs(dbt_encoders._read_spec(spec))) }}
{% endmacro %}
