{{ dbt_encoders.fit_transform(ref('example_users_train'), var('example_users_spec')) }}
