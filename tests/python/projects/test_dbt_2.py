"""The examples, two nights of the nightly models, `propose` and `check_warehouse`, under dbt 2 on DuckDB."""

import re
import shutil

import duckdb
import pytest
from harness import ROOT
from harness.dbt_2 import dbt_2

from dbt_encoders.compiler.proposing import propose
from tools import examples
from tools.dbt_runner import run_dbt

pytestmark = pytest.mark.duckdb_only

EVE = ["--vars", '{"example_day": "2013-12-30"}']
PROPOSALS = [
    {"model": "example_flights_test", "target": "is_late", "row_id": "flight_id"},
    {"model": "nightly_history", "target": "will_be_late", "time": "cut_off", "events": {"nightly_flights": {}}},
]
# One command, since each spends seconds on parsing.
OPERATIONS = f"""
{{% macro operations() %}}
    {{% do dbt_encoders.check_warehouse() %}}
    {{% for arguments in {PROPOSALS} %}}{{% do dbt_encoders.propose(**arguments) %}}{{% endfor %}}
{{% endmacro %}}
"""


def copy_of_the_package(folder):
    for name in ("macros", examples.PROJECT, "tests/python/hosts/cases"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("target"))
    shutil.copy(ROOT / "dbt_project.yml", folder)
    return folder


def rows(clone, sql):
    with duckdb.connect(clone / examples.DATABASE, read_only=True) as db:
        return db.execute(sql).fetchall()


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """With the flights of a fifth of the aircraft, in a file that DuckDB 1 reads."""
    folder = copy_of_the_package(tmp_path_factory.mktemp("clone"))
    examples.load_flights(folder / "build/all.duckdb")
    with duckdb.connect(folder / "build/all.duckdb") as db:
        db.execute(f"attach '{folder / examples.DATABASE}' as few (storage_version 'v1.4.0'); create schema few.raw")
        db.execute("create table few.raw.flights as select * from raw.flights where md5(tailnum) < '3'")
    (folder / examples.PROJECT / "macros/operations.sql").write_text(OPERATIONS)
    dbt_2(folder / examples.PROJECT, "deps")
    return folder


@pytest.fixture(scope="module")
def printed(clone):
    """By the build of everything, and by that of the next night."""
    project = clone / examples.PROJECT
    return dbt_2(project, "build", *EVE).stdout + dbt_2(project, "build", "--select", "path:models/nightly").stdout


@pytest.fixture(scope="module")
def operated(clone, printed):
    return dbt_2(clone / examples.PROJECT, "run-operation", "operations").stdout


def test_the_examples_pass_their_tests_with_no_warning(printed):
    for name in ("example_users_get_their_values", "example_pinned_rows_get_their_values"):
        assert re.search(f"Passed .* {name}", printed)
    assert "[warning]" not in printed


def test_the_nights_are_logged_and_predicted_as_under_dbt_1(clone, printed, tmp_path):
    other = copy_of_the_package(tmp_path)
    (other / "build").mkdir()
    with duckdb.connect(other / examples.DATABASE) as db:
        db.execute(f"attach '{clone / examples.DATABASE}' as few (read_only); create schema raw")
        db.execute("create table raw.flights as select * from few.raw.flights")
    run_dbt(other / examples.PROJECT, "deps")
    run_dbt(other / examples.PROJECT, "run", "--select", "+nightly_predictions")

    query = "select tailnum, prediction from nightly_predictions order by 1"
    assert len(rows(other, query)) > 300
    assert dict(rows(clone, query)) == pytest.approx(dict(rows(other, query)), abs=1e-12)
    assert rows(clone, "select count(distinct cut_off), count(distinct fit_id) from nightly_log") == [(2, 2)]
    assert rows(clone, "select distinct day(cut_off) from nightly_recent") == [(30,)]


def test_check_warehouse_passes_but_for_the_guards(operated):
    passed, checks = map(int, re.search(r"(\d+) of (\d+) checks passed on duckdb", operated).groups())
    assert len(re.findall(r"(?m)^ok    \w+: ", operated)) == passed > 40
    assert len(re.findall(r"(?m)^skip  guards: ", operated)) == checks - passed


@pytest.mark.parametrize("arguments", PROPOSALS, ids=["of a table", "with events"])
def test_propose_prints_what_python_gets(clone, operated, arguments):
    given = {name: value for name, value in arguments.items() if name != "model"}
    with duckdb.connect(clone / examples.DATABASE, read_only=True) as db:
        found = propose(db, arguments["model"], None, {name: name for name in given.get("events", [])}, **given)
    assert found["yaml"].strip() in operated
