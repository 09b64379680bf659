{#- dbt takes all the rest from spark.sql. -#}

{#- A session or a schema may set a default collation, which even a cast to string takes on. -#}
{% macro databricks__encoders_text(column) %}
    {{ dbt_encoders.spark__encoders_text(column) | trim }} collate utf8_binary
{% endmacro %}

{% macro databricks__encoders_exact(text) %}
    {{ text }} collate utf8_binary
{% endmacro %}
