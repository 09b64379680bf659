{{ dbt_encoders.transform(
    ref('example_pinned_rows'), var('example_pinned_past_spec'), ref('example_pinned_past_fitted'), allow_leak=true
) }}
