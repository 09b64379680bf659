"""The one place where users' text is quoted for DuckDB."""

import glob
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

# Each row's position in its input, from 1. It restores the order after the joins, and is never output.
ROW = "_job_row"
PART = "_job_part_file"
HELPERS = (ROW, PART)
NUMBER_TYPES = r"FLOAT|DOUBLE|DECIMAL\(.*\)|U?[A-Z]*INT(EGER)?"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def file_literal(path: Path) -> str:
    """DuckDB reads a path as a pattern."""
    return literal(glob.escape(str(path.absolute())))


def first_row(db: DuckDBPyConnection, query: str) -> Any:
    """The query's first row, or None."""
    return next(iter(db.execute(query).fetchall()), None)


def types_in(db: DuckDBPyConnection, relation: str) -> dict[str, str]:
    return {name: kind for name, kind, *_ in db.execute(f"describe from {relation}").fetchall() if name != ROW}


def create_numbered(db: DuckDBPyConnection, table: str, relation: str, columns: dict[str, str]) -> None:
    """`columns` holds each column's name and SQL."""
    listed = ", ".join(f"{value} as {identifier(name)}" for name, value in columns.items())
    db.execute(f"create table {table} as select {listed}, row_number() over () as {ROW} from {relation}")
