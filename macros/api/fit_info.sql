{% macro fit_info(fitted) %}
    {% do dbt_encoders._check_relation('fit_info', 'fitted', fitted) %}
    {{ return(dbt_encoders._query(dbt_encoders._fit_info(fitted))) }}
{% endmacro %}
