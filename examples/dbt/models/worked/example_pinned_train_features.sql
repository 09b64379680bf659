{{ dbt_encoders.fit_transform(ref('example_pinned_rows'), var('example_pinned_spec')) }}
