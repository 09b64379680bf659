{{ dbt_encoders.fit(ref('example_flights_train'), var('example_flights_spec')) }}
