# Each case holds macros' arguments by name. See ../calls.py.

# Every verb takes this one, under every dialect.
plain:
  spec:
    target: y
    row_id: id
    encoders: [{method: count, columns: [a]}, {method: out_of_fold, columns: [a], smoothing: 2}]
  max: 0.1
  by: id
  fractions: {train: 0.8, test: 0.2}
  column: a
  column_name: id
  target: y

plain_past:
  spec: {target: y, encoders: [{method: past_only, columns: [a], time: t, delay: {days: 1}, window: {days: 7}}]}
  as_of: "'2024-03-01'"

plain_sums:
  spec: {target: y, encoders: [{method: target_mean, columns: [a]}]}
  sums: the_sums

arguments:
  spec: {encoders: [{method: count, columns: [a]}]}
  folds: 3
  group_by: [g, h]
  max: 0
  max_null: 0.5
  max_psi: 1.0e-5
  by: [id, Shop Name]
  fractions: {"it's": 0.7, "é {}": 0.1, "": 0.2}
  seed: -11
  quote: true
  column: [a, order]
  column_name: [id, day]
  target: net-€

own_folds:
  spec: {encoders: [{method: label, columns: [a], levels: [low, high, 3]}]}
  fold_column: f

shared_sums:
  spec:
    target: y
    row_id: id
    weight: w
    encoders:
      - {method: label, columns: [a], min_count: 2}
      - {method: out_of_fold, columns: [a, b]}
      - {method: leave_one_out, columns: [[a, b]]}
  sums: the_sums
