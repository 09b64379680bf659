groups:
  spec:
    encoders:
      - {method: group, columns: [a, [a, b]], statistics: [{mean: x}, {std: x}, {min: z}, {max: z}], min_count: 2}

only_kept:
  spec: {row_id: id, keep: [rooms, Floor Area]}

numbers:
  spec:
    keep: [x]
    encoders:
      - {method: number, columns: [Sold At]}
      - {method: count, columns: [a]}
      - {method: number, columns: [a], decimal: ","}

combined:
  spec:
    row_id: id
    encoders: [{method: count, columns: [a]}, {method: group, columns: [a], statistics: [{mean: x}]}]
    combine:
      over: {difference: [x, a_group_mean_x]}
      Per Row: {ratio: [over, a_count_encoded]}
      added_up: {sum: [x, net-€]}
      area: {product: [x, x]}
