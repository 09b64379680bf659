"""Run models on Postgres, tables in and out. Loading and exporting are not timed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import psycopg2

from benchmarks.speed.on_duckdb import PARTS, features_file, outputs_among
from benchmarks.speed.results import Timing
from benchmarks.speed.section import Check, Section
from dbt_encoders.compiler.host import Host
from tools.engines.postgres import postgres
from tools.engines.processes import HOST

# What the macros have dbt run before a model, in its transaction.
HOOK = Host("postgres").macros._postgres_settings()


@contextmanager
def server() -> Iterator[int]:
    """A throwaway server's port."""
    with TemporaryDirectory(prefix="dbt_encoders_bench_") as folder, postgres(Path(folder)) as settings:
        yield int(settings["DBT_ENCODERS_PORT"])


def time_models(
    section: Section,
    port: int,
    name: str,
    models: dict[str, str],
    data: Path,
    check: Check,
    out: str = "out",
    hook: str = HOOK,
) -> Timing:
    """As `Section.time_models` does on DuckDB."""
    folder = section.empty_folder(out)

    def export_and_check() -> None:
        _export(port, list(models), folder)
        check(folder)

    _load(port, data, folder)
    return section.time(name, partial(_build, port, models, hook), export_and_check, memory=False)


def _load(port: int, data: Path, scratch: Path) -> None:
    with _cursor(port) as cursor:
        for part in PARTS:
            rows = duckdb.read_parquet(str(data / f"{part}.parquet"))
            rows.write_csv(str(scratch / "rows.csv"), header=False)
            kinds = ("float8" if str(kind) == "DOUBLE" else kind for kind in rows.types)
            columns = ", ".join(f"{name} {kind}" for name, kind in zip(rows.columns, kinds, strict=True))
            cursor.execute(f"drop table if exists {part}; create table {part} ({columns})")
            with (scratch / "rows.csv").open("rb") as file:
                cursor.copy_expert(f"copy {part} from stdin (format csv)", file)
            cursor.execute(f"analyze {part}")


def _build(port: int, models: dict[str, str], hook: str) -> None:
    with _cursor(port) as cursor:
        for name, sql in models.items():
            cursor.execute(f"{hook}; drop table if exists {name}; create table {name} as {sql}")


def _export(port: int, models: list[str], out: Path) -> None:
    with _cursor(port) as cursor:
        for name in models:
            if parquet := features_file(name, out):
                with (out / "rows.csv").open("wb") as file:
                    cursor.copy_expert(f"copy {name} to stdout (format csv, header)", file)
                rows = duckdb.read_csv(str(out / "rows.csv"))
                # A column of NULLs alone would be read as text.
                outputs = ", ".join(f"{c}::double as {c}" for c in outputs_among(rows.columns))
                rows.select(f"* replace ({outputs})").write_parquet(str(parquet))


@contextmanager
def _cursor(port: int) -> Iterator[Any]:
    with closing(psycopg2.connect(host=HOST, port=port, user="dbt", dbname="postgres")) as connection:
        connection.autocommit = True
        yield connection.cursor()
