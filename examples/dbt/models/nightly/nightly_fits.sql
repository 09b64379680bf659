{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 73d0257389fed72b #}
{{ config(materialized='incremental', full_refresh=false, on_schema_change='append_new_columns') }}

-- Every fit that was made, to go back to. A repeated night has the same fit_id, and adds nothing.
select * from {{ ref('nightly_fit') }}
{%- if is_incremental() %}
where fit_id not in (select logged.fit_id from {{ this }} as logged)
{%- endif %}
