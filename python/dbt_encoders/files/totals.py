"""Tell a last row of totals from a row of data by its numbers. Its label proves nothing: Total is also a company."""

import logging
import math
import re
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import Source
from dbt_encoders.runner.sql import first_row, literal

notes = logging.getLogger(__name__)

# For a decimal point and for a decimal comma: the characters to drop from a number.
DROPPED = {".": ", '\u00a0\u202f$€£%", ",": ". '\u00a0\u202f$€£%"}


@dataclass
class Sum:
    """A last value that is the sum of those above it, and equals none of them."""

    addends: int  # other than 0
    is_binary: bool  # all above are 0 or 1
    is_counter: bool  # 1, 2, 3


def settle_last_row(db: DuckDBPyConnection, source: Source, header: dict[str, str]) -> None:
    """`header` holds the name of each column of the table `cells`."""
    last = first_row(db, "select rowid, * from cells where rowid = (select max(rowid) from cells)")
    if not last or source.csv.totals is False:
        return
    rowid, row = last[0], {cell: (value or "").strip() for cell, value in zip(header, last[1:], strict=True)}
    shown = repr(list(row.values()))[1:-1][:200]
    if source.csv.totals:
        db.execute(f"delete from cells where rowid = {rowid}")
        notes.warning(f"{source.path}: left out the last row as totals: {shown}")
        return

    numeric = [cell for cell, text in row.items() if any(_read(text, point) is not None for point in DROPPED)]
    sums = {cell: found for cell in numeric if (found := _as_sum(db, cell, row[cell], rowid))}
    if not sums:
        return
    cell = max(sums, key=lambda each: (sums[each].addends, sums[each].is_binary))
    best = sums[cell]
    # A sum of a few values comes about by chance, as in the ids 1, 2, 3, so the rest of the row has a say.
    is_telling = best.addends >= 3 or best.is_binary
    is_outvoted = len(numeric) - len(sums) >= len(sums)
    oddities = sum(_is_out_of_place(db, each, row[each], rowid) for each in row if each not in numeric)
    is_odd = oddities > (1 if best.is_counter else 0)
    facts = f"{row[cell]} in the column {header[cell].strip()!r} is the sum of the values above it"
    to_drop, to_keep = source.setting("totals: true"), source.setting("totals: false")
    if best.addends >= 10 or is_telling + is_odd + (not is_outvoted) >= 2:
        raise JobError(
            f"{source.path} seems to end with a row of totals ({shown}): {facts}. "
            f"Set {to_drop} to leave the row out, or {to_keep} if it is data."
        )
    if is_telling or is_odd or not is_outvoted:
        notes.warning(f"{source.path}: the last row is read as data, though {facts}. If it is totals, set {to_drop}.")


def _read(text: str, point: str) -> float | None:
    if re.search(r"[.,]\d\d?$", text) and point not in text[-3:]:  # no thousands mark stands so near the end
        return None
    plain = text.translate(dict.fromkeys(map(ord, DROPPED[point]))).replace(point, ".")
    return float(plain) if re.fullmatch(r"[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})", plain) else None


def _number(cell: str, point: str) -> str:
    cleaned = f"try_cast(translate({cell}, {literal(point + DROPPED[point])}, '.') as double)"
    # The plain cast is far quicker, and right where the text has no point.
    plain = cell if point == "." else f"if(contains({cell}, '.'), null, {cell})"
    return f"coalesce(try_cast({plain} as double), {cleaned})"


def _as_sum(db: DuckDBPyConnection, cell: str, text: str, rowid: int) -> Sum | None:
    for point in DROPPED:
        if not (own := _read(text, point)):
            continue
        total, addends, repeats, is_binary = first_row(
            db,
            f"""select sum(x), count(*) filter (x <> 0), count(*) filter (x = {own!r}), bool_and(x in (0, 1))
            from (select {_number(cell, point)} as x from cells where rowid < {rowid}) where isfinite(x)""",
        )
        # A spreadsheet adds the exact values, and saves the rounded ones.
        decimals = len(re.findall(r"\d", text.partition(point)[2]))
        rounding = min(10**-decimals * math.sqrt(addends), abs(own) / 1000) if decimals else 0
        if addends >= 2 and not repeats and math.isclose(total, own, rel_tol=1e-12, abs_tol=rounding):
            return Sum(addends, is_binary, is_counter=(addends, own) == (2, 3))
    return None


def _is_out_of_place(db: DuckDBPyConnection, cell: str, text: str, rowid: int) -> bool:
    """Empty in a column that is always filled, or a word in a column of numbers or dates."""
    usual = f"regexp_matches({cell}, '^ *[-+]?\\d')" if text and not text[0].isdigit() else f"trim({cell}) <> ''"
    is_always = first_row(db, f"select bool_and(coalesce({usual}, false)) from cells where rowid < {rowid}")[0]
    return bool(is_always) and not text[:1].isdigit()
