"""Write a file job, and run its reading step alone."""

import functools
import re

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from dbt_encoders.files.inputs import load
from dbt_encoders.files.job import read_job
from dbt_encoders.files.relations import make_relations
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.runner import runner_of

MEAN = {"target": "y", "encoders": [{"method": "target_mean", "columns": ["zip_code"]}]}
CLEAN = "zip_code,note,y\n01000,#1 café,1\n1000,'s,0\n,1.10,1\n"
ROWS = [("01000", "#1 café", 1), ("1000", "'s", 0), (None, "1.10", 1)]


def write_file(path, content):
    """Text, bytes, an Arrow table, or a dict of such files for a folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        path.mkdir(exist_ok=True)
        for name, part in content.items():
            write_file(path / name, part)
    elif isinstance(content, pa.Table):
        pq.write_table(content, path)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_job(folder, train, test=None, spec=MEAN, advice=None, **keys):
    """A file is its content, or a name and its content. `advice` is a line from a message, put in the job."""
    job = {"spec": spec, "output": "out", **keys}
    for key, content in {"train": train, "test": test}.items():
        if content is not None:
            default = f"{key}.csv" if isinstance(content, str | bytes) else f"{key}.parquet"
            job[key], content = content if isinstance(content, tuple) else (default, content)
            write_file(folder / job[key], content)
    (folder / "job.yml").write_text(yaml.safe_dump(job | yaml.safe_load(advice or "{}")))
    return folder / "job.yml"


def advice_in(message):
    """The lines for a job that a message offers."""
    return re.findall(r"`((?:train|test): \{.*?\}\})`", str(message))


def roles_of(columns):
    """From each column's role. `transform` reads those that make levels."""
    scored = ("level", "partition", "number", "tokens", "array")
    return Roles([{"name": name, "role": role, "scored": role in scored} for name, role in columns.items()])


@functools.cache
def _database():
    """Starting one takes longer than reading a small file."""
    return duckdb.connect(config={"threads": 1})


def read(folder, train, select="* exclude (_job_row) from train", roles=None, **keys):
    """What the macros would be given: a select over the relations `train` and `test`."""
    job, roles = read_job(write_job(folder, train, **keys)), roles_of(roles or {"zip_code": "level", "y": "target"})
    with _database().cursor() as db:
        db.execute("detach database if exists job; attach ':memory:' as job; use job; set TimeZone = 'UTC'")
        for source in job.inputs.values():
            load(db, source, roles, folder)
        make_relations(db, job, roles, runner_of(MEAN).described["level_text"])
        return db.execute(f"select {select} order by _job_row").fetchall()
