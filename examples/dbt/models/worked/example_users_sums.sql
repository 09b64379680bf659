{{ dbt_encoders.sums(ref('example_users_train'), var('example_users_spec')) }}
