{{ config(materialized='incremental') }}

-- Every fit that was made, to go back to. A repeated night has the same fit_id, and adds nothing.
select *
from {{ ref('example_nightly_fitted') }}
{%- if is_incremental() %}
where fit_id not in (select fit_id from {{ this }})
{%- endif %}
