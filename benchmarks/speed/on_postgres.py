"""Run models on Postgres, tables in and out. Loading and exporting are not timed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import psycopg2

from benchmarks.speed.on_duckdb import PARTS, features_file, outputs_among
from tools.engines.postgres import postgres
from tools.engines.processes import HOST


@contextmanager
def server() -> Iterator[dict[str, Any]]:
    """A throwaway server, as the target of a dbt profile."""
    with TemporaryDirectory(prefix="dbt_encoders_bench_") as folder, postgres(Path(folder)) as settings:
        login = {"host": HOST, "port": int(settings["DBT_ENCODERS_PORT"]), "user": "dbt", "password": ""}
        yield {"type": "postgres", "dbname": "postgres", "schema": "public", **login}


def load(output: dict[str, Any], data: Path, scratch: Path) -> None:
    with _cursor(output) as cursor:
        for part in PARTS:
            rows = duckdb.read_parquet(str(data / f"{part}.parquet"))
            rows.write_csv(str(scratch / "rows.csv"), header=False)
            kinds = ("float8" if str(kind) == "DOUBLE" else kind for kind in rows.types)
            columns = ", ".join(f"{name} {kind}" for name, kind in zip(rows.columns, kinds, strict=True))
            cursor.execute(f"drop table if exists {part}; create table {part} ({columns})")
            with (scratch / "rows.csv").open("rb") as file:
                cursor.copy_expert(f"copy {part} from stdin (format csv)", file)
            cursor.execute(f"analyze {part}")


def build(output: dict[str, Any], models: dict[str, str]) -> None:
    with _cursor(output) as cursor:
        for name, sql in models.items():
            cursor.execute(f"drop table if exists {name}; create table {name} as {sql}")


def export(output: dict[str, Any], models: list[str], out: Path) -> None:
    with _cursor(output) as cursor:
        for name in models:
            if parquet := features_file(name, out):
                with (out / "rows.csv").open("wb") as file:
                    cursor.copy_expert(f"copy {name} to stdout (format csv, header)", file)
                rows = duckdb.read_csv(str(out / "rows.csv"))
                # A column of NULLs alone would be read as text.
                outputs = ", ".join(f"{c}::double as {c}" for c in outputs_among(rows.columns))
                rows.select(f"* replace ({outputs})").write_parquet(str(parquet))


@contextmanager
def _cursor(output: dict[str, Any]) -> Iterator[Any]:
    login = {key: output[key] for key in ("host", "port", "user", "password", "dbname")}
    with closing(psycopg2.connect(**login)) as connection:
        connection.autocommit = True
        yield connection.cursor()
