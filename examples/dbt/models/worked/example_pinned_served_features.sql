{{ dbt_encoders.transform(
    ref('example_pinned_rows'), var('example_pinned_spec'), fitted=ref('example_pinned_fitted')
) }}
