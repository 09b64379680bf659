"""What a pipeline learned from its frame holds in the warehouse, or else the build stops."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest
from harness.claims import QUICK_ENGINES
from harness.warehouse import warehouse
from harness.written import SOURCES, assert_predicts, build, table_of
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline

from dbt_encoders import FrameEncoder, SpecError, write_dbt
from dbt_encoders.runner.runner import macros

DRAW = np.random.default_rng(0)
DAYS = [dt.date(2024, 1, 13) + dt.timedelta(n // 3) for n in range(45)]
X = pd.DataFrame({"shop": DRAW.choice(["m", "n's", "o"], 45), "size": DRAW.random(45), "day": DAYS, "id": range(45)})
Y = pd.Series(DRAW.random(45), name="y")
NEW = X[:9].assign(day=dt.date(2024, 2, 1), id=range(100, 109))


def written(project, spec, x=X, y=Y, model=None, **arguments):
    pipeline = make_pipeline(FrameEncoder({"keep": ["size"]} | spec), model or LinearRegression()).fit(x, y)
    write_dbt(pipeline, project.path, name="m", **SOURCES | {"row_id": "id"} | arguments)
    return pipeline


def built(project, train=None, score=NEW, day="date"):
    project.load(table_of(X.assign(y=Y) if train is None else train, day=day), "train")
    project.load(table_of(score, day=day), "score")
    return build(project, "m")


def edit(project, old, new):
    file = project.path / "macros/m/m_spec.sql"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


CODES = {
    "derive": {"band": {"from": "size", "bins": {"quantiles": 3}}},
    "encoders": [
        {"method": "label", "columns": ["shop", "band"]},
        {"method": "labelcount", "columns": ["shop"]},
        {"method": "one_hot", "columns": ["shop"], "top": 2},
    ],
}


@pytest.mark.parametrize(
    "spec", [CODES, pytest.param(CODES | {"partition_by": "p"}, marks=pytest.mark.duckdb_only)], ids=["plain", "parts"]
)
def test_other_training_rows_renumber_no_code_and_move_no_edge(project, spec):
    x, new = X.assign(p=X.index % 2), NEW.assign(p=NEW.index % 2)
    pipeline = written(project, spec, x)
    train = pd.concat([x[x["shop"] != "m"], x.assign(shop="a", size=9.0)])
    assert_predicts(built(project, train, new), pipeline, new)


@pytest.mark.duckdb_only
def test_no_training_rows_build_as_under_dbts_empty_flag_and_score_nothing(project):
    written(project, CODES)
    assert built(project, X[:0], NEW[:0]).rows == []
    with pytest.raises(warehouse().errors, match="the fitted table"):
        built(project, X[:0])


@pytest.mark.duckdb_only
def test_a_y_of_classes_takes_the_name_of_its_column(project):
    y, spec = np.arange(45) % 4, {"encoders": [{"method": "out_of_fold", "columns": ["shop"]}]}
    pipeline = written(project, spec, y=y, model=LogisticRegression(), target="grade")
    assert_predicts(built(project, X.assign(grade=y)), pipeline, NEW)


@pytest.mark.duckdb_only
def test_the_positive_class_is_the_specs(project):
    y = pd.Series(np.where(Y > 0.5, "churned", "stayed"), name="y")
    spec = {"target": "y", "positive": "churned", "encoders": [{"method": "target_mean", "columns": ["shop"]}]}
    pipeline = written(project, spec, y=y, model=LogisticRegression())
    assert built(project, X.assign(y=y)).column("prediction", "id") == pytest.approx(pipeline.predict_proba(NEW)[:, 0])


@QUICK_ENGINES
def test_a_date_that_was_text_in_the_frame_must_be_a_date(project):
    def as_text(frame):
        return frame.assign(day=[f"{day:%m/%d/%Y}" for day in frame["day"]])

    pipeline = written(project, {"encoders": [{"method": "number", "columns": ["day"]}]}, as_text(X))
    assert_predicts(built(project), pipeline, as_text(NEW))
    with pytest.raises(warehouse().errors, match="trained on day as a date"):
        built(project, as_text(X), as_text(NEW), day="text")


@QUICK_ENGINES
@pytest.mark.parametrize(("size", "cause"), [("0.5", "size as a number"), (np.nan, "cannot take NULL.*in size")])
def test_an_input_that_the_library_would_refuse(project, size, cause):
    written(project, {"encoders": [{"method": "count", "columns": ["shop"]}]})
    with pytest.raises(warehouse().errors, match=cause):
        built(project, score=NEW.assign(size=size))


WEEK = {"time": "day", "encoders": [{"method": "history", "columns": ["shop"], "windows": [{"days": 7}]}]}


@QUICK_ENGINES
def test_the_fit_stands_where_the_notebooks_did_and_moves_on_with_the_rows(project):
    pipeline = written(project, WEEK, X[:30], Y[:30])
    project.load(table_of(NEW, day="date"), "score")
    for rows in (X[:30], X):
        project.load(table_of(rows, day="date"), "train")
        project.dbt("run")
        pipeline[0].fit(rows)
        assert_predicts(project.read("m_predictions"), pipeline, NEW)


MEANINGS = {
    "time": "day",
    "events": {"visits": {"time": "day", "keys": {"shop": "shop"}}},
    "encoders": [
        {"method": "target_mean", "columns": ["shop"], "smoothing": 2},
        {"method": "count", "columns": ["shop"], "scale": "log"},
        {"method": "history", "columns": ["shop"], "events": "visits"},
    ],
    "combine": {"mix": {"ratio": ["size", "shop_count_encoded"]}},
}


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ('"smoothing": 2', '"smoothing": 3', ["shop_target_mean_encoded"]),
        ('"smoothing": 2', '"smoothing": 2, "suffix": "other"', ["shop_target_mean_encoded"]),
        ('"log"', '"max"', ["shop_count_encoded", "mix"]),
        ('"ratio"', '"sum"', ["mix"]),
        ('{"shop": "shop"}', '{"shop": "other"}', ["shop_visits_count"]),
        ('"encoders": [', '"seed": 3, "encoders": [{"method": "count", "columns": ["size"]},', []),
    ],
)
def test_an_output_that_changes_its_meaning_stops_the_model(project, old, new, changed):
    pipeline = make_pipeline(FrameEncoder(MEANINGS | {"keep": ["size"]}, events={"visits": X}), LinearRegression())
    events = {"visits": SOURCES["train"]}
    write_dbt(pipeline.fit(X, Y), project.path, name="m", row_id="id", events=events, **SOURCES)
    edit(project, old, new)
    if not changed:
        assert_predicts(built(project), pipeline, NEW)
        return
    with pytest.raises(SpecError) as refusal:
        built(project, X.assign(y=Y, other="m"))
    assert [line.split()[4][:-1] for line in str(refusal.value).splitlines()[1:]] == changed


@pytest.mark.duckdb_only
def test_every_part_of_a_latest_level_is_in_its_meaning():
    def meaning(table="a", source="shop", key="id", **settings):
        derive = {"home": {"from": source, "latest": {"events": table, "columns": [key]}}}
        spec = {"time": "day", "events": {table: settings}, "derive": derive}
        spec["encoders"] = [{"method": "count", "columns": ["home"]}]
        return macros()._meanings(macros()._read_spec(spec))["home_count_encoded"]

    changes = [{}, {"table": "b"}, {"source": "x"}, {"key": "x"}, {"time": "x"}, {"delay": 1}, {"keys": {"id": "y"}}]
    assert len({meaning(**change) for change in changes}) == len(changes)
