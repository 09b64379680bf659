{% macro check_warehouse() %}
    {% if execute %}
        {% do dbt_encoders._run_self_check(dbt_encoders._self_check_queries(), dbt_encoders._self_check_guards()) %}
    {% endif %}
{% endmacro %}
