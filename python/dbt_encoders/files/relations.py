"""Make a relation of each input, in which the macros find equal values alike, and point out likely slips."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from duckdb import DuckDBPyConnection

from dbt_encoders.files.columns import needed_in
from dbt_encoders.files.job import Job
from dbt_encoders.files.job_yaml import as_texts
from dbt_encoders.files.source import Source
from dbt_encoders.reading.column import TextColumn
from dbt_encoders.runner.roles import LEVELS, Roles
from dbt_encoders.runner.sql import NUMBER_TYPES, first_row, identifier, literal, types_in
from dbt_encoders.serving.dates import MISSING

notes = logging.getLogger(__name__)

# For each stored type: the text that plainly spells such a value, and a type that shows what a cast would round away.
SPELLINGS = [
    ("BOOLEAN", ".*", "boolean"),
    ("DATE", r"\d{4}-\d\d-\d\d.*", "timestamp"),
    ("TIMESTAMP.*", r"\d{4}-.*", None),
    ("FLOAT|DOUBLE", r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?", None),
    (NUMBER_TYPES, r"-?(0|[1-9]\d*)(\.\d+)?", "decimal(38, 18)"),
]


def make_relations(db: DuckDBPyConnection, job: Job, all_roles: Roles, level_text: Callable[[str], str]) -> None:
    types, matched = {key: types_in(db, source.table) for key, source in job.inputs.items()}, _matched_names(job)
    held: dict[str, set[str]] = defaultdict(set)
    for key, source in job.inputs.items():
        for name in types[key].keys() & all_roles.where(table=source.events).named():
            held[matched.get((source.events, name), name)].add(types[key][name])
    for key, source in job.inputs.items():
        values, roles = [], all_roles.where(table=source.events)
        for name, kind in types[key].items():
            column, uses = TextColumn(db, source, name), roles.of(name)
            kinds = held[matched.get((source.events, name), name)]
            value = source.readings.get(name, identifier(name))
            if "array" in uses and kind == "VARCHAR":
                value = _array(column)
            elif uses & {*LEVELS, "class"} and "VARCHAR" in kinds and len(kinds) > 1:
                value = _level(value, (kinds - {"VARCHAR"}).pop(), level_text)
            elif uses and uses <= {"row_id", "fold"} and kind == "VARCHAR":
                # 7.0, as a float column is exported, hashes as 7 does, whatever the other ids are.
                value = rf"if(trim({value}) <> '', regexp_replace({value}, '^(-?(0|[1-9]\d*))\.0$', '\1'), null)"
            if "class" in uses and kind == "VARCHAR" and not uses & {*LEVELS}:
                value = f"if({_is_no_outcome(column, key)}, null, {value})"
            values.append(f"{value} as {identifier(name)}")
        db.execute(f"create view {key} as select * replace ({', '.join(values)}) from {source.table}")

    roles = all_roles.where(table=None)
    for name in roles.named(*LEVELS, "class"):
        holders = [key for key, source in job.inputs.items() if not source.events and name in needed_in(source, roles)]
        _note_look_alikes(db, name, holders)
        if "test" in holders:
            _note_no_overlap(db, name)
    for name in roles.named("class"):
        _check_missing_marks(db, job.inputs["train"], name, _texts_in(as_texts(job.spec)))


def _matched_names(job: Job) -> dict[tuple[str | None, str], str]:
    """What the rows call a column of a table of events, where that is another name."""
    spec, names = as_texts(job.spec), dict[tuple[str | None, str], str]()
    for table, settings in (spec.get("events") or {}).items():
        names |= {(table, theirs): ours for ours, theirs in (settings or {}).get("keys", {}).items()}
    for name, rule in (spec.get("derive") or {}).items():
        names |= {(rule["latest"]["events"], rule["from"]): name} if "latest" in rule else {}
    return names


def _level(column: str, stored: str, level_text: Callable[[str], str]) -> str:
    """One file has the column as text and the other as `stored`. 10.0 is then 10, but 010 stays a level of its own."""
    text, typed = f"cast({column} as varchar)", f"try_cast({column} as {stored})"
    for types, plain, wider in SPELLINGS:
        if re.fullmatch(types, stored):
            exact = f" and try_cast({column} as {wider}) = try_cast({typed} as {wider})" if wider else ""
            spelled = f"regexp_full_match({text}, {literal(plain)}){exact}"
            return f"coalesce(case when {spelled} then {level_text(typed)} end, {text})"
    return text


def _array(column: TextColumn) -> str:
    text = column.text
    if found := column.first(f"not (starts_with({text}, '[') and json_valid({text}))"):
        raise column.error(found, 'is not a JSON array such as ["a", "b"].', 'For a|b, use `tokens: {delimiter: "|"}`.')
    return f"json_extract_string({text}, '$[*]')"


def _is_no_outcome(column: TextColumn, key: str) -> str:
    """In a test file, a mark such as ? that is no class in training leaves the row without a label."""
    name, marks = identifier(column.name), map(literal, column.source.csv.nullstr)
    listed = f"list_contains([{', '.join(marks)}], trim({name}))"
    is_class = f"{name} in (select cast({name} as varchar) from train_file where {name} is not null)"
    is_mark = f"coalesce({column.matches(MISSING)}, true) and not {is_class}"
    return listed if key != "test" else f"{listed} or {is_mark}"


def _note_look_alikes(db: DuckDBPyConnection, name: str, relations: list[str]) -> None:
    values = " union all ".join(f"select cast({identifier(name)} as varchar) as text from {each}" for each in relations)
    found = first_row(
        db,
        rf"""select min(text), max(text) from (select distinct text from ({values}))
        group by regexp_replace(lower(nfc_normalize(trim(text))), '^(-?\d+)\.0+$', '\1')
        having count(*) > 1 order by 1 limit 1""",
    )
    if found:
        notes.warning(f"{name!r} holds values that look alike, such as {found[0]!a} and {found[1]!a}. They stay apart.")


def _note_no_overlap(db: DuckDBPyConnection, name: str) -> None:
    text = f"cast({identifier(name)} as varchar)"
    example, shared = first_row(db, f"select min({text}), bool_or({text} in (select {text} from train)) from test")
    if example is not None and not shared:
        notes.warning(f"no value of {name!r} in the test file, such as {example!r}, occurs in the training file.")


def _check_missing_marks(db: DuckDBPyConnection, source: Source, name: str, named: set[str]) -> None:
    """In a target that is text, NA may be one more class. A mark that the spec names is meant as one."""
    column = TextColumn(db, source, name)
    if found := column.first(f"{column.matches(MISSING)} and {column.text} not in ({', '.join(map(literal, named))})"):
        remedy = f"{column.if_missing(found[1])} If it is an outcome, set {column.source.setting('nullstr: []')}."
        error = column.error(found, "counts as a known outcome, and so as a no.", remedy)
        if not source.states_nulls:
            raise error
        notes.warning(error)


def _texts_in(content: Any) -> set[str]:
    if isinstance(content, dict | list):
        return set().union(*map(_texts_in, content.values() if isinstance(content, dict) else content))
    return {str(content)} if content is not None else set()
