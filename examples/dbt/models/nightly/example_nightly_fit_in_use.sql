{{ config(materialized='view') }}

-- Tonight's fit, unless the var example_fit_id names an earlier one.
with tonight as (
    {{ dbt_encoders.fit_info(ref('example_nightly_fitted')) }}
)

select *
from {{ ref('example_nightly_fits') }}
where fit_id = {{ var('example_fit_id') | int if var('example_fit_id', none) else '(select fit_id from tonight)' }}
