"""A temporary dbt project that has the package installed and a schema of its own."""

import functools
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import yaml

from harness.nodes import Jinja
from harness.warehouse import Schema

ROOT = Path(__file__).resolve().parents[3]


@functools.cache
def dbt_runner():
    """Importing dbt takes seconds, which most modules are spared."""
    from dbt.cli.main import dbtRunner
    from dbt_common.behavior_flags import BehaviorFlagRendered
    from dbt_common.tests import enable_test_caching

    # dbt's switch for its own tests: each distinct text of Jinja is parsed once, which saves seconds for each project.
    enable_test_caching()
    # To name the source of a flag in its warning, each command would search every imported module, for seconds.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    return dbtRunner


@dataclass
class Run:
    """What one dbt command did. `exception` is what stopped it as a whole, such as an error in parsing."""

    success: bool
    exception: BaseException | None
    result: object
    events: list

    @property
    def nodes(self):
        return {each.node.name: each for each in getattr(self.result, "results", []) if hasattr(each, "node")}

    @property
    def statuses(self):
        return {name: str(each.status) for name, each in self.nodes.items()}

    @property
    def errors(self):
        """The message of each model or test that failed."""
        return {name: each.message for name, each in self.nodes.items() if each.status in ("error", "fail")}

    @property
    def error(self):
        """Every message of a failure, as one text."""
        if self.exception:
            return str(self.exception)
        return "\n".join(event.info.msg for event in self.events if event.info.level == "error")


class Project(Schema):
    def __init__(self, path, install=True):
        super().__init__()
        self.path = Path(path)
        self.sources = {}
        self.settings = {"name": "user_project", "profile": "tests", "models": {"+materialized": "table"}}
        output = self.warehouse.profile | {"schema": self.schema}
        self.write({"profiles.yml": {"tests": {"target": "tests", "outputs": {"tests": output}}}})
        self.configure()
        if install:
            # Where `dbt deps` puts a local package.
            package = self.path / "dbt_packages" / "dbt_encoders"
            shutil.copytree(ROOT / "macros", package / "macros")
            shutil.copy(ROOT / "dbt_project.yml", package)
            self.write({"packages.yml": {"packages": [{"local": str(ROOT)}]}})

    def configure(self, **settings):
        """Sets keys of dbt_project.yml, such as `vars` or `flags`."""
        self.settings |= settings
        self.write({"dbt_project.yml": self.settings})

    def write(self, files):
        """Writes each path's text, or its dict as YAML."""
        for name, content in files.items():
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False), "utf-8")

    def load(self, table, name=None, **config):
        """Creates or replaces a table, declares it as a source with this config, and returns that source."""
        name = name or table.name
        if name in self.sources:
            self.sql(f"drop table if exists {self.relation(name)}")
        self.create(name, self.warehouse.select(table))
        self.sources[name] = {"name": name, "config": config}
        return Jinja(f"source('data', '{name}')")

    def dbt(self, *args, vars=None, check=True, manifest=None):
        """Runs a dbt command. With the `result` of an earlier `parse` as `manifest`, it does not parse again."""
        if self.sources:
            source = {"name": "data", "schema": self.schema, "tables": list(self.sources.values())}
            self.write({"models/harness_sources.yml": {"sources": [source]}})
        events = []
        folders = ["--project-dir", str(self.path), "--profiles-dir", str(self.path)]
        quiet = ["--log-level", "none", "--log-level-file", "none", "--no-use-colors", "--no-write-json"]
        runner = dbt_runner()(manifest=manifest, callbacks=[events.append])
        outcome = runner.invoke([*quiet, *args, *folders, "--vars", json.dumps(vars or {})])
        run = Run(outcome.success, outcome.exception, outcome.result, events)
        assert run.success or not check, f"dbt {' '.join(args)} failed:\n{run.error}"
        return run

    def compiled(self, name):
        return next((self.path / "target" / "compiled").rglob(f"{name}.sql")).read_text("utf-8")
