{#- A model that holds one of the package's queries gets a pre-hook, beside any of its own. -#}
{% macro postgres__encoders_finish(sql) %}
    {% if not execute and model is defined and model and model.resource_type == 'model' %}
        {% do config(pre_hook=dbt_encoders._postgres_settings()) %}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}

{#- For one transaction. The JIT compiler spends seconds on branches for types that a column does not have, and caching
    a row's helper columns costs more than making them. A server that lacks a setting is left alone. -#}
{% macro _postgres_settings() %}
    {{ return("select set_config(name, 'off', true) from pg_settings where name in ('jit', 'enable_memoize')") }}
{% endmacro %}
