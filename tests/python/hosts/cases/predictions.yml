last_part:
  spec:
    keep: [Net €]
    time: t
    codes: kept
    events: {visits: {}}
    encoders:
      - {method: label, columns: [a]}
      - {method: history, events: visits, columns: [a]}
  events: {visits: the_visits}
  previous:
    - [output, a_label_encoded, columns=a| method=label, null, null, null]
    - [level, a_label_encoded, null, null, "it's|", 0.0]
    - [unseen, a_label_encoded, null, null, null, -1.0]
  period: t
  max: 0.1
  max_psi: {default: 0.5, a_label_encoded: 2}
  estimator: &estimator
    outputs: [prediction_a, "prediction_b's", prediction_c]
    link: softmax
    bits: 32
    row_id: [id, Shop Name]
    inputs:
      - {alias: x1_net, name: Net €, meaning: null, not_null: true}
    units: {}
  terms: [[0.5e0, "case\n  when x1_net <= 1e0 then 1e0\n  else 2e0 end"], [], [2e0 * x1_net]]
  part: 2
  parts: 2

whole_model:
  spec: {encoders: [{method: count, columns: [a]}, {method: number, columns: [day]}]}
  estimator:
    <<: *estimator
    outputs: [prediction]
    link: logistic
    inputs:
      - {alias: x1_net, name: Net €, meaning: null, not_null: true}
      - {alias: x2_a, name: a_count_encoded, meaning: columns=a| method=count}
    units: {day: days}
  terms: [[0.5e0, x1_net * x2_a]]
