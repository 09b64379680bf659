means:
  spec:
    target: y
    row_id: [id, line]
    seed: 7
    weight: w
    encoders:
      - {method: target_mean, columns: [a], smoothing: {inflection: 2, steepness: 0.5}, prior: -1.0e-5}
      - {method: leave_one_out, columns: [a], statistic: woe, noise: 1.0e-5, noise_type: additive, smoothing: 1.0e-6}
      - {method: leave_one_out, columns: [a], statistic: mean, noise: 0.1, noise_type: multiplicative, suffix: noisy}
      - {method: target_mean, columns: [a], statistic: woe, smoothing: laplace, suffix: laplace}

folds:
  spec:
    target: y
    encoders:
      - {method: out_of_fold, columns: [a], folds: 3, group_by: g, positive: "yes", smoothing: auto}
      - {method: out_of_fold, columns: [a], fold_column: f, smoothing: per_level, classes: [1, "no"]}
      - {method: out_of_fold, columns: [a], fold_column: f, statistic: std, suffix: std}

quantile_and_parent:
  spec:
    target: y
    encoders:
      - {method: target_mean, columns: [a], statistic: {quantile: 5.0e-5}}
      - {method: target_mean, columns: [a], parent: region, suffix: child}
