"""Read and check a job file."""

import contextlib
import os
import re
from collections import Counter
from dataclasses import dataclass, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job_yaml import Scalar, as_texts, as_values, parse
from dbt_encoders.files.source import CsvOptions, Source
from dbt_encoders.runner.runner import event_relations
from dbt_encoders.runner.sql import ROW
from dbt_encoders.runner.times import as_time

KEYS = ("train", "test", "events", "spec", "output", "format", "csv", "as_of", "number_rows", "escape_formulas")
FORMATS = ("parquet", "csv")


@dataclass
class Job:
    inputs: dict[str, Source]
    spec: dict[str, Any]  # as `job_yaml.parse` gives it
    output: Path
    format: str
    as_of: str | float | None
    escape_formulas: bool

    @property
    def outputs(self) -> dict[str, Path]:
        tables = [*(f"{key}_features" for key in ("train", "test") if key in self.inputs), "mapping"]
        return {name: self.output / f"{name}.{self.format}" for name in tables} | {
            "export": self.output / "export.jsonl"
        }

    def reads(self, path: Path) -> bool:
        return path.exists() and any(path.samefile(source.path) for source in self.inputs.values())


def read_job(path: Path) -> Job:
    given = _known_keys(parse(path), KEYS, str(path))
    if not isinstance(given.get("spec"), dict):
        raise JobError(f"{path} needs `spec`, a mapping that holds `encoders`.")
    # Quoted, a column may be called `order` or `group`.
    spec = {"quote": True, **given["spec"]}
    if _flag(given.get("number_rows", False), "`number_rows`"):
        if "row_id" in spec:
            raise JobError("`number_rows` and the spec's `row_id` exclude each other. Keep one.")
        spec["row_id"] = ROW

    shared = _csv_options(given.get("csv", {}))
    inputs = {key: read_source(path, key, given.get(key), shared) for key in ("train", *given.keys() & {"test"})}
    if not isinstance(events := given.get("events", {}), dict):
        raise JobError("`events` must map each table's name to its file, as in `events: {orders: orders.csv}`.")
    for name, key in event_relations(events).items():
        inputs[key] = read_source(path, key, events[name], shared, name)
    job = Job(
        inputs=inputs,
        spec=spec,
        output=_located(path, "output", given.get("output")),
        format=str(as_texts(given.get("format", "parquet"))).lower(),
        as_of=_as_of(as_texts(given["as_of"])) if "as_of" in given else None,
        escape_formulas=_flag(given.get("escape_formulas", True), "`escape_formulas`"),
    )
    if job.format not in FORMATS:
        raise JobError(f"`format` is {job.format!r}. Allowed: {', '.join(FORMATS)}.")
    _check_paths(job)
    return job


def _known_keys(content: Any, allowed: tuple[str, ...], where: str) -> dict[str, Any]:
    """Without those whose value is null, which `nullstr: NULL` is not."""
    if not isinstance(content, dict):
        raise JobError(f"{where} must be a mapping. Its keys: {', '.join(allowed)}.")
    for key in content:
        if key not in allowed:
            raise JobError(f"{where} has the unknown key {key!r}. Allowed: {', '.join(allowed)}.")
    return {key: value for key, value in content.items() if key == "nullstr" or as_values(value) is not None}


def _flag(content: Any, what: str) -> bool:
    if not isinstance(value := as_values(content), bool):
        raise JobError(f"{what} is {value!r}. It must be true or false.")
    return value


def _located(job_file: Path, key: str, content: Any) -> Path:
    if not isinstance(text := as_texts(content), str) or not text:
        raise JobError(f"{job_file} needs `{key}`: one path, relative to the job file.")
    return job_file.parent / os.path.expanduser(text)


def read_source(
    job_file: Path, relation: str, content: Any, shared: dict[str, Any], events: str | None = None
) -> Source:
    key = f"events.{events}" if events else relation
    given = _known_keys(content, ("path", "csv"), f"`{key}`") if isinstance(content, dict) else {"path": content}
    path = _located(job_file, f"{key}.path" if isinstance(content, dict) else key, given.get("path"))
    stated = shared | _csv_options(given.get("csv", {}))
    options = CsvOptions(**stated)
    if options.thousands == (options.decimal_separator or "."):
        raise JobError("csv: `thousands` and `decimal_separator` (by default a point) must differ.")
    if not path.is_file() and not path.is_dir():
        raise JobError(f"`{key}` must name one file or folder, and there is none at {path.absolute()}.")
    place = {"key": relation, "written": as_texts(given["path"]), "path": path, "events": events}
    return Source(str(path), f"{relation}_file", csv=options, states_nulls="nullstr" in stated, **place)


def _csv_options(content: Any) -> dict[str, Any]:
    given = _known_keys(content, tuple(option.name for option in fields(CsvOptions)), "`csv`")
    return {key: _csv_option(key, value) for key, value in given.items()}


def _csv_option(key: str, content: Any) -> Any:
    if key == "totals":
        return _flag(content, "csv: `totals`")
    if key == "skip":
        if type(lines := as_values(content)) is not int or not 0 <= lines < 2**31:
            raise JobError(f"csv: `skip` is {lines!r}. It must be a whole number of lines, 0 or more.")
        return lines
    is_list = isinstance(getattr(CsvOptions(), key), list)
    items = content if is_list and isinstance(content, list) else [content]
    if not all(isinstance(item, str | Scalar) for item in items):
        raise JobError(f"csv: `{key}` is {as_values(content)!r}. It must be text.")
    texts = as_texts(items, nulls_too=True)
    if is_list:
        return texts
    text = texts[0].replace(r"\t", "\t") if key == "delim" else texts[0]
    if key in ("delim", "quote", "escape", "decimal_separator", "thousands") and len(text) > 1:
        raise JobError(f"csv: `{key}` is {text!r}. It must be one character.")
    if key in ("dateformat", "timestampformat") and text:
        _check_format(key, text)
    return text


def _check_format(option: str, form: str) -> None:
    """DuckDB fills what a format lacks from 1900-01-01, so such a format gives wrong times and no error."""
    codes = Counter(re.findall("%-?(.)", form.replace("%%", "")))

    def has(letters: str) -> bool:
        return any(letter in codes for letter in letters)

    problems = {
        "has no year": not has("YyGcx") and (has("mbBhdjV") or not has("HIXT")),
        "has a day and no month. The month is %m": has("d") and not has("mbBh"),
        "has a code twice. The month is %m, and minutes are %M": any(count > 1 for count in codes.values()),
        "has minutes and no hour. The month is %m": has("M") and not has("HI"),
        "has the 12-hour %I without %p for AM or PM. The 24-hour code is %H": has("I") and not has("p"),
    }
    for problem in filter(problems.get, problems):
        raise JobError(f"csv: `{option}` is {form!r}, which {problem}. A full format is '%d/%m/%Y %H:%M'.")


def _as_of(value: Any) -> str | float:
    if re.fullmatch(r"-?\d+(\.\d+)?", str(value)):
        return float(value) if "." in value else int(value)
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        return str(as_time(datetime.fromisoformat(value)))
    raise JobError(f"`as_of` is {value!r}. It must be a number, or a time such as 2024-01-31 or 2024-01-31 18:00.")


def _check_paths(job: Job) -> None:
    for source in job.inputs.values():
        key = source.events or source.key
        if source.path.is_dir() and job.output.resolve().is_relative_to(source.path.resolve()):
            raise JobError(f"`output` is inside the folder `{key}`, where it would be read as data. Choose another.")
    if job.output.exists() and not job.output.is_dir():
        raise JobError(f"`output` must be a folder, and {job.output} is a file.")
    for path in job.outputs.values():
        if path.is_dir():
            raise JobError(f"{path} is a folder, so it cannot be written. Choose another `output`.")
        if job.reads(path):
            raise JobError(f"Writing {path} would overwrite an input. Choose another `output`.")
