{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 132f48b2a780bc96 #}
{#- The encodings. You may add outputs, but those that the model reads must stay as they are. -#}
{% macro nightly_spec() %}
    {% do return({
        "time": "cut_off",
        "events": {"flights": {"time": "flight_date"}},
        "derive": {"airline": {"from": "carrier", "latest": {"events": "flights", "columns": ["tailnum"]}}},
        "encoders": [
            {
                "method": "history",
                "events": "flights",
                "columns": ["tailnum"],
                "statistics": ["since_last", {"sum": "distance"}, {"mean": "is_late"}],
                "windows": [{"days": 7}, {"days": 28}],
            },
            {"method": "label", "columns": ["airline"]},
        ],
        "keep": [],
        "codes": "kept",
    }) %}
{% endmacro %}
