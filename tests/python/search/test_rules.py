"""What a search keeps to: the kind of target, groups, time, weights, copies and limits."""

import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import yaml
from harness import Jinja, Table, call
from harness.agreement import assert_same_rows
from harness.planted import beside_group, cross, fit, idle, ratio, table
from sklearn.linear_model import LogisticRegression, Ridge

from dbt_encoders import Encoder, FrameEncoder
from dbt_encoders.__main__ import main
from dbt_encoders.frames import database
from dbt_encoders.runner import progress
from dbt_encoders.search import screening, search

pytestmark = [pytest.mark.duckdb_only, pytest.mark.filterwarnings("ignore:Search")]


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    """These effects are plain to any model."""
    trees = screening.boosted_trees
    monkeypatch.setattr("dbt_encoders.search.models.boosted_trees", lambda classes: trees(classes, 20))
    monkeypatch.setattr(screening, "ROUNDS", 15)


def added(encoder):
    return [line for line in encoder.proposal_.splitlines() if line.startswith("#   yes") and "dropping" not in line]


def test_the_same_spec_in_any_order_and_from_a_file(tmp_path, capsys):
    X, y = table(ratio)
    X["debt_per_income"] = X["income_per_debt"] = "taken"  # left out, and still no output may have their names
    rows = X.assign(late=y)
    first = fit(X, rows["late"])
    shuffled = rows.sample(frac=1, random_state=0)
    assert fit(shuffled[list(X)], shuffled["late"]).proposal_ == first.proposal_

    shuffled.to_csv(tmp_path / "train.csv", index=False)
    assert main(["propose", str(tmp_path / "train.csv"), "--target", "late", "--search"]) == 0
    job = capsys.readouterr().out
    assert yaml.safe_load(job)["spec"] == yaml.safe_load(first.proposal_) and first.spec_["combine"]
    (tmp_path / "job.yml").write_text(job)
    assert main(["encode", str(tmp_path / "job.yml")]) == 0


@pytest.mark.parametrize("labels", [["low", "mid", "high", "top"], [1, 2, 3, 4]])
def test_several_classes_within_max_outputs(labels):
    rng = np.random.default_rng(0)
    codes = rng.integers(4, size=(3, 600))
    X = pd.DataFrame({name: np.array(list("wxyz"))[each] for name, each in zip("abc", codes, strict=True)})
    names = fit(X, np.array(labels)[codes.sum(axis=0) % 4], max_outputs=30).get_feature_names_out()
    assert f"a__b__c_mean_{labels[2]}" in names and len(names) <= 30


def test_a_full_proposal_gets_no_more():
    encoder = fit(*table(ratio), max_outputs=1)
    assert len(encoder.get_feature_names_out()) == 4 and "fills max_outputs" in encoder.proposal_


def test_a_cross_that_only_names_the_group_is_of_no_use_for_new_groups():
    rng = np.random.default_rng(0)
    user = np.repeat(np.arange(80), 10)
    X = pd.DataFrame({name: rng.choice(list("stuvwxyz"), 80)[user] for name in "abc"})
    X["size"] = rng.normal(size=800)
    y = X["size"] + rng.normal(size=80)[user]
    assert added(fit(X, y))
    assert not added(fit(X.assign(user=user), y, group_by="user"))


def test_new_entries_follow_group_by():
    X, y = table(cross)
    entries = fit(X.assign(user=np.arange(600) // 4), y, group_by="user").spec_["encoders"]
    assert [
        each["group_by"] for each in entries if ["a", "b", "c"] in each["columns"] and "mean" in each["suffix"]
    ] == ["user"]


def test_what_has_stopped_helping_is_not_added():
    X, y = table(cross, 1000)
    y = np.where(np.arange(1000) < 550, y, X["idle0"] > 0)
    assert "a__b__c_mean" in fit(X, y).get_feature_names_out()
    assert "a__b__c_mean" not in fit(X.assign(day=np.arange(1000) // 10), y, time="day").get_feature_names_out()


def test_with_a_delay_means_come_from_the_past():
    X, y = table(cross, 1000)
    days = pd.Timestamp("2025-01-01") + pd.to_timedelta(np.arange(1000) // 10, "D")
    entries = fit(X.assign(day=days), y, time="day", delay={"days": 2}).spec_["encoders"]
    found = [each for each in entries if ["a", "b", "c"] in each["columns"] and each["suffix"] == "mean"]
    assert [(each["method"], each["delay"]) for each in found] == [("past_only", {"days": 2})]


def test_weights_say_which_rows_matter():
    X, y = table(cross, 1200)
    is_heavy = np.arange(1200) % 2 == 0
    y = np.where(is_heavy, X["idle0"] > 0, y)
    assert "a__b__c_mean" not in fit(X, y, weights=np.where(is_heavy, 1, 0.001)).get_feature_names_out()
    assert "a__b__c_mean" in fit(X, y, weights=np.where(is_heavy, 0.001, 1)).get_feature_names_out()


def test_copies_of_rows_make_no_cross_seem_to_help():
    rng = np.random.default_rng(0)
    X = idle(rng, 400, 8)
    y, copies = (X["idle0"] + rng.normal(size=400) > 0).to_numpy(), rng.integers(400, size=1200)
    assert not added(fit(X.iloc[copies], y[copies]))


def test_the_users_model_judges():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"width": rng.normal(size=400), "height": rng.normal(size=400), "gaps": np.arange(400) % 3 / 2})
    model = Ridge()
    encoder = fit(X, X["width"] * X["height"], model)
    assert "for Ridge on 400 rows" in encoder.proposal_ and not hasattr(model, "coef_")
    assert any(sorted(rule.get("product", [])) == ["height", "width"] for rule in encoder.spec_["combine"].values())
    assert not encoder.transform(X).isna().any(axis=None)


def test_a_wide_table_keeps_all_its_columns(monkeypatch):
    monkeypatch.setattr(search, "WIDEST", 4)
    X, y = table(ratio, columns=8)
    encoder = fit(X.assign(day=pd.date_range("2020-01-01", periods=600)[::-1]), y)
    assert encoder.spec_["combine"] and {"idle0", "idle6", "idle7_code"} <= set(encoder.get_feature_names_out())


def test_too_few_rows():
    with pytest.warns(UserWarning, match="too few rows"):
        fit(*table(ratio, 100))


@pytest.mark.parametrize(
    ("arguments", "y", "message"),
    [
        ({"search": "yes"}, [0.5, 1.5, 2.5], "search must be True, False, or"),
        ({"search": Ridge}, [0.5, 1.5, 2.5], "search must be True, False, or"),
        ({"search": True, "spec": {"keep": ["x"]}}, [0.5, 1.5, 2.5], "`search` says how to choose a spec"),
        ({"search": LogisticRegression()}, [0.5, 1.5, 2.5], "but y holds numbers"),
        ({"search": Ridge()}, ["a", "b", "c"], "but y holds classes"),
    ],
)
def test_refusals(arguments, y, message):
    with pytest.raises(ValueError, match=message):
        FrameEncoder(**arguments).fit(pd.DataFrame({"x": np.arange(30) / 7 % 1}), y * 10)


def test_progress_and_ctrl_c(monkeypatch, capsys):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setitem(sys.modules, "ipykernel", None)
    monkeypatch.setattr(database, "QUIET_SECONDS", None)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(screening.Screen, "picked", interrupted)
    encoder = FrameEncoder(search=True)
    with pytest.raises(KeyboardInterrupt):
        encoder.fit(*table(ratio))
    assert "search: trying arithmetic on two numbers" in capsys.readouterr().err and not hasattr(encoder, "spec_")


def test_a_searched_spec_gives_the_same_values_in_dbt_and_in_encoder(project, tmp_path):
    rng = np.random.default_rng(0)
    parts = [planted(rng, 1300) for planted in (ratio, beside_group, cross)]
    X = pd.DataFrame({"id": np.arange(1300)} | {name: own for columns, _ in parts for name, own in columns.items()})
    X["y"] = 3 * parts[0][1] + parts[1][1] + 2 * parts[2][1]
    train, new = X[:1200], X[1200:].drop(columns="y")
    encoder = fit(train.drop(columns="y"), train["y"], row_id="id")
    spec = yaml.safe_load(encoder.proposal_)
    assert (
        spec["combine"] and "a__b__c_mean" in encoder.get_feature_names_out() and "method: group" in encoder.proposal_
    )

    def loaded(rows, name):
        types = {each: {"i": "bigint", "f": "double"}.get(kind.kind, "text") for each, kind in rows.dtypes.items()}
        return project.load(Table(types, list(rows.itertuples(index=False, name=None))), name)

    project.write(
        {
            "models/fitted.sql": call("fit", loaded(train, "train"), spec),
            "models/scored.sql": call("transform", loaded(new, "new"), spec, Jinja("ref('fitted')")),
        }
    )
    project.dbt("run")
    encoder.export(tmp_path / "export.jsonl")
    rows = pa.Table.from_pandas(new).to_pylist()
    served = Encoder.load(tmp_path / "export.jsonl").transform_many(rows)
    assert_same_rows(project.read("scored").rows, [row | values for row, values in zip(rows, served, strict=True)])
