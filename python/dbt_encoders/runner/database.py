"""The embedded DuckDB."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import duckdb

from dbt_encoders.compiler.errors import CodedError


def opened(path: str = ":memory:", spill: str = "") -> duckdb.DuckDBPyConnection:
    """What does not fit in memory goes to the folder `spill`."""
    db = duckdb.connect(path, config={"temp_directory": spill})
    db.execute("set global TimeZone = 'UTC'; set global Calendar = 'gregorian'; pragma disable_checkpoint_on_shutdown")
    return db


@contextlib.contextmanager
def running(db: duckdb.DuckDBPyConnection) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection of its own. A guard raises a `CodedError` with its message, and Ctrl-C a `KeyboardInterrupt`."""
    with db.cursor() as own:
        try:
            own.execute("set enable_progress_bar = false")
            yield own
        except duckdb.Error as error:
            text = str(error)
            raise CodedError(text[max(text.find("dbt_encoders:"), 0) :].split("\n\nLINE ")[0]) from None
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # all that DuckDB leaves of the signal's own exception
                own.interrupt()  # the query is still running, and closing would wait for it
                raise KeyboardInterrupt from None
            raise


def run_long(db: duckdb.DuckDBPyConnection, sql: str) -> list[Any]:
    """In a thread, so that Ctrl-C acts at once. DuckDB may go through a whole table before it looks for a signal."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(lambda: db.execute(sql).fetchall()).result()
        except KeyboardInterrupt:
            db.interrupt()
            raise
