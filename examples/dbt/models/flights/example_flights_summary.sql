{{ dbt_encoders.summarize(ref('example_flights'), var('example_summary_spec'), 'flight_date') }}
