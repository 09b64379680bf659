"""Run a job: dbt compiles the macros, DuckDB runs their SQL over the files, and the results move to the output."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from dbt_encoders.files.compiling import compile_job
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.inputs import load, make_relations
from dbt_encoders.files.job import Job
from dbt_encoders.files.messages import data_problem
from dbt_encoders.files.outputs import OUTPUTS
from dbt_encoders.files.progress import Progress
from dbt_encoders.files.publish import publish
from dbt_encoders.files.signals import uninterrupted
from dbt_encoders.files.writing import write


def encode(job: Job) -> dict[Path, int]:
    """Returns each file written, with its number of rows."""
    written = {}
    with _scratch_folder() as scratch, Progress(len(job.inputs) + len(job.outputs) + 2) as progress:
        progress.step("compiling the spec")
        sql, roles = compile_job(job, scratch / "project")  # a wrong spec stops here, before any file is read
        with connect(scratch / "job.duckdb") as db:
            try:
                for source in job.inputs.values():
                    progress.step(f"reading {source.path}")
                    load(db, source, roles, scratch)
                rewritten = make_relations(db, job, roles)
                progress.step("fitting")
                db.execute(f"create table fitted as {sql['fitted']}")
                for name, path in job.outputs.items():
                    progress.step(f"writing {path.name}")
                    db.execute(f"create view {name} as {sql[name]}")
                    changed = rewritten.get(OUTPUTS[name].rows_of or "", [])
                    written[path] = write(db, job, name, changed, scratch / path.name)
            except duckdb.Error as error:
                raise JobError(data_problem(db, job, roles, str(error))) from error
            finally:
                db.interrupt()  # after a signal a query may still be running, and closing would wait for it
        publish(job, scratch)
    return written


def connect(database: Path | str) -> duckdb.DuckDBPyConnection:
    db = duckdb.connect(database)
    db.execute("set TimeZone = 'UTC'; set enable_progress_bar = false; pragma disable_checkpoint_on_shutdown")
    return db


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="dbt_encoders_")).absolute()
    try:
        yield folder
    finally:
        with uninterrupted():
            shutil.rmtree(folder)
