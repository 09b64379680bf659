"""The ends of `require-dbt-version`, each in an environment of its own. Run with `make test ARGS='-m versions'`."""

import subprocess
import venv

import pytest
import yaml
from harness import ROOT, call
from harness.installed import release

pytestmark = [pytest.mark.versions, pytest.mark.duckdb_only]

LOWER, UPPER = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["require-dbt-version"]
RELEASES = {
    "oldest": [f"dbt-core{LOWER.replace('>=', '==')}"],
    # The parser's source distribution downloads a binary; its wheels hold one.
    "newest": [f"dbt-core{UPPER}", "--only-binary", "dbt-core-experimental-parser"],
}
SPEC = {
    "target": "y",
    "row_id": "id",
    "weight": "w",
    "partition_by": "shop",
    "encoders": [
        {"method": "count", "columns": ["a", "é b"], "max_cross": 2, "scale": "log", "min_count": 2},
        {"method": "one_hot", "columns": ["a"], "levels": ["it's", "é\n", 1.5, None]},
        {"method": "leave_one_out", "columns": ["a"], "noise": 0.1, "smoothing": {"inflection": 2, "steepness": 0.5}},
        {"method": "out_of_fold", "columns": ["a"], "classes": [1, 2], "nulls": "keep"},
        {"method": "out_of_fold", "columns": ["a"], "statistic": "std", "suffix": "std"},
    ],
}
DERIVED = {
    "target": "y",
    "row_id": "id",
    "derive": {
        "word": {"from": "a", "tokens": "words"},
        "band": {"from": "x", "bins": {"quantiles": 4}},
        "age": {"from": "x", "bins": [1, 2.5]},
        "bucket": {"from": "a", "buckets": 8},
    },
    "encoders": [
        {"method": "out_of_fold", "columns": ["word", "bucket"], "aggregate": ["mean", "max"], "max_levels": 9},
        {"method": "out_of_fold", "columns": ["band", "age"], "monotonic": "auto"},
        {"method": "target_mean", "columns": ["a"], "parent": "shop"},
        {"method": "target_mean", "columns": ["shop"], "statistic": {"quantile": 0.5}},
        {"method": "label", "columns": ["a"], "levels": ["low", "high"]},
    ],
}
TIMED = {
    "target": "y",
    "time": "day",
    "encoders": [
        {"method": "history", "columns": ["a"], "statistics": ["since_last", {"distinct": "x"}], "windows": [2, "all"]},
        {"method": "past_only", "delay": 0, "columns": ["a"], "half_life": {"days": 7}, "refresh": {"days": 1}},
    ],
}
# What the examples leave out.
CALLS = {
    **{name: call(name, "train", SPEC) for name in ["fit", "fit_transform", "mapping", "report", "cross_validation"]},
    "transform": call("transform", "train", SPEC, fitted="fitted"),
    "summarize": call("summarize", "train", SPEC, "day"),
    "fit_from_summary": call("fit_from_summary", "summary", SPEC),
    **{f"derived_{name}": call(name, "train", DERIVED) for name in ["fit", "fit_transform", "mapping", "export"]},
    "drift": call("drift", "train", DERIVED, "fitted"),
    "point_in_time": call("point_in_time", "rows", TIMED, "train"),
    "outputs": f"select 1 -- {call('outputs', TIMED)}",
    "leave_one_out": f"select {call('leave_one_out', 'a', 'y')} from train",
}


def run(*command, cwd, succeeds=True):
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout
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
    selection = ["--select", "tag:worked_examples"]
    output = run(programs / "dbt", "build", "--profiles-dir", "profiles", *selection, cwd=checkout)
    assert "PASS example_pinned_rows_get_their_values" in output


@pytest.mark.parametrize("programs", RELEASES, indirect=True)
def test_habits_and_spec_errors(programs, checkout):
    modules = ["tests/python/projects/test_dbt_habits.py", "tests/python/errors/test_spec_errors.py"]
    run(programs / "pytest", "--numprocesses=2", "--dist=loadfile", *modules, cwd=checkout)


@pytest.mark.parametrize("programs", ["newest"], indirect=True)
def test_dbt_2_parses_every_macro_and_refuses_a_wrong_spec(programs, checkout):
    offline = ["--no-version-check", "--no-send-anonymous-usage-stats"]
    parse = [programs / "dbt-core-experimental-parser", "parse", "--profiles-dir", "profiles", *offline]
    for name, sql in CALLS.items():
        (checkout / "models" / f"every_{name}.sql").write_text(sql)
    run(*parse, cwd=checkout)
    wrong = {"encoders": [{"method": "hashing", "columns": ["city"]}]}
    (checkout / "models" / "wrong.sql").write_text(call("fit", "train", wrong))
    assert "`method` is 'hashing'" in run(*parse, cwd=checkout, succeeds=False)
