{#- For an engine that limits a query's length. A value's mark is a short text from which its family and its spelling
    follow, so that the long expressions for those stand once in a query, and not once for each column. -#}

{#- The mark, NULL for NULL, of which a column's greatest must tell its spelling. None where the engine has no
    marks. -#}
{% macro _type_mark(column) %}
    {% set mark = adapter.dispatch('encoders_type_mark', 'dbt_encoders')(column) %}
    {{ return(mark | trim if mark else none) }}
{% endmacro %}

{#- {item, family, spelling}: a select item that reads all the marks, and expressions over it, in which {} is a mark's
    position from 0. -#}
{% macro _marked_types(marks) %}
    {{ return(adapter.dispatch('encoders_marked_types', 'dbt_encoders')(marks)) }}
{% endmacro %}

{% macro default__encoders_type_mark(column) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__encoders_marked_types(marks) %}{{ dbt_encoders._no_dialect('marked_types') }}{% endmacro %}
