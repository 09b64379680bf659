{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: d150f51685cde43b #}
{{ config(materialized='table') }}

-- HistGradientBoostingClassifier's probability of the positive class. Each list adds up to a score.
-- depends_on: {{ ref('nightly_recent') }}
{{ dbt_encoders.predict(ref('nightly_features'), nightly_spec(), nightly_estimator(), terms=[
[
'-0.9903364368810413e0',
'case
  when x3_tailnum_flights_sum_distance_28d <= 6540e0 or x3_tailnum_flights_sum_distance_28d is null then case
    when x3_tailnum_flights_sum_distance_28d <= 2509e0 or x3_tailnum_flights_sum_distance_28d is null then -0.22010916760264965e0
    when x6_airline_label_encoded <= 13.5e0 or x6_airline_label_encoded is null then -0.05013162082132943e0
    else -0.254385396539331e0 end
  when x4_tailnum_flights_mean_is_late_7d <= 0.02631578947368421e0 or x4_tailnum_flights_mean_is_late_7d is null then 0.0637762870726885e0
  when x6_airline_label_encoded > 9.5e0 then 0.14624586195670683e0
  when x3_tailnum_flights_sum_distance_28d > 25973e0 then 0.6030288794021248e0
  when x6_airline_label_encoded <= 4.5e0 or x6_airline_label_encoded is null then 0.2306163882020689e0
  else 0.5126902811800245e0 end',
'case
  when x3_tailnum_flights_sum_distance_28d <= 5413e0 or x3_tailnum_flights_sum_distance_28d is null then case
    when x1_tailnum_flights_since_last <= 216000e0 then -0.019630185249247912e0
    else -0.16219988312605974e0 end
  when x1_tailnum_flights_since_last <= 129600e0 then case
    when x6_airline_label_encoded <= 9.5e0 or x6_airline_label_encoded is null then 0.27685469875634827e0
    else 0.10502354626545068e0 end
  when x6_airline_label_encoded <= 2.5e0 then case
    when x6_airline_label_encoded <= 0.5e0 then 0.393615818524771e0
    else -0.18298534610148512e0 end
  when x6_airline_label_encoded <= 3.5e0 then 0.3855859771472929e0
  else 0.054427596633688236e0 end',
'case
  when x3_tailnum_flights_sum_distance_28d > 8206e0 then case
    when x5_tailnum_flights_mean_is_late_28d <= 0.16666666666666666e0 or x5_tailnum_flights_mean_is_late_28d is null then 0.014104461846555446e0
    when x6_airline_label_encoded <= 9.5e0 or x6_airline_label_encoded is null then 0.1835283742413002e0
    else 0.07127057212878907e0 end
  when x5_tailnum_flights_mean_is_late_28d <= 0e0 or x5_tailnum_flights_mean_is_late_28d is null then -0.15207670117582997e0
  when x6_airline_label_encoded > 12.5e0 then -0.19054665220144168e0
  when x6_airline_label_encoded <= 4.5e0 then -0.0967863539138257e0
  when x6_airline_label_encoded <= 5.5e0 then 0.32647506656658043e0
  else -0.01050402722461634e0 end',
'case
  when x2_tailnum_flights_sum_distance_7d <= 1621e0 or x2_tailnum_flights_sum_distance_7d is null then case
    when x5_tailnum_flights_mean_is_late_28d <= 0e0 or x5_tailnum_flights_mean_is_late_28d is null then -0.1331908961583583e0
    when x6_airline_label_encoded <= 13.5e0 or x6_airline_label_encoded is null then -0.008446952321441326e0
    else -0.16465091568531406e0 end
  when x3_tailnum_flights_sum_distance_28d > 39868e0 then 0.3238887870751556e0
  when x6_airline_label_encoded <= 2.5e0 then case
    when x6_airline_label_encoded <= 0.5e0 then 0.2588640156773286e0
    else -0.1480637826256428e0 end
  when x6_airline_label_encoded <= 3.5e0 then 0.2301091797241771e0
  else 0.05526683333080865e0 end',
'case
  when x1_tailnum_flights_since_last > 734400e0 then -0.09839728639733723e0
  when x6_airline_label_encoded > 13.5e0 then -0.13949972293156815e0
  when x6_airline_label_encoded <= 2.5e0 then case
    when x3_tailnum_flights_sum_distance_28d <= 25973e0 or x3_tailnum_flights_sum_distance_28d is null then -0.07331930465115671e0
    else 0.3090831331265208e0 end
  when x6_airline_label_encoded <= 3.5e0 then 0.17536723657525835e0
  when x6_airline_label_encoded <= 4.5e0 then -0.06261999562654254e0
  when x6_airline_label_encoded <= 5.5e0 then 0.20397934037905485e0
  else 0.03491743389174781e0 end',
'case
  when x5_tailnum_flights_mean_is_late_28d <= 0e0 or x5_tailnum_flights_mean_is_late_28d is null then -0.075220719597466e0
  when x3_tailnum_flights_sum_distance_28d > 13431e0 then 0.0790486005193486e0
  when x1_tailnum_flights_since_last > 1080000e0 then -0.08993836215867208e0
  when x6_airline_label_encoded > 4.5e0 or x6_airline_label_encoded is null then case
    when x6_airline_label_encoded <= 5.5e0 then 0.13909012377279645e0
    else -0.017044314382814844e0 end
  when x6_airline_label_encoded > 0.5e0 or x6_airline_label_encoded is null then -0.05519851066230957e0
  when x3_tailnum_flights_sum_distance_28d <= 5151e0 or x3_tailnum_flights_sum_distance_28d is null then -0.02844262544593086e0
  else 0.23027607104332903e0 end',
'case
  when x6_airline_label_encoded > 13.5e0 then -0.1115934001297914e0
  when x6_airline_label_encoded <= 2.5e0 then case
    when x6_airline_label_encoded <= 0.5e0 then 0.042688842040362364e0
    else -0.0936868418866175e0 end
  when x6_airline_label_encoded <= 3.5e0 then case
    when x3_tailnum_flights_sum_distance_28d <= 6080e0 then 0.6501496986908281e0
    else 0.10061843152336097e0 end
  when x6_airline_label_encoded <= 4.5e0 then -0.04626440433988557e0
  when x6_airline_label_encoded <= 5.5e0 then 0.10589367398559392e0
  else 0.010747083126153136e0 end',
'case
  when x1_tailnum_flights_since_last <= 129600e0 then case
    when x6_airline_label_encoded > 13.5e0 then -0.13193640663981046e0
    when x5_tailnum_flights_mean_is_late_28d > 0.3333333333333333e0 or x5_tailnum_flights_mean_is_late_28d is null then 0.10006972018173638e0
    when x3_tailnum_flights_sum_distance_28d <= 57588e0 or x3_tailnum_flights_sum_distance_28d is null then 0.025476026259901967e0
    else 0.18144555502030377e0 end
  when x3_tailnum_flights_sum_distance_28d <= 1411e0 then -0.09327753552039923e0
  when x6_airline_label_encoded > 2.5e0 or x6_airline_label_encoded is null then 0.0025773285309834797e0
  when x6_airline_label_encoded <= 1.5e0 or x6_airline_label_encoded is null then -0.04680964395989976e0
  else -0.2828733745098642e0 end',
'case
  when x1_tailnum_flights_since_last > 1252800e0 then -0.07405345036882356e0
  when x3_tailnum_flights_sum_distance_28d > 39868e0 then 0.1377474832474814e0
  when x6_airline_label_encoded > 11.5e0 then -0.037581728241866855e0
  when x6_airline_label_encoded <= 4.5e0 or x6_airline_label_encoded is null then -0.012661031616300127e0
  when x6_airline_label_encoded > 9.5e0 or x6_airline_label_encoded is null then 0.00663547334736715e0
  when x6_airline_label_encoded > 8.5e0 then 0.15905866178279499e0
  when x6_airline_label_encoded <= 5.5e0 or x6_airline_label_encoded is null then 0.06677667977586944e0
  else -0.11112951561313004e0 end',
'case
  when x6_airline_label_encoded > 12.5e0 then case
    when x3_tailnum_flights_sum_distance_28d <= 1411e0 then -0.13417736729346694e0
    when x3_tailnum_flights_sum_distance_28d <= 1610e0 then 0.08478940173977358e0
    else -0.05231744118622213e0 end
  when x1_tailnum_flights_since_last <= 129600e0 then 0.031023670023028974e0
  when x5_tailnum_flights_mean_is_late_28d > 0.7647058823529411e0 or x5_tailnum_flights_mean_is_late_28d is null then -0.09107861241506657e0
  when x5_tailnum_flights_mean_is_late_28d > 0.35714285714285715e0 or x5_tailnum_flights_mean_is_late_28d is null then 0.02669512866672125e0
  when x3_tailnum_flights_sum_distance_28d <= 44104e0 or x3_tailnum_flights_sum_distance_28d is null then -0.013411673698965324e0
  else 0.2414168683208045e0 end',
],
]) }}
