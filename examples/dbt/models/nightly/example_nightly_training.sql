{{ config(materialized='view') }}

-- A view, because it reads all history: it is computed when a model is trained, not every night.
{{ dbt_encoders.fit_transform(
    ref('example_nightly_history'), var('example_nightly_spec'), previous=ref('example_nightly_fitted')
) }}
