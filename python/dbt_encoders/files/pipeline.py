"""Run a job: DuckDB runs the macros' SQL over the files, and the results move to the output folder."""

import contextlib
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from dbt_encoders.compiler.errors import CodedError, SpecError
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.inputs import load
from dbt_encoders.files.job import Job
from dbt_encoders.files.job_yaml import as_spec
from dbt_encoders.files.publish import check_leftovers, publish
from dbt_encoders.files.relations import make_relations
from dbt_encoders.files.signals import uninterrupted
from dbt_encoders.files.writing import write
from dbt_encoders.runner.database import opened, running
from dbt_encoders.runner.progress import progress
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.runner import TRAIN, Runner, macros, runner_of
from dbt_encoders.runner.sql import ROW, first_row, identifier

notes = logging.getLogger(__name__)

NUMBER_ROWS = "`number_rows: true` in the job uses each row's position as its id"
AS_OF = "In a job, write `as_of: 2024-01-31`"


def encode(job: Job) -> dict[Path, int]:
    """Returns each file written, with its number of rows."""
    try:  # a wrong spec stops here, before any file is read
        runner = runner_of(as_spec(job.spec, macros()._description()))
        sql = _queries(job, runner)
    except SpecError as error:
        problem = error.advising(needs_as_of=AS_OF, needs_row_id=f"With no id column, {NUMBER_ROWS}.")
        raise JobError(problem.replace("dbt_encoders:", "The job is not valid:", 1)) from error
    read = runner.roles.where(read=True) + ([] if job.as_of is None else runner.roles.where(role="time"))
    roles = Roles(use for use in read if use["name"] != ROW)
    paths, written = {name: job.outputs[name] for name in sql}, {}
    check_leftovers(job, list(paths.values()))
    with workplace() as (base, scratch), progress(len(job.inputs) + len(sql) + ("export" in sql)) as step:
        try:
            with running(base) as db:
                for source in job.inputs.values():
                    step(f"reading {source.path}")
                    load(db, source, roles.where(table=source.events), scratch)
                make_relations(db, job, roles, runner.described["level_text"])
                if "export" in sql:
                    step("fitting")
                    sql["train_features"] = runner.fit(db, job.as_of)
                for name, path in paths.items():
                    step(f"writing {path.name}")
                    db.execute(f"create view {name} as {sql[name]}")
                    written[path] = write(db, job, name, scratch / path.name)
        except CodedError as error:
            raise JobError(_data_problem(base, job, roles, error)) from error
        publish(job.output, list(written), scratch)
    return written


def _queries(job: Job, runner: Runner) -> dict[str, str]:
    """Each output's query. There is a fit only where there is an export."""
    if {source.events for source in job.inputs.values()} - {None} != runner.events.keys():
        tables = list(runner.events)
        raise JobError(f"The job's `events` must give a file for each table of the spec, and no other: {tables}.")
    verbs = {"train_features": "fit_transform", "test_features": "transform", "mapping": "mapping", "export": "export"}
    try:
        runner.fit_sql(job.as_of)
    except SpecError as error:
        needs_fit = "test" in job.inputs and not all("events" in entry for entry in runner.spec["encoders"])
        if needs_fit or "needs_as_of" not in error.codes:
            raise
        verbs = {"train_features": "fit_transform", "test_features": "point_in_time"}
        written = "features" if "test" in job.inputs else "training features"
        notes.warning(f"only the {written} are written. For the mapping and the export, this spec needs `as_of`.")
    return {name: runner.sql(verb) for name, verb in verbs.items() if name in job.outputs}


@contextlib.contextmanager
def workplace() -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    """A database and a folder, which are gone afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="dbt_encoders_")).absolute()
    try:
        with opened(str(folder / "job.duckdb"), str(folder / "spill")) as db:
            yield db, folder
    finally:
        with uninterrupted():
            shutil.rmtree(folder)


def _data_problem(db: duckdb.DuckDBPyConnection, job: Job, roles: Roles, error: CodedError) -> str:
    """The macros' message, with the row and the job's option where there is one."""
    if clash := re.search(r'Ambiguous reference to column name "(.*?)"', str(error)):  # DuckDB's own, with no code
        return f"An input file already has the column {clash[1]!r}. Rename it, or give the encoder another `suffix`."
    train = job.inputs[TRAIN]
    dated = "If it holds dates, state their form, as in " + train.setting("dateformat: '%Y%m%d'")
    problem = error.advising(as_of_type=AS_OF, time_is_number=dated).removeprefix("dbt_encoders: ")
    for use in roles.where(table=None) if error.codes & {"null_value", "bad_weight"} else []:
        name = use["name"]
        if use["role"] in ("time", "row_id", "fold", "weight") and f"{use['option']} {name} " in problem:
            (row,) = first_row(db, f"select min({ROW}) from {TRAIN} where {identifier(name)} is null")
            remedy = f". Or leave `row_id` out: {NUMBER_ROWS}." if use["role"] == "row_id" else "."
            if row:
                return f"{train.path}, data row {row} has no value in the column {name!r}: {problem}{remedy}"
    return problem
