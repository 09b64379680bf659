# A project that uses the package. It stands apart, since dbt renders even a package's disabled models on every parse.
name: dbt_encoders_examples
profile: dbt_encoders
# `dbt deps` links to the whole clone, so the link is kept out of this folder.
packages-install-path: ../../build/dbt_packages

models:
  dbt_encoders_examples:
    +materialized: table
    worked: &worked
      +tags: worked_examples
    flights: &only_on_duckdb
      +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    nightly: *only_on_duckdb

seeds:
  dbt_encoders_examples: *worked

data_tests:
  dbt_encoders_examples:
    worked: *worked
    flights: *only_on_duckdb
    nightly: *only_on_duckdb

vars:
  example_users_spec:
    target: response
    encoders:
      - {method: count, columns: [user_id]}
      - {method: labelcount, columns: [user_id]}
      - {method: target_mean, columns: [user_id]}
      - {method: leave_one_out, columns: [user_id]}

  example_pinned_spec:
    target: response
    row_id: row_id
    seed: 7
    encoders:
      - {method: label, columns: [word]}
      - {method: count, columns: [[word, tail]]}
      - {method: out_of_fold, columns: [word], folds: 3, smoothing: 2, noise: 0.1}

  example_pinned_past_spec:
    target: response
    encoders:
      - {method: past_only, columns: [shop], time: happened_at, delay: {hours: 1}, window: {days: 1}}

  example_flights_spec:
    target: is_late
    row_id: flight_id
    encoders:
      - {method: out_of_fold, columns: [carrier, dest, tailnum, [origin, departure_hour]]}
      - {method: count, columns: [tailnum]}
      - {method: labelcount, columns: [dest]}

  example_summary_spec:
    target: is_late
    time: flight_date
    encoders:
      - {method: past_only, columns: [carrier], delay: {days: 1}}

  # The day that the nightly models score.
  example_day: "2013-12-31"
  nightly_question:
    entity: tailnum
    time: flight_date
    cut_offs: {first: "2013-02-01", every: {days: 28}}
    active: {days: 28}
    horizon: {days: 7}
    where: {is_late: true}
    targets: {will_be_late: any_event}
