"""Load delimited text: every row in order, and every value as text."""

import contextlib
import csv
import itertools
import logging
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from dbt_encoders.files.columns import loosely, match_header
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import Source
from dbt_encoders.files.totals import settle_last_row
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.sql import create_numbered, file_literal, first_row, literal

notes = logging.getLogger(__name__)

HEADER_WITHIN = 100
SEPARATORS = ",;\t|"
REJECTED = {
    "MISSING COLUMNS": "has fewer fields than the header's {width}. Complete or remove the line",
    "TOO MANY COLUMNS": "has more fields than the header's {width}. Put quotes around a value that holds the separator",
    "UNQUOTED VALUE": "has a quote that is not closed at its field's end. Fix it, or set `escape`, or {no_quotes}",
}


@dataclass
class Header:
    cells: list[str]
    delim: str
    end: int  # lines before the first row of data
    titles: int = 0


def load_delimited(db: DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> None:
    """DuckDB's sniffer is off: it takes ragged rows for titles and `#` for a comment."""
    options, copy = source.csv, scratch / f"{source.table}.csv"
    source.copy_as_utf8(copy)
    with copy.open(encoding="utf-8-sig") as text:
        lines = list(itertools.islice(text, options.skip, options.skip + HEADER_WITHIN))
    header = _stated_header(source, lines) if options.names else _find_header(source, lines, roles)
    advice = f" If the file has no header, name all its columns in order: {source.setting('names: [...]')}."
    # A column without a name, such as pandas' index, is called by its position.
    unnamed = {*roles.named()} - {*header.cells}
    given = [
        f"column{at}" if not cell.strip() and f"column{at}" in unnamed else cell for at, cell in enumerate(header.cells)
    ]
    names = match_header(source, given, roles, "" if options.names else advice)
    if header.titles:
        notes.warning(f"{source.path}: skipped {header.titles} line(s) above the header.")

    cells = [f"c{position}" for position in range(len(names))]
    db.execute(
        f"""create or replace temp table cells as from read_csv(
            {file_literal(copy)}, auto_detect = false, header = false, hive_partitioning = false, store_rejects = true,
            columns = ?, skip = ?, delim = ?, quote = ?, escape = ?)""",
        [dict.fromkeys(cells, "varchar"), header.end, header.delim, options.quote, options.escape or options.quote],
    )
    named = dict(zip(cells, header.cells, strict=True))
    _refuse_rejected_lines(db, source, header)
    _drop_empty_rows(db, source, cells)
    _refuse_repeated_header(db, source, header, copy)
    copy.unlink()
    _note_joined_rows(db, source, named, header.delim)
    settle_last_row(db, source, named)

    first = (first_row(db, "from cells limit 1") or []) if options.names else header.cells
    spaced = len(first) > 1 and all((value or "").startswith(" ") for value in first[1:])  # written as "a, b, c"
    nulls = ", ".join(map(literal, ["", *options.nullstr]))
    columns: dict[str, str] = {}
    for position, (cell, name) in enumerate(zip(cells, names, strict=True)):
        value = f"regexp_replace({cell}, '^ ', '')" if spaced and position else cell
        if name or first_row(db, f"from cells where trim({cell}) <> '' limit 1"):
            spare = next(f"column{n}" for n in itertools.count(position) if f"column{n}" not in [*names, *columns])
            columns[name or spare] = f"case when {value} not in ({nulls}) then {value} end"
    create_numbered(db, source.table, "cells", columns)
    db.execute("drop table cells")
    source.starts_unnamed = not header.cells[0].strip() and "column0" in columns and "column0" not in header.cells
    source.has_semicolons = header.delim == ";"


def _readings(source: Source, lines: list[str]) -> list[Header]:
    """Each line that is not empty as a header, under each separator."""
    found, skip = [], source.csv.skip
    for above, delim in itertools.product(range(len(lines)), source.csv.delim or SEPARATORS):
        rows = csv.reader(lines[above:], delimiter=delim, quotechar=source.csv.quote or None)
        with contextlib.suppress(csv.Error):  # an open quote in a title, or a very long value
            cells = next(rows)
            if any(map(str.strip, cells)):
                found.append(Header(cells, delim, skip + above + rows.line_num, skip + above))
    if not found:
        raise JobError(f"{source.path} is empty: it has no header and no rows.")
    return found


def _find_header(source: Source, lines: list[str], roles: Roles) -> Header:
    """The first row that names the most of the columns read."""
    sought = set(map(loosely, [*roles.named(), *source.csv.numbers]))

    def rank(header: Header) -> tuple[int, bool, int, int]:
        filled = [name for name in header.cells if name.strip()]
        return len(sought & set(map(loosely, filled))), len(filled) > 1, -header.titles, len(header.cells)

    return max(_readings(source, lines), key=rank)


def _stated_header(source: Source, lines: list[str]) -> Header:
    """The separator is the one that most often gives a field for each of `names`."""
    names, readings = source.csv.names, _readings(source, lines)
    fitting = [reading.delim for reading in readings if len(reading.cells) == len(names)]
    splitting = {reading.delim for reading in readings if len(reading.cells) > 1}
    best = [delim for delim in dict.fromkeys(fitting) if fitting.count(delim) == max(map(fitting.count, fitting))]
    if not best:
        fields = max(len(reading.cells) for reading in readings if reading.titles == readings[0].titles)
        raise JobError(f"{source.path}: `names` lists {len(names)} columns, and the first row has {fields} field(s).")
    if len(names) > 1 and len(best) > 1:
        choice = source.setting(f"delim: {best[1]!r}")
        raise JobError(f"{source.path} may be separated by {best[0]!r} or by {best[1]!r}. Say which, as in {choice}.")
    first = next(reading for reading in readings if reading.delim == best[0])
    if len(names) == 1 and any(each.delim in splitting and len(each.cells) > 1 for each in readings[: len(SEPARATORS)]):
        raise JobError(f"{source.path}: `names` lists 1 column, and the first row has more. List all, or set `delim`.")
    if any(name and loosely(name) == loosely(cell) for name, cell in zip(names, first.cells, strict=False)):
        raise JobError(
            f"{source.path} has a header, which `names` would make a row of data. Set {source.setting('names: []')} "
            f"to use it, or {source.setting(f'skip: {first.end}')} to replace it."
        )
    return Header(names, best[0], source.csv.skip)


def _refuse_rejected_lines(db: DuckDBPyConnection, source: Source, header: Header) -> None:
    rejected = first_row(
        db,
        f"""select line, error_type, trim(csv_line, chr(10)), error_message from reject_errors
        where trim(csv_line, {literal(header.delim + " ")} || chr(9) || chr(10)) <> '' order by line limit 1""",
    )
    if rejected:
        line, kind, text, message = rejected
        words = {"width": len(header.cells), "no_quotes": source.setting("quote: ''")}
        problem = REJECTED[kind].format(**words) if kind in REJECTED else f"cannot be read: {message}"
        raise JobError(f"{source.path}, line {line} {problem}: {text[:200]!r}")


def _drop_empty_rows(db: DuckDBPyConnection, source: Source, cells: list[str]) -> None:
    empty = " and ".join(f"coalesce(trim({cell}), '') = ''" for cell in cells)
    if len(cells) == 1:  # here an empty line between values is a NULL
        empty += " and rowid > (select coalesce(max(rowid), -1) from cells where c0 is not null)"
    (dropped,) = first_row(db, f"delete from cells where {empty}")
    if dropped:
        notes.warning(f"{source.path}: skipped {dropped} row(s) in which every field is empty.")


def _refuse_repeated_header(db: DuckDBPyConnection, source: Source, header: Header, copy: Path) -> None:
    repeats = " and ".join(
        f"ltrim(c{at}, chr(65279)) = {literal(name)}" for at, name in enumerate(header.cells) if name
    )
    if len(header.cells) > 1 and first_row(db, f"from cells where {repeats} limit 1"):
        unmarked = str.maketrans("", "", f"\ufeff{source.csv.quote}{source.csv.escape}")
        first = header.delim.join(header.cells).translate(unmarked).strip(header.delim).split("\n")[0]
        with copy.open(encoding="utf-8") as text:
            lines = itertools.islice(enumerate(text, 1), header.end, None)
            number = next((number for number, line in lines if first in line.translate(unmarked)), "unknown")
        raise JobError(f"{source.path}, line {number} repeats its header, as joined files do. Remove the repeats.")


def _note_joined_rows(db: DuckDBPyConnection, source: Source, header: dict[str, str], delim: str) -> None:
    """Two stray quotes in one column make valid CSV. The value between them has a row's separators for each line."""
    for cell, name in header.items():
        breaks = f"len(regexp_extract_all({cell}, '\\n+'))"
        separators = f"length({cell}) - length(replace({cell}, {literal(delim)}, ''))"
        joined = f"case when contains({cell}, chr(10)) then {separators} >= {breaks} * {len(header) - 1} end"
        if found := first_row(db, f"select rowid, {cell}, {breaks} from cells where {joined} limit 1"):
            (row,) = first_row(db, f"select count(*) from cells where rowid <= {found[0]}")
            no_quotes = source.setting("quote: ''")
            notes.warning(
                f"{source.at(row, name.strip(), found[1])} is read as one value, but looks like {found[2] + 1} rows "
                f"joined by a stray quote. If quotes are plain text in this file, set {no_quotes}."
            )
