"""Run a job: DuckDB runs the macros' SQL over the files, and the results move to the output folder."""

import contextlib
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.compiler.host import Host
from dbt_encoders.files.columns import Roles
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.inputs import load
from dbt_encoders.files.job import Job
from dbt_encoders.files.job_yaml import as_spec
from dbt_encoders.files.progress import progress
from dbt_encoders.files.publish import check_leftovers, publish
from dbt_encoders.files.relations import make_relations
from dbt_encoders.files.signals import uninterrupted
from dbt_encoders.files.sql import ROW, first_row, identifier, literal
from dbt_encoders.files.writing import write

notes = logging.getLogger(__name__)

NUMBER_ROWS = "`number_rows: true` in the job uses each row's position as its id"


def encode(job: Job) -> dict[Path, int]:
    """Returns each file written, with its number of rows."""
    macros, written = Host("duckdb").macros, {}
    try:  # a wrong spec stops here, before any file is read
        spec = as_spec(job.spec, macros)
        sql = _queries(job, spec, macros)
    except SpecError as error:
        remedy = f"\nWith no id column, {NUMBER_ROWS}." if re.search("needs? `row_id`", str(error)) else ""
        raise JobError(_in_a_job(str(error).replace("dbt_encoders:", "The job is not valid:", 1)) + remedy) from error
    roles = Roles([column for column in macros._columns_read(spec, job.as_of is not None) if column["name"] != ROW])
    paths = {name: path for name, path in job.outputs.items() if name in sql}
    check_leftovers(job, list(paths.values()))
    with workplace() as (db, scratch), progress(len(job.inputs) + len(sql)) as step:
        try:
            for source in job.inputs.values():
                step(f"reading {source.path}")
                load(db, source, roles.within(source), scratch)
            make_relations(db, job, roles, macros)
            for name, query in sql.items():
                step(f"writing {paths[name].name}" if name in paths else "fitting")
                db.execute(f"create {'view' if name in paths else 'table'} {name} as {query}")
                if name in paths:
                    written[paths[name]] = write(db, job, name, scratch / paths[name].name)
        except duckdb.Error as error:
            raise JobError(_data_problem(db, job, roles, str(error))) from error
        publish(job.output, list(written), scratch)
    return written


def _queries(job: Job, spec: dict[str, Any], macros: Any) -> dict[str, str]:
    if set(job.events) != set(named := spec["events"] if isinstance(spec.get("events"), dict) else []):
        raise JobError(f"The job's `events` must give a file for each table of the spec, and no other: {list(named)}.")
    events = {"events": job.events} if job.events else {}
    learning = events | ({"previous": False} if spec.get("codes") == "kept" else {})  # a job's fit is a first one
    features = {"train_features": macros.fit_transform("train", spec, **learning)}
    try:
        as_of = literal(job.as_of) if isinstance(job.as_of, str) else job.as_of
        fitted = macros.fit("train", spec, as_of=as_of, **learning)
    except SpecError as error:
        needs_fit = "test" in job.inputs and not all("events" in entry for entry in spec["encoders"])
        if needs_fit or job.as_of is not None or "as_of" not in str(error):
            raise
        features |= {"test_features": macros.point_in_time("test", spec, job.events)} if "test" in job.inputs else {}
        written = "features" if "test" in job.inputs else "training features"
        notes.warning(f"only the {written} are written. For the mapping and the export, this spec needs `as_of`.")
        return features
    features |= {"test_features": macros.transform("test", spec, "fitted", **events)} if "test" in job.inputs else {}
    served = {"mapping": macros.mapping("fitted", spec), "export": macros.export("fitted", spec)}
    return {"fitted": fitted} | features | served


@contextlib.contextmanager
def workplace() -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    """A database and a folder, which are gone afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="dbt_encoders_")).absolute()
    try:
        with duckdb.connect(folder / "job.duckdb") as db:
            db.execute("set TimeZone = 'UTC'; set enable_progress_bar = false; pragma disable_checkpoint_on_shutdown")
            try:
                yield db, folder
            finally:
                db.interrupt()  # after a signal a query may still be running, and closing would wait for it
    finally:
        with uninterrupted():
            shutil.rmtree(folder)


def _data_problem(db: duckdb.DuckDBPyConnection, job: Job, roles: Roles, message: str) -> str:
    """The macros' message, with the row and the job's option where there is one."""
    if clash := re.search(r'Ambiguous reference to column name "(.*?)"', message):
        return f"An input file already has the column {clash[1]!r}. Rename it, or give the encoder another `suffix`."
    if not (found := re.search(r"dbt_encoders: (.*)", message)):
        return message
    problem, train = _in_a_job(found[1]), job.inputs["train"]
    for name in roles.within(train).named():
        if re.search(rf"^the \w+ {re.escape(name)} is (\w+, )?NULL", problem) and (
            row := first_row(db, f"select min({ROW}) from train where {identifier(name)} is null")[0]
        ):
            remedy = f". Or leave `row_id` out: {NUMBER_ROWS}." if "row_id" in roles.of(name) else "."
            return f"{train.path}, data row {row} has no value in the column {name!r}: {problem}{remedy}"
    if re.search("^the time .* is a number", problem):
        problem += ". If it holds dates, state their form, as in " + train.setting("dateformat: '%Y%m%d'")
    return problem


def _in_a_job(message: str) -> str:
    advice = r"(\. Allowed: SQL such as as_of=|\. as_of is SQL).*"
    return re.sub(advice, ". In a job, write `as_of: 2024-01-31`", message)
