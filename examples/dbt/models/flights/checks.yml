models:
  - name: example_flights_summary
    data_tests:
      - dbt_encoders.summary_matches:
          name: example_flights_summary_matches
          arguments:
            source: ref('example_flights')
            spec: "{{ var('example_summary_spec') }}"
            period: flight_date

  - name: example_flights_test
    data_tests:
      - dbt_encoders.unseen_share:
          name: example_flights_have_few_unseen_levels
          arguments:
            spec: "{{ var('example_flights_spec') }}"
            fitted: ref('example_flights_fitted')
            max: 0.05
      - dbt_encoders.disjoint:
          name: example_flights_test_is_new
          arguments:
            column_name: flight_id
            other: ref('example_flights_train')
