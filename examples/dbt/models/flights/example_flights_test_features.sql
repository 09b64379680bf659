{{ dbt_encoders.transform(
    ref('example_flights_test'), var('example_flights_spec'), fitted=ref('example_flights_fitted')
) }}
