{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 6b65aa6b0d016e45 #}
{#- The codes and edges that the model knows: row_kind, encoding, signature, partition_key, level_key, value. -#}
{% macro nightly_codes() %}
    {% do return([
        ["column", "airline", "text", none, none, none],
        ["level", "airline_label_encoded", none, none, "9E|", 0.0],
        ["level", "airline_label_encoded", none, none, "AA|", 1.0],
        ["level", "airline_label_encoded", none, none, "AS|", 2.0],
        ["level", "airline_label_encoded", none, none, "B6|", 3.0],
        ["level", "airline_label_encoded", none, none, "DL|", 4.0],
        ["level", "airline_label_encoded", none, none, "EV|", 5.0],
        ["level", "airline_label_encoded", none, none, "F9|", 6.0],
        ["level", "airline_label_encoded", none, none, "FL|", 7.0],
        ["level", "airline_label_encoded", none, none, "HA|", 8.0],
        ["level", "airline_label_encoded", none, none, "MQ|", 9.0],
        ["level", "airline_label_encoded", none, none, "OO|", 10.0],
        ["level", "airline_label_encoded", none, none, "UA|", 11.0],
        ["level", "airline_label_encoded", none, none, "US|", 12.0],
        ["level", "airline_label_encoded", none, none, "VX|", 13.0],
        ["level", "airline_label_encoded", none, none, "WN|", 14.0],
        ["level", "airline_label_encoded", none, none, "YV|", 15.0],
        ["output", "airline_label_encoded", "columns=airline| method=label", none, none, none],
        ["unseen", "airline_label_encoded", none, none, none, -1.0],
    ]) %}
{% endmacro %}
