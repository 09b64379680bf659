"""Make levels comparable between the files, and point out those that may be slips."""

import logging
import re

from duckdb import DuckDBPyConnection

from dbt_encoders.files.sql import NUMBER_TYPES, first_row, identifier

notes = logging.getLogger(__name__)

NUMBER = r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?"


def level_text(name: str, stored_type: str) -> str:
    """SQL for a column's level where one file has it as text and the other as `stored_type`.

    Text is read as that type only where it plainly spells such a value: 10.0 is 10, but 010 stays a level of its own.
    """
    column = identifier(name)
    text = f"cast({column} as varchar)"
    retyped = f"cast(try_cast({column} as {stored_type}) as varchar)"
    if stored_type == "BOOLEAN":
        return f"coalesce({retyped}, {text})"
    if stored_type == "DATE":
        return rf"regexp_replace({text}, '^(\d+-\d\d-\d\d)[ T]00:00:00$', '\1')"
    if stored_type.startswith("TIMESTAMP"):
        return rf"coalesce(case when regexp_matches({text}, '^\d\d\d\d-') then {retyped} end, {text})"
    if re.fullmatch(NUMBER_TYPES, stored_type):
        number = retyped if stored_type in ("FLOAT", "DOUBLE") else text
        without_zeros = rf"regexp_replace({number}, '\.0+$|(\.\d*[1-9])0+$', '\1')"
        return f"coalesce(case when regexp_full_match({text}, '{NUMBER}') then {without_zeros} end, {text})"
    return text


def id_text(name: str) -> str:
    """SQL for an id that is text. 7.0, as a float column is exported, hashes as 7 does, whatever the other ids are."""
    column = identifier(name)
    return rf"case when trim({column}) <> '' then regexp_replace({column}, '^(-?(0|[1-9]\d*))\.0$', '\1') end"


def note_look_alikes(db: DuckDBPyConnection, name: str, relations: list[str]) -> None:
    values = " union all ".join(f"select cast({identifier(name)} as varchar) as text from {each}" for each in relations)
    found = first_row(
        db,
        rf"""select min(text), max(text) from (select distinct text from ({values}))
        group by regexp_replace(lower(nfc_normalize(trim(text))), '^(-?\d+)\.0+$', '\1')
        having count(*) > 1 order by 1 limit 1""",
    )
    if found:
        notes.warning(f"{name!r} holds values that look alike, such as {found[0]!a} and {found[1]!a}. They stay apart.")


def note_no_overlap(db: DuckDBPyConnection, name: str) -> None:
    text = f"cast({identifier(name)} as varchar)"
    example, shared = first_row(db, f"select min({text}), bool_or({text} in (select {text} from train)) from test")
    if example is not None and not shared:
        notes.warning(f"no value of {name!r} in the test file, such as {example!r}, occurs in the training file.")
