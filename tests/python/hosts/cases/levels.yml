counts:
  spec:
    quote: true
    partition_by: [tenant, Shop]
    encoders:
      - {method: count, columns: [a, "é b"], max_cross: 2, scale: max, nulls: keep, min_count: 2}
      - {method: count, columns: [a], scale: total, suffix: total, unseen: null, nulls: level}
      - {method: count, columns: [c], scale: log, unseen: -2.5e-10, include_self: false, max_levels: 9}

codes:
  spec:
    encoders:
      - {method: labelcount, columns: [a], order: ascending, ties: share}
      - {method: labelcount, columns: [a], order: descending, ties: break, suffix: rank}
      - {method: label, columns: [a], order: text}
      - {method: label, columns: [a], order: value, suffix: by_value}
      - {method: one_hot, columns: [a], top: 1, suffix: top}

named_levels:
  spec:
    encoders:
      - method: one_hot
        columns: [a]
        levels: ["", "it's \\ $1", "é\n\v\u2028😀", "{} {0} {n} %s", 1.5, 1.25e-7, 10, true, null]

bins:
  spec:
    target: y
    row_id: id
    derive:
      band: {from: x, bins: {quantiles: 3}}
      age: {from: x, bins: [-1.0e-7, 1, 2.5, 1.25e+20]}
    encoders:
      - {method: out_of_fold, columns: [band], folds: 2, monotonic: auto, statistic: woe, smoothing: 1}
      - {method: target_mean, columns: [age], monotonic: increasing}
      - {method: target_mean, columns: [age], monotonic: decreasing, suffix: falling}

buckets:
  spec:
    derive: {bucket: {from: x, buckets: 4}}
    encoders: [{method: count, columns: [bucket]}]

tokens:
  spec:
    target: y
    row_id: id
    derive:
      tag: {from: tags, tokens: {delimiter: "|\\\"é\t"}}
      word: {from: title, tokens: words}
      item: {from: items, tokens: array}
    encoders:
      - {method: out_of_fold, columns: [[a, word]], smoothing: 2, aggregate: [mean, min, max, sum]}
      - {method: count, columns: [tag]}
      - {method: one_hot, columns: [item], levels: [x]}
