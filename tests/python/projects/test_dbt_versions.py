"""The ends of `require-dbt-version`, and the lowest versions in pyproject.toml, each in an environment of its own.

Run with `make release-check`.
"""

import shutil
import subprocess
import tomllib
import venv

import pytest
import yaml
from harness import ROOT, Jinja, call
from harness.installed import release
from hatchling.builders.wheel import WheelBuilder

pytestmark = [pytest.mark.release, pytest.mark.duckdb_only]

LOWER, UPPER = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["require-dbt-version"]
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
FLOORS = sorted({each.split(",")[0].replace(">=", "==") for extra in EXTRAS.values() for each in extra})
RELEASES = {
    "oldest": [f"dbt-core{LOWER.replace('>=', '==')}", *(each for each in FLOORS if each.startswith("duckdb"))],
    # The parser's source distribution downloads a binary; its wheels hold one.
    "newest": [f"dbt-core{UPPER}", "--only-binary", "dbt-core-experimental-parser"],
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def programs(request):
    """The bin folder of an environment with that release of dbt."""
    folder = ROOT / "build" / "dbt_versions" / request.param
    venv.create(folder, with_pip=True, symlinks=True)
    run(folder / "bin/pip", "install", "--upgrade", *RELEASES[request.param], "dbt-duckdb", "pytest-xdist", cwd=ROOT)
    return folder / "bin"


@pytest.fixture
def checkout(tmp_path):
    (release(tmp_path) / "build").mkdir()
    return tmp_path


@pytest.mark.parametrize("programs", RELEASES, indirect=True)
def test_worked_examples_get_their_values(programs, checkout):
    run(programs / "dbt", "deps", cwd=checkout / "examples/dbt")
    output = run(programs / "dbt", "build", "--select", "tag:worked_examples", cwd=checkout / "examples/dbt")
    assert "PASS example_pinned_rows_get_their_values" in output


@pytest.mark.parametrize("programs", RELEASES, indirect=True)
def test_habits_and_spec_errors(programs, checkout):
    modules = ["tests/python/projects/test_dbt_habits.py", "tests/python/errors/test_spec_errors.py"]
    run(programs / "pytest", "--numprocesses=2", "--dist=loadfile", "-m", "slow or not slow", *modules, cwd=checkout)


@pytest.mark.parametrize("programs", ["oldest"], indirect=True)
def test_a_long_query_reads_an_ephemeral_input(programs, checkout):
    project, columns = checkout / "examples/dbt", ["a", "b", "c", "d"]
    spec = {"target": "y", "row_id": "id", "encoders": [{"method": "out_of_fold", "columns": columns}]}
    rows = "select i as id, i % 2 as y, i % 3 as a, i % 4 as b, i % 5 as c, i % 6 as d from range(60) as each(i)"
    (project / "models/passing.sql").write_text("{{ config(materialized='ephemeral') }}" + rows)
    (project / "models/long.sql").write_text(call("fit_transform", Jinja("ref('passing')"), spec))
    run(programs / "dbt", "deps", cwd=project)
    assert "PASS=1" in run(programs / "dbt", "run", "--select", "long", cwd=project)


def test_frames_and_files_from_a_wheel_on_the_lowest_versions(checkout):
    [wheel] = WheelBuilder(str(checkout)).build(directory=str(checkout / "build"), versions=["standard"])
    shutil.rmtree(checkout / "python")
    folder = ROOT / "build" / "lowest_versions"
    venv.create(folder, with_pip=True, symlinks=True)
    run(folder / "bin/pip", "uninstall", "--yes", "dbt-encoders", cwd=checkout)
    wanted = [f"{wheel}[{','.join(EXTRAS)}]", *FLOORS, "--requirement", ROOT / "requirements/lowest.txt"]
    run(folder / "bin/pip", "install", "--no-compile", *wanted, cwd=checkout)
    modules = [
        *(f"frames/test_{name}.py" for name in ("frame_encoder", "real_frames", "raw_tables", "text_columns")),
        *(f"files/test_{name}.py" for name in ("column_values", "delimited_text", "other_formats")),
    ]
    run(folder / "bin/python", "-I", "-m", "pytest", "--tb=short", *modules, cwd=checkout / "tests/python")
