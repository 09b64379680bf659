"""Run models on DuckDB, Parquet in and out. Our SQL and the hand-written SQL both go through here."""

from pathlib import Path

import duckdb

PARTS = ("train", "test")


def connect(data: Path, database: str = ":memory:", memory_limit: str | None = None) -> duckdb.DuckDBPyConnection:
    """A connection on which `train` and `test` are the Parquet files in `data`."""
    connection = duckdb.connect(database)
    connection.execute("set preserve_insertion_order = false; set enable_progress_bar = false")
    connection.execute("set temp_directory = ?", [str(data / "spill")])
    if memory_limit:
        connection.execute("set memory_limit = ?", [memory_limit])
    for part in PARTS:
        connection.read_parquet(str(data / f"{part}.parquet")).create_view(part)
    return connection


def outputs_among(columns: list[str]) -> list[str]:
    return sorted(name for name in columns if "_encoded" in name or "_history_" in name)


def features_file(model: str, out: Path) -> Path | None:
    """Where a model's rows are written, if it is one of the two that hold encoded rows."""
    return next((out / f"{part}.parquet" for part in PARTS if model.endswith(f"{part}_features")), None)


def build(
    models: dict[str, str], data: Path, out: Path, memory_limit: str | None = None, database: str = ":memory:"
) -> None:
    """Write the encoded rows to `out`. Any other model becomes a table in memory, as the peers' fitted state is."""
    with connect(data, database, memory_limit) as connection:
        for name, sql in models.items():
            if file := features_file(name, out):
                connection.execute(f"copy ({sql}\n) to ? (format parquet)", [str(file)])
            else:
                connection.execute(f"create table {name} as {sql}")


def execute(database: Path, statements: list[str]) -> None:
    with duckdb.connect(database) as connection:
        for statement in statements:
            connection.execute(statement)
