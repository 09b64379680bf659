{{ dbt_encoders.fit(ref('example_pinned_rows'), var('example_pinned_past_spec'), as_of="'2024-03-01 01:00:00'") }}
