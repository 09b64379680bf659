"""An adapter that the package does not know is told what to define, and then works."""

import json
import os
import re
import subprocess
import sys

import pytest
from harness import ROOT, Jinja

pytestmark = pytest.mark.duckdb_only

DIALECTS = "".join(file.read_text("utf-8") for file in (ROOT / "macros" / "dialect").rglob("*.sql"))


def dialect_like_duckdb(adapter):
    """A project's own dialect macros, each of which calls the package's."""
    macros = []
    for name, arguments in re.findall(r"macro duckdb__(encoders_\w+)\((.*?)\)", DIALECTS):
        body = Jinja(f"return(dbt_encoders.duckdb__{name}({arguments}))")
        macros.append(f"{{% macro {adapter}__{name}({arguments}) %}}{body}{{% endmacro %}}")
    return "\n".join(macros)


# An adapter of another name, with DuckDB behind it and no dependency that dispatch could fall back on.
MALLARD = """
from dataclasses import dataclass

from dbt.adapters import duckdb
from dbt.adapters.base import AdapterPlugin


@dataclass
class Credentials(duckdb.DuckDBCredentials):
    type = "mallard"


class Connections(duckdb.DuckDBConnectionManager):
    TYPE = "mallard"


class Adapter(duckdb.DuckDBAdapter):
    ConnectionManager = Connections


Plugin = AdapterPlugin(adapter=Adapter, credentials=Credentials, include_path=__path__[0])
"""
# Traits that the cloud dialects have, and no engine that runs here.
TRAITS = "{'float': 'double', 'has_values': false, 'star_except': 'exclude', 'star_except_alone': true}"
WORKED_EXAMPLE = """
with train as (select * from (values (1, 'A1', 0), (2, 'A1', 1), (3, 'A1', 1), (4, 'A1', 0)) as t (id, user_id, y)),
{% set spec = {'target': 'y', 'encoders': [{'method': 'leave_one_out', 'columns': ['user_id']}]} %}
fitted as ({{ dbt_encoders.fit('train', spec) }}),
trained as ({{ dbt_encoders.fit_transform('train', spec) }}),
served as ({{ dbt_encoders.transform('train', spec, 'fitted', allow_leak=true) }})
select * from trained union all select * from served where id = 1 order by id, user_id_leave_one_out_encoded
"""


def show_on_mallard(project):
    project.write(
        {
            "plugin/dbt/adapters/mallard/__init__.py": MALLARD,
            "plugin/dbt/adapters/mallard/__version__.py": "version = '1.0.0'",
            "plugin/dbt/adapters/mallard/dbt_project.yml": {"name": "dbt_mallard"},
            "profiles.yml": {"tests": {"target": "t", "outputs": {"t": {"type": "mallard", "path": ":memory:"}}}},
            "models/encoded.sql": WORKED_EXAMPLE,
        }
    )
    show = ["show", "--select", "encoded", "--output", "json", "--limit", "-1", "--quiet", "--no-populate-cache"]
    command = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", *show, "--profiles-dir", "."]
    environment = os.environ | {"PYTHONPATH": str(project.path / "plugin")}
    return subprocess.run(command, cwd=project.path, env=environment, capture_output=True, text=True, check=False)


def test_unknown_adapter_is_told_what_to_define(project):
    shown = show_on_mallard(project)
    assert shown.returncode != 0
    assert "the adapter `mallard` is not supported: it has no macro `mallard__encoders_traits`" in shown.stdout
    assert "docs/engines.md" in shown.stdout


def test_unknown_adapter_needs_only_the_dialect_macros(project):
    dialect = dialect_like_duckdb("mallard").replace("dbt_encoders.duckdb__encoders_traits()", TRAITS)
    project.write({"macros/dialect.sql": dialect})
    shown = show_on_mallard(project)
    assert shown.returncode == 0, shown.stdout + shown.stderr
    rows = json.loads(shown.stdout)["show"]
    assert list(rows[0]) == ["id", "user_id", "y", "user_id_leave_one_out_encoded"]
    assert [row["user_id_leave_one_out_encoded"] for row in rows] == pytest.approx([1 / 2, 2 / 3, 1 / 3, 1 / 3, 2 / 3])
