"""`dbt-encoders sql` prints what `Compiler` gives."""

import json

import duckdb
import pytest
import yaml

from dbt_encoders import Compiler
from dbt_encoders.__main__ import main

pytestmark = pytest.mark.duckdb_only

SPEC = {"target": "y", "row_id": "id", "encoders": [{"method": "out_of_fold", "columns": ["city"]}]}
RECENT = {"time": "at", "encoders": [{"method": "history", "columns": ["city"], "windows": [{"days": 7}]}]}
CALLS = [
    ("fit_transform", SPEC, "--relation a.train", {"relation": "a.train"}),
    ("fit", RECENT, "--relation t --as-of 2025-01-31", {"relation": "t", "as_of": "'2025-01-31'"}),
    ("fit", RECENT, "--relation t --as-of current_date", {"relation": "t", "as_of": "current_date"}),
    ("transform", SPEC, "--relation t --fitted f", {"relation": "t", "fitted": "f"}),
    ("point_in_time", RECENT, "--relation t --events e", {"relation": "t", "events": "e"}),
    (
        "cross_validation",
        SPEC,
        "--relation t --folds 3 --group-by [a,no]",
        {"relation": "t", "folds": 3, "group_by": ["a", "no"]},
    ),
    ("report", SPEC, "--relation t", {"relation": "t"}),
    ("drift", SPEC, "--relation t --fitted f", {"relation": "t", "fitted": "f"}),
    ("mapping", SPEC, "--fitted f", {"fitted": "f"}),
    ("export", SPEC, "--fitted f", {"fitted": "f"}),
    ("summarize", SPEC, "--relation t --period day", {"relation": "t", "period": "day"}),
    ("fit_from_summary", SPEC, "--summary s", {"summary": "s"}),
    (
        "split",
        None,
        '--by id --fractions {"a":0.5,"b":0.5} --seed 7',
        {"by": "id", "fractions": {"a": 0.5, "b": 0.5}, "seed": 7},
    ),
    ("fold", None, "--by Id --quote", {"by": "Id", "quote": True}),
    ("leave_one_out", None, "--column city --target y", {"column": "city", "target": "y"}),
]


@pytest.fixture
def sql(tmp_path, capsys):
    def run(verb, spec, options="", status=0):
        (tmp_path / "spec.yml").write_text(spec if isinstance(spec, str) else yaml.safe_dump(spec))
        assert main(["sql", verb, *([str(tmp_path / "spec.yml")] if spec else []), *options.split()]) == status
        return capsys.readouterr()[status]

    return run


@pytest.mark.parametrize(("verb", "spec", "options", "arguments"), CALLS)
def test_each_verb_takes_its_arguments(sql, verb, spec, options, arguments):
    expected = getattr(Compiler("postgres"), verb)(**arguments, **({"spec": spec} if spec else {}))
    assert sql(verb, spec, f"{options} --dialect postgres") == f"{expected}\n"


def test_outputs_are_json(sql):
    assert [each["name"] for each in json.loads(sql("outputs", SPEC))] == ["city_out_of_fold_encoded"]


def test_the_sql_runs_with_levels_as_typed(sql):
    query = sql("fit_transform", "encoders: [{method: one_hot, columns: [land], levels: [NO]}]", "--relation t")
    with duckdb.connect() as db:
        db.execute("create table t as from (values ('NO'), ('false')) as t (land)")
        assert sorted(db.execute(query).fetchall()) == [("NO", 1), ("false", 0)]


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("encoders: [{method: cuont, columns: [a]}]", "", "cuont"),
        ("encoders: [", "", "not valid YAML"),
        ("[1]", "", "spec"),
        (SPEC, "--dialect oracle", "Allowed: one of bigquery"),
    ],
)
def test_a_mistake_is_one_message(sql, spec, options, message):
    assert message in sql("fit", spec, f"--relation t {options}", status=1)
