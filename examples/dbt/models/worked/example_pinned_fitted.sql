{{ dbt_encoders.fit(ref('example_pinned_rows'), var('example_pinned_spec')) }}
