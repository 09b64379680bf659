"""Builds models under an engine's settings, as a pre-hook would set them."""

from contextlib import nullcontext
from unittest import mock

from harness.batch import lineage
from harness.nodes import Model, jinja
from harness.warehouse import ENGINE, warehouse

ZONE = {"spark": "spark.sql.session.timeZone"}.get(ENGINE, "timezone")
# dbt-spark turns it off, and Databricks has it on.
ANSI = "spark.sql.ansi.enabled"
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


def statement(name, value):
    if ENGINE == "trino":
        return f"set time zone '{value}'"
    return f"set {name} = {value}" if ENGINE == "spark" else f"set {name} = '{value}'"


def under(settings, model):
    """The model with these settings. Keep it out of a test's parameters, and hand it to `build_under`."""
    hooks = [statement(name, value) for name, value in settings.items()]
    return Model(f"{{{{ config(pre_hook={jinja(hooks)}) }}}}\n{model.sql}", model.vars)


def build_under(built, settings, models):
    """Builds what `under` gave for these settings, after all else that they read. Then restores the settings, which
    outlive a connection on DuckDB and Spark."""
    nodes = [node for model in models for node in lineage(model) if isinstance(node, Model)]
    built.build(node for node in nodes if "pre_hook" not in node.sql)
    try:
        with ansi_left_to_hooks() if ANSI in settings else nullcontext():
            built.build(models)
    finally:
        for name in settings if ENGINE in ("duckdb", "spark") else []:
            warehouse().query(statement(name, "UTC") if name == ZONE else f"reset {name}")


def ansi_left_to_hooks():
    """dbt-spark's `session` method turns ANSI mode off again before every statement, which would undo a pre-hook."""
    from dbt.adapters.spark.session import Cursor

    execute = Cursor.execute

    def execute_as_set(cursor, *args):
        cursor.server_side_parameters = {k: v for k, v in cursor.server_side_parameters.items() if k != ANSI}
        return execute(cursor, *args)

    return mock.patch.object(Cursor, "execute", execute_as_set)


def instant(text):
    """SQL for a zoned timestamp, from its time in UTC."""
    if ENGINE == "trino":
        return f"at_timezone(timestamp '{text} UTC', current_timezone())"
    return f"{ {'spark': 'timestamp_ltz', 'bigquery': 'timestamp'}.get(ENGINE, 'timestamptz') } '{text}+00:00'"
