"""`Compiler`, as a notebook uses it. `hosts/` shows that its host gives dbt's bytes."""

import inspect
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from harness import ROOT, call
from harness.api import PUBLIC
from harness.installed import SPEC, TRAINING_VALUES
from hosts.calls import VARS, VERBS, accepted, compiled

from dbt_encoders import Compiler, SpecError

pytestmark = pytest.mark.duckdb_only

# `predict` is for the dbt files that `write_dbt` writes.
METHODS = [name for name in VERBS if not name.startswith("test_") and name != "predict"]
WIDE = {"encoders": [{"method": "count", "columns": ["a", "b"]}]}


def test_its_sql_gives_owen_zhangs_values():
    with duckdb.connect() as database:
        database.sql("create table t as select * from (values (1, 0), (2, 1), (3, 1), (4, 0)) as v (id, response)")
        database.sql("create view train as select *, 'A1' as user_id from t")
        rows = database.sql(Compiler().fit_transform("train", SPEC)).order("id").select("user_id_mean").fetchall()
    assert [value for (value,) in rows] == pytest.approx(TRAINING_VALUES)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_has_its_macros_arguments_and_defaults(name):
    parameters = inspect.signature(getattr(Compiler(), name)).parameters.values()
    found = [(each.name, ... if each.default is each.empty else each.default) for each in parameters]
    assert found == list(PUBLIC[name].items())


@pytest.mark.parametrize("name", [name for name in METHODS if name not in ("outputs", "features")])
def test_a_method_passes_on_every_argument(name):
    calls = sorted(accepted("duckdb", [name]), key=lambda each: -len(each.arguments))
    # One call for each set of arguments.
    for each in {tuple(each.arguments): each for each in calls}.values():
        assert getattr(Compiler(vars=VARS), name)(**each.arguments) == compiled(each.text, "duckdb"), each


def test_outputs_are_plain_data():
    [output] = Compiler("postgres").outputs(SPEC)
    assert (type(output), output["name"], output["data_type"]) == (dict, "user_id_mean", "double precision")


def test_vars_choose_the_plan():
    assert "_enc_stack" in Compiler(vars={"dbt_encoders_stack_above": 0}).fit_transform("train", WIDE)
    assert "_enc_stack" not in Compiler(vars={"dbt_encoders_stack_above": 9}).fit_transform("train", WIDE)


def test_a_wrong_spec_raises_dbts_message(project):
    wrong = {"encoders": [{"method": "count", "columns": ["a"], "scale": "root", "min_count": 0}]}
    with pytest.raises(ValueError, match=r"(?s)`scale` is 'root'.*`min_count` is 0") as raised:
        Compiler().fit("train", wrong)
    assert raised.type is SpecError
    project.write({"models/features.sql": call("fit", "train", wrong)})
    of_dbt = project.dbt("parse", check=False).exception.msg
    assert of_dbt.replace(" in `features`", "") == str(raised.value)


def test_a_spec_is_data_and_stays_as_it_was():
    spec = {"encoders": [{"method": "one_hot", "columns": ["a"], "levels": ["{{ 6 * 7 }}"]}]}
    before = repr(spec)
    assert "{{ 6 * 7 }}" in Compiler().fit_transform("train", spec)
    assert repr(spec) == before


def test_an_unknown_dialect_is_told_the_known_ones():
    with pytest.raises(SpecError, match=r"'mysql' is not supported. Allowed: one of bigquery, databricks, duckdb, "):
        Compiler("mysql")


def test_threads_share_a_compiler_that_has_loaded_nothing_yet():
    specs = [{"encoders": [{"method": "count", "columns": [f"c{number}"]}]} for number in range(8)]
    expected = [Compiler("trino").fit("train", spec) for spec in specs]
    shared, interval = Compiler("trino"), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(specs)) as threads:
            assert list(threads.map(lambda spec: shared.fit("train", spec), specs)) == expected
    finally:
        sys.setswitchinterval(interval)


def in_new_process(code, *options, **environment):
    command = [sys.executable, *options, "-c", f"from dbt_encoders import Compiler\n{code}"]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python")} | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_it_keeps_compiled_files_where_it_can_and_needs_none(tmp_path):
    def fold(cache):
        done = in_new_process("print(Compiler().fold('id'), end='')", XDG_CACHE_HOME=str(cache))
        assert (done.stdout, done.stderr) == (Compiler().fold("id"), "")

    # Not even root can make a folder inside a file.
    (tmp_path / "file").touch()
    fold(tmp_path / "file")
    fold(tmp_path)
    kept = list((tmp_path / "dbt_encoders").iterdir())
    assert kept
    for file in kept:
        file.write_bytes(file.read_bytes()[:100])
    fold(tmp_path)


def test_without_jinja_it_names_the_extra():
    last_line = in_new_process("Compiler()", "-S").stderr.splitlines()[-1]
    assert last_line.startswith("ImportError: Compiler needs jinja2")
    assert "[sql]" in last_line
