"""Arrow tables into DuckDB and out of it."""

import contextlib
import sys
import tempfile
from collections.abc import Callable, Iterator

import duckdb
import pyarrow as pa

from dbt_encoders.runner.database import opened, run_long, running
from dbt_encoders.runner.progress import progress

QUIET_SECONDS = 4.0


@contextlib.contextmanager
def connection(**tables: pa.Table) -> Iterator[duckdb.DuckDBPyConnection]:
    """It sees `tables` by their names. Its folder lasts no longer, since a forked worker never cleans up at exit."""
    with tempfile.TemporaryDirectory(prefix="dbt_encoders_") as spill, opened(spill=spill) as base, running(base) as db:
        for name, table in tables.items():
            db.register(name, table)
        yield db


def result(db: duckdb.DuckDBPyConnection, sql: str) -> pa.Table:
    """By way of a table, since `db.sql` would scan the long text in Python, and then have it bound twice."""
    run_long(db, f"create or replace table result as\n{sql}")
    return db.table("result").to_arrow_table()


def steps(count: int) -> contextlib.AbstractContextManager[Callable[[str], None]]:
    """Tells a person, in a terminal or a notebook, what long work is doing."""
    if "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty()):
        return progress(count, QUIET_SECONDS)
    return contextlib.nullcontext(lambda doing: None)
