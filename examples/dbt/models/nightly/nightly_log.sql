{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 32fe0fbe3263736f #}
{{ config(materialized='incremental', full_refresh=false, on_schema_change='append_new_columns') }}

-- The features of every run that passed, with the fit that made them. A night's last run stands for it.
-- depends_on: {{ ref('nightly_predictions') }}
select
    tonight.*,
    cast({{ var('nightly_fit_id', 0) | int or 'fit.fit_id' }} as bigint) as fit_id,
    cast(earlier.runs + 1 as bigint) as logged_run
from (select * from {{ ref('nightly_features') }}) as tonight
cross join (select max(fit_id) as fit_id from {{ ref('nightly_fit') }}) as fit
{%- if is_incremental() %}
cross join (select coalesce(max(logged_run), 0) as runs from {{ this }}) as earlier
{%- else %}
cross join (select 0 as runs) as earlier
{%- endif %}
