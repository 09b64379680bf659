"""Have real dbt compile calls of the real macros, so that their SQL can be run and timed alone."""

import json
import shutil
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.process import run_alone
from dbt_encoders.files.dbt_runner import run_dbt, write_project

DUCKDB = {"type": "duckdb", "path": ":memory:"}

Spec = dict[str, Any]


@dataclass(frozen=True)
class Compiled:
    sql: dict[str, str]
    render_seconds: dict[str, float]
    startup_seconds: float  # the rest of the dbt call: imports, parsing and connecting


def spec_of(*encoders: dict[str, Any], **keys: Any) -> Spec:
    return {"target": "y", "row_id": "row_id", "encoders": list(encoders), **keys}


def call(macro: str, *arguments: Any) -> str:
    """The text of a model that calls one macro."""
    # As JSON inside a string literal, so that no column name is read as Jinja.
    values = ", ".join(f"fromjson({json.dumps(argument)!r})" for argument in arguments)
    return f"{{{{ dbt_encoders.{macro}({values}) }}}}"


def three_verbs(spec: Spec, name: str, as_of: str | None = None) -> dict[str, str]:
    """Models that fit on the table `train`, and encode it and the table `test`."""
    return {
        f"{name}_fitted": call("fit", "train", spec, as_of),
        f"{name}_train_features": call("fit_transform", "train", spec),
        f"{name}_test_features": call("transform", "test", spec, f"{name}_fitted"),
    }


def compile_models(
    project: Path, models: dict[str, str], output: dict[str, Any] = DUCKDB, **variables: int
) -> Compiled:
    """Compile `models` in a fresh process. The SQL also stays under `project`/target, for reading and profiling."""
    shutil.rmtree(project, ignore_errors=True)
    write_project(project, models, output)
    start = time.perf_counter()
    nodes = run_alone(partial(_compile, project, variables)).result
    render_seconds = {name: nodes[name][1] for name in models}
    startup_seconds = time.perf_counter() - start - sum(render_seconds.values())
    return Compiled({name: nodes[name][0] for name in models}, render_seconds, startup_seconds)


def _compile(project: Path, variables: dict[str, int]) -> dict[str, tuple[str, float]]:
    results = run_dbt(project, "compile", "--no-populate-cache", "--vars", json.dumps(variables)).results
    return {
        result.node.name: (result.node.compiled_code, (step.completed_at - step.started_at).total_seconds())
        for result in results
        for step in result.timing
        if step.name == "compile"
    }
