name: dbt_encoders
version: "0.2.0"
config-version: 2
require-dbt-version: [">=1.10.8", "<3.0.0"]

# Only the examples use a profile. They are disabled in any project that installs the package.
profile: dbt_encoders

# All that follows is for the examples. Their names start with example_, to keep clear of an installing project's.
models:
  dbt_encoders:
    +materialized: table
    worked:
      +tags: worked_examples

seeds:
  dbt_encoders:
    +tags: worked_examples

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
      - {method: past_only, columns: [shop], time: happened_at, delay: {hours: 1}, window: {days: 1}}

  example_flights_spec:
    target: is_late
    row_id: flight_id
    encoders:
      - {method: out_of_fold, columns: [carrier, dest, tailnum, [origin, departure_hour]]}
      - {method: count, columns: [tailnum]}
      - {method: labelcount, columns: [dest]}

  # The day that the nightly pipeline scores.
  example_day: "2013-12-31"
  example_nightly_spec:
    target: is_late
    encoders:
      - {method: past_only, columns: [carrier, [origin, dest]], time: flight_date, delay: {days: 1}}
      - {method: past_only, columns: [carrier], time: flight_date, delay: {days: 1}, window: {days: 14}, suffix: recent}
