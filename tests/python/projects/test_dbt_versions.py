"""The ends of `require-dbt-version`, each in an environment of its own. Run with `make release-check`."""

import subprocess
import venv

import pytest
import yaml
from harness import ROOT
from harness.installed import release

pytestmark = [pytest.mark.release, pytest.mark.duckdb_only]

LOWER, UPPER = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["require-dbt-version"]
RELEASES = {
    "oldest": [f"dbt-core{LOWER.replace('>=', '==')}"],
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
