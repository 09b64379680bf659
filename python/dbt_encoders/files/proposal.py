"""`dbt-encoders propose`: give a file's columns their types, and write a job around the macros' spec."""

import dataclasses
import json
import logging
import re
import shlex
import textwrap
from pathlib import Path
from typing import Any

import duckdb

from dbt_encoders.compiler.errors import CodedError
from dbt_encoders.compiler.proposing import propose
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.inputs import convert, load
from dbt_encoders.files.job import read_source
from dbt_encoders.files.job_yaml import as_texts, as_values, parse
from dbt_encoders.files.pipeline import workplace
from dbt_encoders.files.source import Source
from dbt_encoders.reading.column import TextColumn, yaml_text
from dbt_encoders.reading.numbers import boolean_form, number_forms, plain_number
from dbt_encoders.reading.times import plain_time
from dbt_encoders.runner.database import running
from dbt_encoders.runner.progress import progress
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.runner import event_relations
from dbt_encoders.runner.sql import ROW, identifier, types_in
from dbt_encoders.runner.times import just_after
from dbt_encoders.serving.dates import MISSING, NO_DATE

notes = logging.getLogger(__name__)

# Digits that a number would lose: a first zero, or those past the 18th.
CODE = r"0\d+|\d{19,}"


def proposed_job(file: str, csv: str, events: str, search: bool = False, **arguments: Any) -> str:
    """`arguments` are the macro's. `csv`, `events`, `delay` and `kinds` are YAML."""
    with workplace() as (base, scratch), progress(2 + search) as step:
        options = _from_yaml(csv, scratch) or {}
        arguments["delay"] = as_values(_from_yaml(arguments["delay"] or "", scratch))
        kinds = as_texts(_from_yaml(arguments["kinds"], scratch) or {})
        if not isinstance(kinds, dict):
            raise JobError("--kinds takes a mapping, such as '{zip: category}'")
        source = read_source(Path("job.yml"), "train", {"path": file, "csv": options}, {})
        tables, arguments["events"] = _event_sources(_from_yaml(events, scratch) or {}, options)
        told = {"number": "quantity", "date": "time"}
        named = {
            "class": [arguments["target"]],
            "time": [arguments["time"]],
            "level": [*arguments["row_id"], *arguments["exclude"], *arguments["group_by"]],
            "quantity": [],
        }
        for name, kind in kinds.items():
            named[told.get(str(kind), "level")].append(name)
        roles = Roles([{"name": name, "role": role, "scored": True} for role in named for name in named[role] if name])
        try:
            with running(base) as db:
                step(f"reading {source.path}")
                load(db, source, roles, scratch)
                _type_columns(db, source, roles.named("level"))
                for table in tables:
                    _load_events(db, table, arguments["events"][table.events].get("time"), scratch)
                relations = {str(table.events): table.key for table in tables}
                step("choosing a spec")
                db.execute(f"create view train as select * exclude ({ROW}) from {source.table}")
                index = {"column0": "id"} if source.starts_unnamed else {}  # as pandas and R write their index
                proposal = propose(db, "train", None, relations, **arguments | {"kinds": index | kinds})
                if search:
                    from dbt_encoders.search.of_file import searched_file  # it needs the extra `frames`

                    step("searching")
                    proposal = searched_file(proposal, db, "train", relations, arguments["max_outputs"])
        except JobError as error:
            raise JobError(re.sub(r"`train: \{path: .*?, csv: (\{.*?\})\}`", r'--csv "\1"', str(error))) from error
        except CodedError as error:
            raise JobError(str(error).split("dbt_encoders: ")[-1].removeprefix("propose: ")) from error
        spec = proposal["spec"]
        for each in proposal["warnings"]:  # the job is likely to go to a file, unread
            notes.warning(" ".join([f"{each['column']!r} {each['text']}", *_as_options(each["remedy"] or {})]))
        if proposal.get("note"):
            notes.warning(proposal["note"])
        options = as_texts(options, nulls_too=True) | ({"nullstr": source.csv.nullstr} if source.csv.nullstr else {})
        lines = [f"train: {yaml_text(file)}", "output: encoded"]
        lines += (
            ["events:", *(f"  {yaml_text(str(each.events))}: {_place(each, source)}" for each in tables)]
            if tables
            else []
        )
        lines += [f"csv: {json.dumps(options, ensure_ascii=False)}"] if options else []
        lines += [] if "row_id" in spec else ["number_rows: true"]
        if "time" in spec:
            lines.append(f"as_of: {just_after(base, [('train', spec['time'])])}  # when the fit stands")
    return "\n".join([*lines, "spec:", textwrap.indent(proposal["yaml"], "  ")])


def _event_sources(given: Any, csv: Any) -> tuple[list[Source], dict[str, Any]]:
    """Each table is a path, or a mapping with its `path` and what the macro's `events` take. Returns the last too."""
    if not isinstance(given, dict):
        raise JobError(
            "--events takes a mapping, such as '{orders: orders.csv}' or '{orders: {path: o.csv, time: at}}'"
        )
    sources, options = [], {}
    for name, relation in event_relations(given).items():
        own = dict(given[name]) if isinstance(given[name], dict) else {"path": given[name]}
        sources.append(read_source(Path("job.yml"), relation, {"path": own.pop("path", None), "csv": csv}, {}, name))
        options[name] = {key: (as_values if key == "delay" else as_texts)(value) for key, value in own.items()}
    return sources, options


def _load_events(db: duckdb.DuckDBPyConnection, source: Source, time: Any, scratch: Path) -> None:
    load(db, source, Roles([{"name": time, "role": "time"}] if isinstance(time, str) else []), scratch)
    _type_columns(db, source, [])
    db.execute(f"create view {source.key} as select * exclude ({ROW}) from {source.table}")


def _place(source: Source, train: Source) -> str:
    """The job's marks for a missing value are those of the training file, and this one may have others."""
    if source.csv.nullstr == train.csv.nullstr:
        return yaml_text(source.written)
    return json.dumps({"path": source.written, "csv": {"nullstr": source.csv.nullstr}}, ensure_ascii=False)


def _as_options(arguments: dict[str, Any]) -> list[str]:
    texts = {name: json.dumps(value) if isinstance(value, dict) else str(value) for name, value in arguments.items()}
    return [f"--{name.replace('_', '-')} {shlex.quote(text)}" for name, text in texts.items()]


def _from_yaml(text: str, scratch: Path) -> Any:
    (scratch / "option").write_text(text, encoding="utf-8")
    return parse(scratch / "option")


def _type_columns(db: duckdb.DuckDBPyConnection, source: Source, as_text: list[str]) -> None:
    """Adds the marks for a missing value to the source's `nullstr`, under which a job reads the file alike."""
    names = [name for name, kind in types_in(db, source.table).items() if kind == "VARCHAR" and name not in as_text]
    columns = [TextColumn(db, source, name) for name in names]
    marks = sorted({mark for column in columns for mark in _missing_marks(column)})
    source.csv.nullstr += marks
    for column in columns:
        if marks:
            name = identifier(column.name)
            db.execute(f"update {source.table} set {name} = null where list_contains(?, {name})", [marks])
        if not column.first("true"):
            continue
        form, has_digits = column.first_fit([boolean_form(column)]), _has_digits(column)
        form = form or (plain_time(column) if has_digits else None)
        if not form and has_digits and not column.first(column.matches(CODE)):
            form = plain_number(column)
        if form:
            convert(column, form)


def _has_digits(column: TextColumn) -> bool:
    return not column.first(f"not regexp_matches({column.text}, '[0-9]') and not {column.matches(MISSING)}")


def _missing_marks(column: TextColumn) -> list[str]:
    """Such as NA or 0000-00-00, in a column that holds numbers or dates otherwise."""
    if not (_has_digits(column) and (marks := column.values_like(NO_DATE))):
        return []
    csv = dataclasses.replace(column.source.csv, nullstr=[*column.source.csv.nullstr, *marks])
    rest = TextColumn(column.db, dataclasses.replace(column.source, csv=csv), column.name)
    return marks if rest.first("true") and (rest.first_fit(number_forms(rest)) or plain_time(rest)) else []
