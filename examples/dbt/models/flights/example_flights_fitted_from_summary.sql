{{ dbt_encoders.fit_from_summary(
    ref('example_flights_summary'), var('example_summary_spec'), as_of="date '2014-01-01'"
) }}
