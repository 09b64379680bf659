models:
  - name: example_nightly_summary
    description: Mergeable statistics for each day of history.
    data_tests:
      - dbt_encoders.summary_matches:
          name: example_nightly_summary_matches
          arguments:
            source: ref('example_nightly_history')
            spec: "{{ var('example_nightly_spec') }}"
            period: flight_date

  - name: example_nightly_newest
    description: The flights of the day to score.
    data_tests:
      - dbt_encoders.unseen_share:
          name: example_nightly_few_unseen_levels
          arguments:
            spec: "{{ var('example_nightly_spec') }}"
            fitted: ref('example_nightly_fitted')
            max: 0.05

  - name: example_nightly_scored
    description: The same flights, with what was known that morning.
    data_tests:
      - dbt_encoders.stable_values:
          name: example_nightly_values_are_as_last_week
          arguments:
            spec: "{{ var('example_nightly_spec') }}"
            reference: ref('example_nightly_last_week')
    columns:
      - name: flight_id
        data_tests:
          - dbt_encoders.disjoint:
              name: example_nightly_scored_is_new
              arguments:
                other: ref('example_nightly_history')
