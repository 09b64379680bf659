{#- While dbt parses, a ref() or a source() names the model itself, so a query over one is of no use. Planning it finds
    what is wrong with the call, and writing its SQL would double the time. This is the text to give in its place, or
    none. It fails wherever it is run. -#}
{% macro _while_parsing(relation) %}
    {{ return(none if execute or relation is string
        else 'select * from dbt_encoders_was_called_while_dbt_parsed__in_a_hook_put_the_call_in_quotes') }}
{% endmacro %}
