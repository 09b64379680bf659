"""Call dbt in this process, so that its start-up is paid once."""

import contextlib
import os
import shutil
from pathlib import Path
from typing import Any

import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from tools import PACKAGE


class DbtError(Exception):
    """dbt failed. The text holds dbt's own message for each failure."""


def write_project(folder: Path, models: dict[str, str], output: dict[str, Any]) -> None:
    """Write a project that has the package installed, `models` (name: text) and `output` as its profile's target."""
    project = {"name": "scratch", "profile": "scratch"}
    profiles = {"scratch": {"target": "default", "outputs": {"default": output}}}
    files = {
        "dbt_project.yml": yaml.safe_dump(project),
        "profiles.yml": yaml.safe_dump(profiles),
        "packages.yml": yaml.safe_dump({"packages": [{"local": "dbt_packages/dbt_encoders"}]}),
        **{f"models/{name}.sql": text for name, text in models.items()},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    installed = folder / "dbt_packages" / "dbt_encoders"
    shutil.copytree(PACKAGE / "macros", installed / "macros", dirs_exist_ok=True)
    shutil.copy(PACKAGE / "dbt_project.yml", installed)


def run_dbt(project: Path, *args: str, profiles: str = ".", log_level: str = "none") -> Any:
    """Run `dbt <args>` from the folder `project` and return its result. `profiles` is relative to that folder."""
    os.environ["DBT_SEND_ANONYMOUS_USAGE_STATS"] = "false"
    with contextlib.chdir(project):
        outcome = dbtRunner().invoke(
            [*args, "--project-dir", ".", "--profiles-dir", profiles, "--log-level", log_level]
        )
    # The adapter keeps its database open, which would lock the caller and other processes out of the file.
    DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        raise DbtError(str(outcome.exception)) from outcome.exception
    if not outcome.success:
        nodes = getattr(outcome.result, "results", [])
        raise DbtError("\n".join(f"{node.message}" for node in nodes if node.status in ("error", "fail")))
    return outcome.result
