-- These are the training rows, which `transform` would refuse. Here they only pin its values.
{{ dbt_encoders.transform(
    ref('example_pinned_rows'), var('example_pinned_spec'), fitted=ref('example_pinned_fitted'), allow_leak=true
) }}
