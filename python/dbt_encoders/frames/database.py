"""The embedded DuckDB: one for the process, and a connection of its own for each call."""

import contextlib
import functools
import os
import sys
import tempfile
from collections.abc import Callable, Iterator

import duckdb
import pyarrow as pa

from dbt_encoders.files.progress import progress

QUIET_SECONDS = 4.0


@functools.cache
def _database(process: int) -> tuple[duckdb.DuckDBPyConnection, tempfile.TemporaryDirectory[str]]:
    """A forked process must not use its parent's. What does not fit in memory goes to a temporary folder."""
    spill = tempfile.TemporaryDirectory(prefix="dbt_encoders_")
    database = duckdb.connect(config={"temp_directory": spill.name})
    database.execute("set global TimeZone = 'UTC'; set global Calendar = 'gregorian'")
    return database, spill


@contextlib.contextmanager
def connection(**tables: pa.Table) -> Iterator[duckdb.DuckDBPyConnection]:
    """It sees `tables` by their names. A macro's guard raises a ValueError with its message."""
    with _database(os.getpid())[0].cursor() as db:
        try:
            db.execute("set enable_progress_bar = false")
            for name, table in tables.items():
                db.register(name, table)
            yield db
        except duckdb.Error as error:
            text = str(error)
            raise ValueError(text[max(text.find("dbt_encoders:"), 0) :].split("\n\nLINE ")[0]) from None
        except RuntimeError as error:
            if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # DuckDB wraps Ctrl-C
                db.interrupt()
                raise KeyboardInterrupt from None
            raise


def result(db: duckdb.DuckDBPyConnection, sql: str) -> pa.Table:
    """By way of a table, since `db.sql` would scan the long text in Python, and then have it bound twice."""
    db.execute(f"create or replace temporary table _frame_result as\n{sql}")
    return db.table("_frame_result").to_arrow_table()


def steps(count: int) -> contextlib.AbstractContextManager[Callable[[str], None]]:
    """Tells a person, in a terminal or a notebook, what long work is doing."""
    if "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty()):
        return progress(count, QUIET_SECONDS)
    return contextlib.nullcontext(lambda doing: None)
