"""Write one output to a file, with the input's own order and values."""

import logging
import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from dbt_encoders.files.job import Job
from dbt_encoders.files.outputs import OUTPUTS
from dbt_encoders.files.sql import ORIGINAL, first_row, identifier, literal, types_in

notes = logging.getLogger(__name__)

# How text starts that a spreadsheet would run. It takes -5 for a number, and a lone sign for text.
FORMULA = r"[\t\r]|\s*[-+=@]\s*\S"
NUMBER = r"\s*[-+][\d.,]+([eE][-+]?\d+)?\s*"


def write(db: DuckDBPyConnection, job: Job, name: str, rewritten: list[str], file: Path) -> int:
    """Writes the relation `name`, and returns its number of rows. `rewritten` is as `make_relations` gives it."""
    output, types = OUTPUTS[name], types_in(db, name)
    originals = {column.lower(): f"{ORIGINAL}{at}" for at, column in enumerate(rewritten)}
    # Each column of the file, and the column of the relation that holds its values.
    held = {column: originals.get(column.lower(), column) for column in types if not column.startswith(ORIGINAL)}
    values = {column: f"{name}.{identifier(holder)}" for column, holder in held.items()}
    form = output.format or job.format
    if form == "csv":
        texts = [column for column in held if types[held[column]] == "VARCHAR"]
        escaped = [column for column in texts if job.escape_formulas or column in output.for_people]
        values |= {column: _escaped(values[column]) for column in escaped}
        if job.escape_formulas:
            values = {"'" * _is_formula(column) + column: value for column, value in values.items()}
        elif output.rows_of:
            _note_formulas(db, job.inputs[output.rows_of].table, texts, list(held), job.outputs[name])
    listed = ", ".join(f"{value} as {identifier(column)}" for column, value in values.items())
    query = f"select {listed} from {name} order by {output.order}"
    return int(first_row(db, f"copy ({query}) to {literal(str(file))} (format {form})")[0])


def _is_formula(text: str) -> bool:
    return bool(re.match(FORMULA, text)) and not re.fullmatch(NUMBER, text)


def _holds_formula(text: str) -> str:
    return f"(regexp_matches({text}, '^({FORMULA})') and not regexp_full_match({text}, '{NUMBER}'))"


def _escaped(text: str) -> str:
    return f"case when {_holds_formula(text)} then '''' || {text} else {text} end"


def _note_formulas(db: DuckDBPyConnection, table: str, texts: list[str], header: list[str], path: Path) -> None:
    found = [f"the column name {column!r}" for column in header if _is_formula(column)]
    for column in texts:
        text = identifier(column)
        if not found and (row := first_row(db, f"select {text} from {table} where {_holds_formula(text)} limit 1")):
            found.append(f"{row[0][:200]!r} in the column {column!r}")
    if found:
        notes.warning(
            f"{path} holds text that a spreadsheet would run as a formula, such as {found[0]}. "
            "Before opening it in one, set `escape_formulas: true`, which writes an apostrophe before such text."
        )
