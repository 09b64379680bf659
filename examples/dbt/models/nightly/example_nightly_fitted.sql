{{ config(materialized='table') }}

{{ dbt_encoders.fit_from_summary(
    ref('example_nightly_summary'),
    var('example_nightly_spec'),
    as_of="date '" ~ var('example_day') ~ "'",
    previous=this
) }}
