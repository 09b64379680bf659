"""Builds models under an engine's settings, as a pre-hook would set them."""

from harness.nodes import Model
from harness.warehouse import ANSI, ENGINE, ZONE

OSLO = {ZONE: "Europe/Oslo"}
# Every setting that is known to change what the engine's SQL means, away from its default.
UNUSUAL = {
    "duckdb": {
        **OSLO,
        "default_collation": "nocase",
        "default_order": "desc",
        "default_null_order": "nulls_first",
        "integer_division": "true",
        "ieee_floating_point_ops": "false",
        "preserve_insertion_order": "false",
    },
    "postgres": {
        # Its short name, IST, is read back as Israel's.
        ZONE: "Asia/Kolkata",
        "datestyle": "SQL, DMY",
        "extra_float_digits": "-3",
        "standard_conforming_strings": "off",
        "transform_null_equals": "on",
        "intervalstyle": "iso_8601",
        "bytea_output": "escape",
        "array_nulls": "off",
    },
    "spark": {
        **OSLO,
        ANSI: "true",
        "spark.sql.parser.escapedStringLiterals": "true",
        "spark.sql.parser.quotedRegexColumnNames": "true",
        "spark.sql.caseSensitive": "true",
        "spark.sql.orderByOrdinal": "false",
        "spark.sql.groupByAliases": "false",
        "spark.sql.timestampType": "TIMESTAMP_NTZ",
        "spark.sql.legacy.timeParserPolicy": "LEGACY",
    },
    "trino": OSLO,
}.get(ENGINE, {})


def under(settings, model):
    """The model with these settings. Those that it reads keep their own."""
    return Model(model.sql, model.vars, settings)


def instant(text):
    """SQL for a zoned timestamp, from its time in UTC."""
    if ENGINE == "trino":
        return f"at_timezone(timestamp '{text} UTC', current_timezone())"
    return f"{ {'spark': 'timestamp_ltz', 'bigquery': 'timestamp'}.get(ENGINE, 'timestamptz') } '{text}+00:00'"
