"""Turn a job's files into the relations `train` and `test` that the macros read."""

import logging
import re
from pathlib import Path
from typing import Any

import duckdb

from dbt_encoders.files import json_lines, parquet
from dbt_encoders.files.columns import Roles
from dbt_encoders.files.delimited import load_delimited
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job import Job
from dbt_encoders.files.job_yaml import as_texts
from dbt_encoders.files.levels import id_text, level_text, note_look_alikes, note_no_overlap
from dbt_encoders.files.numbers import to_number
from dbt_encoders.files.source import COMPRESSED, GZIPPED, Source, yaml_text
from dbt_encoders.files.sql import NUMBER_TYPES, ORIGINAL, first_row, identifier, literal, types_in
from dbt_encoders.files.text_column import TextColumn
from dbt_encoders.files.times import check_numeric_time, to_time

notes = logging.getLogger(__name__)

OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".zip", ".feather", ".arrow", ".pkl", ".orc", ".avro")
# The roles by how their values are read.
LEVELS = ("level", "partition")
NUMBERS = ("target", "weight", "number")
IDS = ("row_id", "fold")
# What R, pandas, databases, spreadsheets and people write for a missing value.
MISSING = (
    r"(?i)n[./]?a\.?|nan|nat|null|\(null\)|none|nil|<na>|\\n|#[a-z/0]+[!?]?|missing|unknown|[-.?\x{2013}\x{2014}\s]+"
)


def load(db: duckdb.DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> None:
    """Fills the table `source.table`, with numbers and times typed."""
    try:
        delim = _load_rows(db, source, roles, scratch)
        if source.key == "train" and not first_row(db, f"from {source.table} limit 1"):
            raise JobError(f"{source.path} has no rows to learn from.")
        for name, kind in types_in(db, source.table).items():
            _set_type(TextColumn(db, source, name), kind, roles, delim)
    except duckdb.Error as error:
        raise JobError(f"{source.path} cannot be read: {str(error).splitlines()[0]}") from error


def _load_rows(db: duckdb.DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> str:
    """Returns the separator, where there is one."""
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
        return load_delimited(db, source, roles, scratch)
    return ""


def _set_type(column: TextColumn, kind: str, roles: Roles, delim: str) -> None:
    source, uses = column.source, roles.of(column.name)
    is_listed = column.name.lower() in map(str.lower, source.csv.numbers)
    try:
        if "time" in uses and re.fullmatch(NUMBER_TYPES, kind):
            check_numeric_time(column)
        elif "time" in uses and kind == "VARCHAR":
            to_time(column, delim)
        elif (is_listed or uses & {*NUMBERS}) and kind == "VARCHAR":
            if uses & {*LEVELS} and (found := column.first(column.matches(r"0\d+"))):
                where = source.at(found[0], column.name, found[1])
                notes.warning(f"{where} loses its first zero as a level, since the column is also read as numbers.")
            to_number(column, delim)
    except JobError:
        # Nothing reads a test file's target, weight or time, so there they may hold anything.
        if is_listed or column.name.lower() in map(str.lower, roles.needed_in(source)):
            raise
        notes.warning(f"{source.path}: the column {column.name!r} is not used here, and stays as it is.")


def make_relations(db: duckdb.DuckDBPyConnection, job: Job, roles: Roles) -> dict[str, list[str]]:
    """Returns, for each relation, the columns that differ from the file's. Helper columns keep their originals."""
    rewritten = {key: _rewritten(db, job, source, roles) for key, source in job.inputs.items()}
    for key, values in rewritten.items():
        table = job.inputs[key].table
        replaced = ", ".join(f"{value} as {identifier(name)}" for name, value in values.items())
        kept = [f"{table}.{identifier(name)} as {ORIGINAL}{at}" for at, name in enumerate(values)]
        listed = ", ".join([f"* replace ({replaced})" if values else "*", *kept])
        db.execute(f"create view {key} as select {listed} from {table}")

    for name in roles.named(*LEVELS):
        holders = [key for key, source in job.inputs.items() if name in roles.needed_in(source)]
        note_look_alikes(db, name, holders)
        if "test" in holders:
            note_no_overlap(db, name)
    for name in roles.named("class"):
        note_look_alikes(db, name, ["train"])
        _note_missing_marks(TextColumn(db, job.inputs["train"], name), _texts_in(as_texts(job.spec)))
    return {key: list(values) for key, values in rewritten.items()}


def _rewritten(db: duckdb.DuckDBPyConnection, job: Job, source: Source, roles: Roles) -> dict[str, str]:
    """SQL for each column that the macros must not read as the file has it."""
    types = {
        key: {name.lower(): kind for name, kind in types_in(db, each.table).items()} for key, each in job.inputs.items()
    }
    values = {}
    for name in roles.needed_in(source):
        uses, is_text = roles.of(name), types[source.key][name.lower()] == "VARCHAR"
        if "array" in uses and is_text:
            values[name] = _array(TextColumn(db, source, name))
        elif uses & {*LEVELS}:
            kinds = {types[key][name.lower()] for key, each in job.inputs.items() if name in roles.needed_in(each)}
            if len(kinds) > 1 and "VARCHAR" in kinds:
                values[name] = level_text(name, (kinds - {"VARCHAR"}).pop())
        elif "class" in uses and is_text and source.csv.nullstr:
            nulls = ", ".join(map(literal, source.csv.nullstr))
            values[name] = f"if(trim({identifier(name)}) in ({nulls}), null, {identifier(name)})"
        elif is_text and uses <= {*IDS}:
            values[name] = id_text(name)
    return values


def _array(column: TextColumn) -> str:
    text = column.text
    if found := column.first(f"not (starts_with({text}, '[') and json_valid({text}))"):
        raise column.error(found, 'is not a JSON array such as ["a", "b"]. For a|b, use `tokens: {delimiter: "|"}`.')
    return f"json_extract_string({text}, '$[*]')"


def _note_missing_marks(column: TextColumn, named: set[str]) -> None:
    """In a target that is text, NA is one more class. A mark that the spec names is meant as one."""
    listed = ", ".join(map(literal, named))
    if found := column.first(f"{column.matches(MISSING)} and {column.text} not in ({listed})"):
        setting = column.source.setting(f"nullstr: [{yaml_text(found[1])}]")
        notes.warning(
            f"{column.source.at(found[0], column.name, found[1])} counts as a known outcome, and so as a no. "
            f"If it marks a missing value, set {setting}."
        )


def _texts_in(content: Any) -> set[str]:
    if isinstance(content, dict | list):
        return {
            text for item in (content.values() if isinstance(content, dict) else content) for text in _texts_in(item)
        }
    return {str(content)} if content is not None else set()
