"""`dbt-encoders propose`: give a file's columns their types, and write a job around the macros' spec."""

import json
import re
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
from dbt_encoders.reading.column import MISSING, TextColumn, yaml_text
from dbt_encoders.reading.numbers import boolean_form, number_forms, plain_number
from dbt_encoders.reading.times import plain_date
from dbt_encoders.runner.database import running
from dbt_encoders.runner.progress import progress
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.sql import ROW, first_row, identifier, types_in
from dbt_encoders.runner.times import just_after

# Digits that a number would lose: a first zero, or those past the 18th.
CODE = r"0\d+|\d{19,}"


def proposed_job(file: str, csv: str, **arguments: Any) -> str:
    """`arguments` are the macro's. `csv` and `delay` are YAML."""
    with workplace() as (base, scratch), progress(2) as step:
        options = _from_yaml(csv, scratch) or {}
        arguments["delay"] = as_values(_from_yaml(arguments["delay"] or "", scratch))
        source = read_source(Path("job.yml"), "train", {"path": file, "csv": options}, {})
        named = {"class": [arguments["target"]], "time": [arguments["time"]], "level": arguments["row_id"]}
        named["level"] = [*named["level"], *arguments["exclude"]]
        roles = Roles([{"name": name, "role": role, "scored": True} for role in named for name in named[role] if name])
        try:
            with running(base) as db:
                step(f"reading {source.path}")
                load(db, source, roles, scratch)
                found = _type_columns(db, source, roles.named("level"))
                step("choosing a spec")
                db.execute(f"create view train as select * exclude ({ROW}) from {source.table}")
                proposal = propose(db, "train", **arguments)
        except JobError as error:
            raise JobError(re.sub(r"`train: \{path: .*?, csv: (\{.*?\})\}`", r'--csv "\1"', str(error))) from error
        except CodedError as error:
            raise JobError(str(error).split("dbt_encoders: ")[-1].removeprefix("propose: ")) from error
        spec = proposal["spec"]
        # A number that is a level stays text, and the target is typed by its use.
        keys = {name for entry in spec["encoders"] for key in entry["columns"] for name in _as_list(key)}
        found["numbers"] = [name for name in found["numbers"] if name not in {*keys, spec["target"]}]
        options = as_texts(options, nulls_too=True) | {key: texts for key, texts in found.items() if texts}
        lines = [f"train: {yaml_text(file)}", "output: encoded"]
        lines += [f"csv: {json.dumps(options, ensure_ascii=False)}"] if options else []
        lines += [] if "row_id" in spec else ["number_rows: true"]
        if "time" in spec:
            lines.append(f"as_of: {just_after(base, [('train', spec['time'])])}  # when the fit stands")
    return "\n".join([*lines, "spec:", textwrap.indent(proposal["yaml"], "  ")])


def _from_yaml(text: str, scratch: Path) -> Any:
    (scratch / "option").write_text(text, encoding="utf-8")
    return parse(scratch / "option")


def _as_list(key: str | list[str]) -> list[str]:
    return key if isinstance(key, list) else [key]


def _type_columns(db: duckdb.DuckDBPyConnection, source: Source, as_text: list[str]) -> dict[str, Any]:
    """Returns the `csv` options under which a job reads the file alike."""
    names = [name for name, kind in types_in(db, source.table).items() if kind == "VARCHAR" and name not in as_text]
    columns, numbers = [TextColumn(db, source, name) for name in names], list(source.csv.numbers)
    marks = sorted({mark for column in columns for mark in _missing_marks(column)})
    source.csv.nullstr += marks
    for column in columns:
        if marks:
            name = identifier(column.name)
            db.execute(f"update {source.table} set {name} = null where list_contains(?, {name})", [marks])
        if not column.first("true"):
            continue
        form, has_digits = column.first_fit([boolean_form(column)]), _has_digits(column)
        form = form or (plain_date(column) if has_digits else None)
        if not form and has_digits and not column.first(column.matches(CODE)) and (form := plain_number(column)):
            numbers.append(column.name)
        if form:
            convert(column, form)
    return {"nullstr": source.csv.nullstr, "numbers": numbers}


def _has_digits(column: TextColumn) -> bool:
    return not column.first(f"not regexp_matches({column.text}, '[0-9]') and not {column.matches(MISSING)}")


def _missing_marks(column: TextColumn) -> list[str]:
    """Such as NA, in a column that holds numbers otherwise."""
    is_mark = column.matches(MISSING)
    if not (_has_digits(column) and column.first(is_mark) and column.first(f"not {is_mark}")):
        return []
    if all(column.first(f"({form.sql}) is null and not {is_mark}") for form in number_forms(column)):
        return []
    return list(first_row(column.db, f"select list(distinct {column.text}) from train_file where {is_mark}")[0])
