{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 762c2dca55fdbdca #}
{{ config(materialized='incremental', full_refresh=false, on_schema_change='append_new_columns') }}

-- The features of every night that passed, from its first run that did, with the fit that made them.
-- depends_on: {{ ref('nightly_predictions') }}
select
    tonight.*,
    cast({{ var('nightly_fit_id', 0) | int or 'fit.fit_id' }} as bigint) as fit_id
from (select * from {{ ref('nightly_features') }}) as tonight
cross join (select max(fit_id) as fit_id from {{ ref('nightly_fit') }}) as fit
{%- if is_incremental() %}
where tonight.cut_off not in (select logged.cut_off from {{ this }} as logged)
{%- endif %}
