"""Have dbt check the spec and compile the macros' SQL, in one call."""

import contextlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from dbt_encoders.files.columns import ColumnRead, Roles
from dbt_encoders.files.dbt_runner import DbtError, run_dbt, write_project
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job import Job
from dbt_encoders.files.job_yaml import as_texts, as_values
from dbt_encoders.files.messages import spec_problem
from dbt_encoders.files.outputs import OUTPUTS
from dbt_encoders.files.sql import ROW, literal


def compile_job(job: Job, project: Path) -> tuple[dict[str, str], Roles]:
    """The SQL of `fitted` and of each output, and the columns that it reads."""
    as_of = literal(job.as_of) if isinstance(job.as_of, str) else job.as_of
    calls = {
        "columns_read": "tojson(dbt_encoders._columns_read(spec))",
        "fitted": f"dbt_encoders.fit('train', spec, as_of={_jinja(as_of)})",
        **{name: f"dbt_encoders.{OUTPUTS[name].call}" for name in job.outputs},
    }
    spec = f"job_spec({_jinja(as_values(job.spec))}, {_jinja(as_texts(job.spec))})"
    # dbt renders a model once to parse it and again to compile it. Only the second is needed.
    models = {
        name: f"{{% if execute %}}{{% set spec = {spec} %}}{{{{ {call} }}}}{{% endif %}}"
        for name, call in calls.items()
    }
    write_project(project, models, {"type": "duckdb", "path": ":memory:"})
    (project / "macros").mkdir()
    shutil.copy(Path(__file__).with_name("job_spec.sql"), project / "macros")
    try:
        with _without_dbt_settings():
            results = run_dbt(project, "compile", "--no-populate-cache").results
    except DbtError as error:
        raise JobError(spec_problem(str(error))) from error
    sql = {result.node.name: result.node.compiled_code for result in results}
    read = [ColumnRead(each["name"], each["role"], each["scored"]) for each in json.loads(sql.pop("columns_read"))]
    return sql, Roles([column for column in read if column.name != ROW])


def _jinja(value: object) -> str:
    """A Jinja expression for a value. All punctuation is escaped, so that braces in a spec stay text."""
    return "fromjson('" + re.sub(r"\W", lambda found: f"\\x{ord(found[0]):02x}", json.dumps(value)) + "')"


@contextlib.contextmanager
def _without_dbt_settings() -> Iterator[None]:
    """DBT_TARGET, DBT_LOG_PATH and their like are meant for the user's own dbt project."""
    settings = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    try:
        yield
    finally:
        os.environ.update(settings)
