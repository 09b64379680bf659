known_later:
  spec:
    target: y
    time: t
    encoders: [{method: past_only, columns: [a], known_at: k, half_life: {hours: 36}, refresh: {days: 1}}]
  as_of: "'2024-03-01'"

history:
  spec:
    time: t
    encoders:
      - method: history
        columns: [a]
        statistics: [count, since_last, since_first, {sum: x}, {mean: x}]
        windows: [6.5, 1.0e-5, all]
  as_of: 12

distinct:
  spec:
    time: t
    encoders: [{method: history, columns: [a], statistics: [{distinct: d}], windows: [{weeks: 1, minutes: 30}]}]
  as_of: "'2024-03-01'"
