{{ config(materialized='table') }}

{{ dbt_encoders.transform(
    ref('example_nightly_newest'), var('example_nightly_spec'), fitted=ref('example_nightly_fit_in_use')
) }}
