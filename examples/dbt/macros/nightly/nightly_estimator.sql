{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 8e0480bfe43e6f01 #}
{#- What the model gives, and what each of its inputs meant when it was trained. -#}
{% macro nightly_estimator() %}
    {% do return({
        "outputs": ["prediction"],
        "link": "logistic",
        "bits": 64,
        "row_id": ["tailnum", "cut_off"],
        "inputs": [
            {
                "alias": "x1_tailnum_flights_since_last",
                "name": "tailnum_flights_since_last",
                "meaning": "columns=tailnum| time=cut_off| table=flights method=history statistic=since_last keys=flight_date|tailnum|",
            },
            {
                "alias": "x2_tailnum_flights_sum_distance_7d",
                "name": "tailnum_flights_sum_distance_7d",
                "meaning": "columns=tailnum| time=cut_off| summed=distance| table=flights method=history statistic=sum window=604800000000 keys=flight_date|tailnum|",
            },
            {
                "alias": "x3_tailnum_flights_sum_distance_28d",
                "name": "tailnum_flights_sum_distance_28d",
                "meaning": "columns=tailnum| time=cut_off| summed=distance| table=flights method=history statistic=sum window=2419200000000 keys=flight_date|tailnum|",
            },
            {
                "alias": "x4_tailnum_flights_mean_is_late_7d",
                "name": "tailnum_flights_mean_is_late_7d",
                "meaning": "columns=tailnum| time=cut_off| summed=is_late| table=flights method=history window=604800000000 keys=flight_date|tailnum|",
            },
            {
                "alias": "x5_tailnum_flights_mean_is_late_28d",
                "name": "tailnum_flights_mean_is_late_28d",
                "meaning": "columns=tailnum| time=cut_off| summed=is_late| table=flights method=history window=2419200000000 keys=flight_date|tailnum|",
            },
            {
                "alias": "x6_airline_label_encoded",
                "name": "airline_label_encoded",
                "meaning": "columns=airline| method=label latest=carrier|latest|tailnum| time=flight_date| table=flights",
            },
        ],
        "units": {},
    }) %}
{% endmacro %}
