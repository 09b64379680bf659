{{ dbt_encoders.transform(ref('example_users_test'), var('example_users_spec'), fitted=ref('example_users_fitted')) }}
