{{ dbt_encoders.fit_transform(ref('example_flights_train'), var('example_flights_spec')) }}
