{#- Whether the adapter would drop or empty the current model's table, `old` or none, before the model's query has read
    it. If so, what to set instead; else none. Its codes would be lost, and the next fit would number them anew. -#}
{% macro _loses_old_table(old) %}
    {{ return(adapter.dispatch('encoders_loses_old_table', 'dbt_encoders')(old)) }}
{% endmacro %}

{% macro default__encoders_loses_old_table(old) %}
    {{ return(none) }}
{% endmacro %}

{% macro trino__encoders_loses_old_table(old) %}
    {{ return("Set on_table_exists='rename' or 'replace'" if config.get('on_table_exists') == 'drop' else none) }}
{% endmacro %}

{% macro spark__encoders_loses_old_table(old) %}
    {% set format = config.get('file_format') %}
    {% if format not in ['delta', 'iceberg'] %}
        {{ return("Set file_format='delta' or 'iceberg'") }}
    {% endif %}
    {{ return('Convert the table to that file_format first'
        if old and not (old.is_delta if format == 'delta' else old.is_iceberg) else none) }}
{% endmacro %}

{#- Under that flag the query is only a view until the table has been replaced by an empty one. -#}
{% macro databricks__encoders_loses_old_table(old) %}
    {% set flag = adapter.behavior.use_materialization_v2 %}
    {% if flag.no_warn | default(flag) %}
        {{ return(none if config.get('use_safer_relation_operations')
            else 'Under the flag use_materialization_v2, set use_safer_relation_operations=true') }}
    {% endif %}
    {{ return(none if (config.get('file_format') or 'delta') in ['delta', 'iceberg'] else "Set file_format='delta'") }}
{% endmacro %}

{% macro bigquery__encoders_loses_old_table(old) %}
    {{ return('Keep the partition_by and cluster_by that the table has' if old and not adapter.is_replaceable(
        old, adapter.parse_partition_by(config.get('partition_by')), config.get('cluster_by')) else none) }}
{% endmacro %}

{% macro snowflake__encoders_loses_old_table(old) %}
    {% set catalog = adapter.build_catalog_relation(config.model) if config.get('catalog_name') else none %}
    {% if catalog and catalog.catalog_type == 'ICEBERG_REST' %}
        {{ return('Store the model outside the catalog-linked database') }}
    {% endif %}
    {% set format = (catalog.table_format if catalog else config.get('table_format')) or 'default' %}
    {{ return('Keep the table_format that the table has'
        if old and (old.table_format or 'default') | lower != format | lower else none) }}
{% endmacro %}
