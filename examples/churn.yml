# dbt-encoders encode examples/churn.yml, or: make encode JOB=examples/churn.yml
train: churn_train.csv
test: churn_test.csv
output: ../build/churn
format: csv
spec:
  target: churned
  positive: yes
  row_id: order_id
  encoders:
    - {method: out_of_fold, columns: [zip, [country, device]], smoothing: 5}
    - {method: count, columns: [zip]}
