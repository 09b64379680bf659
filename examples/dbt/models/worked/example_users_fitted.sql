{{ dbt_encoders.fit(ref('example_users_train'), var('example_users_spec'), sums=ref('example_users_sums')) }}
