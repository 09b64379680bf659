"""Load JSON Lines. DuckDB's own detection samples the rows, and takes text for dates, so the types are settled here."""

import json
from pathlib import Path

import duckdb

from dbt_encoders.files.columns import match_header
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import Source
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.sql import create_numbered, file_literal, first_row, literal

SUFFIXES = (".jsonl", ".ndjson", ".json")
MAX_KEYS = 10_000


def load_json_lines(db: duckdb.DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> None:
    _load_objects(db, source, scratch)
    listed = db.execute(
        f"""select key from (select rowid, unnest(keys) as key, generate_subscripts(keys, 1) as position
            from (select min(rowid) as rowid, json_keys(json) as keys from objects group by keys))
        group by key order by min((rowid, position)) limit {MAX_KEYS + 1}"""
    )
    keys = [key for (key,) in listed.fetchall()]
    if not 0 < len(keys) <= MAX_KEYS:
        raise JobError(
            f"{source.path} is empty." if not keys else f"{source.path} has over {MAX_KEYS:,} keys, the limit."
        )
    names = match_header(source, keys, roles)

    pointers = ", ".join(literal("/" + key.replace("~", "~0").replace("/", "~1")) for key in keys)
    db.execute(
        f"""create or replace temp view fields as
        select rowid as line, json_extract_string(json, [{pointers}]) as texts, json_type(json, [{pointers}]) as kinds
        from objects"""
    )
    nulls = ", ".join(map(literal, source.csv.nullstr))
    places = range(1, len(keys) + 1)
    texts = [f"if(texts[{at}] in ({nulls}), null, texts[{at}])" if nulls else f"texts[{at}]" for at in places]
    lists = [f"list(distinct {_kind(at)}) filter ({texts[at - 1]} is not null)" for at in places]
    kinds = [set(found or []) for found in first_row(db, f"select {', '.join(lists)} from fields")]
    columns = {}
    for at, name, text, held in zip(places, names, texts, kinds, strict=True):
        uses = roles.of(name)
        for nested in held & {"OBJECT", "ARRAY"} if uses and "array" not in uses else []:
            row, value = first_row(db, f"select line + 1, {text} from fields where kinds[{at}] = '{nested}' limit 1")
            problem = "is not a single value. Each line must hold one row, and an array needs `tokens: array`."
            raise JobError(f"{source.at(row, name, value)} {problem}")
        columns[name or f"column{at - 1}"] = f"cast({text} as {_type_for(held)})"
    create_numbered(db, source.table, "fields", columns)
    db.execute("drop view fields; drop table objects")


def _load_objects(db: duckdb.DuckDBPyConnection, source: Source, scratch: Path) -> None:
    copy = scratch / f"{source.table}.json"
    source.copy_as_utf8(copy)
    form = "auto" if source.suffix == ".json" else "newline_delimited"  # a .json file may be one array of rows
    try:
        db.execute(
            f"""create or replace temp table objects as
            select json from read_json_objects({file_literal(copy)}, format = '{form}', hive_partitioning = false)"""
        )
    except duckdb.InvalidInputException as error:
        problem = _first_broken_line(copy) or str(error).splitlines()[0]
        raise JobError(f"{source.path} is not JSON Lines, with one whole object on each line: {problem}") from error
    copy.unlink()
    if found := first_row(db, "select rowid + 1, json from objects where not starts_with(json, '{') limit 1"):
        raise JobError(f"{source.path}, data row {found[0]} is not a JSON object: {str(found[1])[:200]}")


def _first_broken_line(copy: Path) -> str | None:
    """DuckDB's message has a line number too, but often a wrong one."""
    with copy.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                json.loads(line.strip() or "{}")
            except (ValueError, RecursionError):
                return f"line {number} reads {line.strip()[:200]!r}"
    return None


def _kind(at: int) -> str:
    """A value's JSON type, but LONG for a whole number that a float may not hold, and HUGE past 64 bits."""
    is_long = rf"kinds[{at}] <> 'VARCHAR' and regexp_full_match(texts[{at}], '-?\d{{16,}}')"
    return f"case when {is_long} then if(try_cast(texts[{at}] as bigint) is null, 'HUGE', 'LONG') else kinds[{at}] end"


def _type_for(kinds: set[str]) -> str:
    allowed = {
        "boolean": {"BOOLEAN"},
        "bigint": {"BIGINT", "UBIGINT", "LONG"},
        "double": {"BIGINT", "UBIGINT", "DOUBLE"},
    }
    return next((name for name, fitting in allowed.items() if kinds and kinds <= fitting), "varchar")
