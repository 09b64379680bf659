"""Load one input into a table, with its numbers and times typed."""

import dataclasses
import logging
import re
from pathlib import Path

import duckdb

from dbt_encoders.files import json_lines, parquet
from dbt_encoders.files.columns import needed_in
from dbt_encoders.files.delimited import load_delimited
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import COMPRESSED, GZIPPED, Source
from dbt_encoders.reading.column import Form, TextColumn
from dbt_encoders.reading.numbers import as_number
from dbt_encoders.reading.times import as_time, date_in_numbers, plain_time
from dbt_encoders.runner.roles import LEVELS, NUMBERS, TARGETS, Roles
from dbt_encoders.runner.sql import NUMBER_TYPES, first_row, identifier, types_in

notes = logging.getLogger(__name__)

OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".zip", ".feather", ".arrow", ".pkl", ".orc", ".avro")


def load(db: duckdb.DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> None:
    try:
        _load_rows(db, source, roles, scratch)
        if source.key == "train" and not first_row(db, f"from {source.table} limit 1"):
            raise JobError(f"{source.path} has no rows to learn from.")
        for name, kind in types_in(db, source.table).items():
            _set_type(TextColumn(db, source, name), source, kind, roles)
    except duckdb.Error as error:
        raise JobError(f"{source.path} cannot be read: {str(error).splitlines()[0]}") from error


def _load_rows(db: duckdb.DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> None:
    path, last = source.path, source.path.suffix.lower()
    if path.is_dir() or source.suffix in parquet.SUFFIXES or parquet.is_parquet(path):
        parquet.load_parquet(db, source, roles, scratch)
    elif source.suffix in OTHER_FORMATS:
        raise JobError(f"{path}: {source.suffix} files are not read. Save it as CSV, Parquet or JSON Lines.")
    elif last in COMPRESSED and last not in GZIPPED:
        raise JobError(f"{path}: {last} files are not read. Unpack it, or compress it with gzip.")
    elif source.suffix in json_lines.SUFFIXES:
        json_lines.load_json_lines(db, source, roles, scratch)
    else:
        load_delimited(db, source, roles, scratch)


def _set_type(column: TextColumn, source: Source, kind: str, roles: Roles) -> None:
    uses, form = roles.of(column.name), None
    is_listed = column.name.lower() in map(str.lower, source.csv.numbers)
    try:
        if "time" in uses and re.fullmatch(NUMBER_TYPES, kind):
            form = date_in_numbers(column)
        elif "time" in uses and kind == "VARCHAR":
            form = as_time(column)
        elif "quantity" in uses and kind == "VARCHAR" and not is_listed and not uses & {*NUMBERS}:
            form = plain_time(column)
        elif (is_listed or uses & {*NUMBERS}) and kind == "VARCHAR":
            if uses & {*LEVELS} and (found := column.first(column.matches(r"0\d+"))):
                where = source.at(found[0], column.name, found[1])
                notes.warning(f"{where} loses its first zero as a level, since the column is also read as numbers.")
            form = as_number(column)
    except JobError:
        if is_listed or column.skips_words or column.name.lower() in map(str.lower, needed_in(source, roles)):
            raise
        # Only the check for leaks reads a test file's target and time, and only where it has labels or needs none.
        targets = roles.named(*TARGETS)
        if uses & {"target", "time"} and (not targets or types_in(column.db, source.table).keys() & targets):
            _set_type(dataclasses.replace(column, skips_words=True), source, kind, roles)
        else:
            source.readings[column.name] = "null"
    if form and column.skips_words:
        source.readings[column.name] = f"cast({form.sql} as {form.kind})"
    elif form:
        convert(column, form)


def convert(column: TextColumn, form: Form) -> None:
    name = identifier(column.name)
    column.db.execute(f"alter table {column.source.table} alter {name} type {form.kind} using {form.sql}")
