"""Write one output to a file, with the input's own order and values."""

import logging
from pathlib import Path

from duckdb import DuckDBPyConnection

from dbt_encoders.files.job import Job
from dbt_encoders.runner.database import run_long
from dbt_encoders.runner.sql import ROW, first_row, identifier, literal, types_in

notes = logging.getLogger(__name__)

ORDERS = {"mapping": "encoding, is_unseen, lookup_key", "export": "row_kind, name, partition_key, level_key"}
# How text starts that a spreadsheet would run. It takes a lone sign for text, and -5, -1 234,5 or -5% for a number.
FORMULA = literal(r"^([\t\r]|\s*[-+=@]\s*\S)")
NUMBER = literal(r"(?i)\s*[-+]?\p{Sc}?([.,]?\d[\d.,'’\pZ]*(e[-+]?\d+)?|inf|infinity|nan)[%\p{Sc}]?\s*")


def write(db: DuckDBPyConnection, job: Job, name: str, file: Path) -> int:
    """Writes the relation `name`, and returns its number of rows."""
    types, rows, holders = types_in(db, name), f"{name} order by {ORDERS.get(name, ROW)}", {}
    if source := job.inputs.get(name.removesuffix("_features")):
        # The macros may have been given a column in another form, so the input's columns come from its own table.
        own = types_in(db, source.table)
        types, holders = types | own, dict.fromkeys(own, source.table)
        rows = f"{source.table} join {name} using ({ROW}) order by {ROW}"
    values = {column: f"{holders.get(column, name)}.{identifier(column)}" for column in types}
    if file.suffix == ".csv":
        # People read a mapping's levels, and programs its keys.
        for column in types if job.escape_formulas else ["level"] * (name == "mapping"):
            if types[column] in ("VARCHAR", "BLOB"):
                values[column] = _escaped(f"cast({values[column]} as varchar)")
        if job.escape_formulas:
            header = first_row(db, "select " + ", ".join(_escaped(literal(column)) for column in values))
            values = dict(zip(header, values.values(), strict=True))
        if job.escape_formulas and source:
            _note_escapes(db, source.table, file.name)
    listed = ", ".join(f"{value} as {identifier(column)}" for column, value in values.items())
    copy = f"copy (select {listed} from {rows}) to {literal(str(file))} (format {file.suffix[1:]})"
    return int(run_long(db, copy)[0][0])


def _escaped(text: str) -> str:
    return f"if(regexp_matches({text}, {FORMULA}) and not regexp_full_match({text}, {NUMBER}), '''' || {text}, {text})"


def _note_escapes(db: DuckDBPyConnection, table: str, file: str) -> None:
    for column, kind in types_in(db, table).items():
        text = identifier(column)
        if kind == "VARCHAR" and (
            row := first_row(db, f"select {text} from {table} where {_escaped(text)} <> {text} limit 1")
        ):
            return notes.warning(
                f"{file} has an apostrophe before text that a spreadsheet would run, such as {row[0][:200]!r} in the "
                f"column {column!r}. For the exact text, set `escape_formulas: false` or `format: parquet`."
            )
