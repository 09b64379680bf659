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
