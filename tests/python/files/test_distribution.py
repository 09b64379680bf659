"""The Python distribution, as users install it."""

import csv
import os
import shutil
import subprocess
import sys
import venv

import pytest
from harness import ROOT
from harness.installed import release

import dbt_encoders

pytestmark = pytest.mark.duckdb_only

FRAMES = """
from dbt_encoders import FrameEncoder
encoder = FrameEncoder({"encoders": [{"method": "count", "columns": ["x0"]}]})
print(encoder.fit_transform([["a"], ["b"], ["a"]]).tolist())
"""


@pytest.mark.release
def test_a_wheel_from_a_git_url_runs_a_job_from_another_folder(tmp_path):
    home = shutil.copytree(ROOT / "examples", tmp_path / "home/job")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command, status=0):
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    repository = release(tmp_path / "repository")
    run(sys.executable, "-m", "pip", "wheel", "--wheel-dir", tmp_path, f"git+{repository.as_uri()}@release")
    [wheel] = tmp_path.glob("*.whl")  # so it has no dependency
    shutil.rmtree(repository)
    venv.create(tmp_path / "venv", with_pip=True, symlinks=True)
    pip, command = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/dbt-encoders"

    run(pip, "install", wheel)
    assert any((tmp_path / "venv").rglob("dbt_encoders/py.typed"))
    assert run(command, "--version") == f"dbt-encoders {dbt_encoders.__version__}\n"
    assert "train: train.csv" in run(command, "encode", "--help")
    assert "extra `files`" in run(command, "encode", "churn.yml", status=1)

    frozen = ROOT / "tests/python/frozen/export_1/export.jsonl"
    run(tmp_path / "venv/bin/python", "-c", "import sys, dbt_encoders; dbt_encoders.Encoder.load(sys.argv[1])", frozen)

    run(pip, "install", "--no-compile", f"{wheel}[files]")
    assert "dbt-core" not in run(pip, "list")
    run(command, "encode", "churn.yml")
    rows = csv.DictReader((tmp_path / "home/build/churn/test_features.csv").read_text().splitlines())
    assert [row["zip_count_encoded"] for row in rows] == ["4", "4", "1"]
    assert "extra `frames`" in run(tmp_path / "venv/bin/python", "-c", FRAMES, status=1)
    run(pip, "install", "--no-compile", f"{wheel}[frames]")
    assert run(tmp_path / "venv/bin/python", "-c", FRAMES) == "[[2.0], [1.0], [2.0]]\n"
    assert "dbt-core" not in run(pip, "list")
    assert sorted(path.name for path in home.iterdir()) == sorted(path.name for path in (ROOT / "examples").iterdir())
