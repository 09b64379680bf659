"""What `write_dbt` refuses, and which files it touches."""

import lightgbm as lgb
import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from harness.written import SOURCES, assert_predicts, build, table_of
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from dbt_encoders import FrameEncoder, write_dbt

pytestmark = pytest.mark.duckdb_only

X = pd.DataFrame({"shop": list("abc") * 40, "size": np.arange(120.0) % 7})
Y = np.arange(120) % 3
SPEC = {"keep": ["size"], "encoders": [{"method": "label", "columns": ["shop"]}]}
TREES = {"n_estimators": 2, "n_jobs": 1}
LIGHT = TREES | {"verbose": -1}
ENCODER = FrameEncoder(SPEC).fit(X)


def fitted(*steps, **arguments):
    """`arguments` are for the last step's `fit`."""
    last = {f"{type(steps[-1]).__name__.lower()}__{name}": value for name, value in arguments.items()}
    return make_pipeline(ENCODER, *make_pipeline(*steps).fit(ENCODER.transform(X), Y, **last).named_steps.values())


def squares(y, predicted):
    return predicted - y, np.ones_like(y, float)


class Clipped(Ridge):
    pass


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: shop\nmodel-paths: [sql]\n")
    return tmp_path


def write(pipeline, folder, **arguments):
    return write_dbt(pipeline, folder, **{"name": "m", "row_id": "id"} | SOURCES | arguments)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("m_*")}


@pytest.mark.parametrize(
    ("steps", "arguments", "named"),
    [
        ([RandomForestRegressor(2)], {}, "RandomForestRegressor"),
        ([RidgeClassifier()], {}, "RidgeClassifier"),
        ([Clipped()], {}, "Clipped"),
        ([MinMaxScaler(), Ridge()], {}, "MinMaxScaler"),
        ([SimpleImputer(missing_values=0), Ridge()], {}, "SimpleImputer with missing_values=0"),
        ([SGDClassifier()], {}, "the loss hinge"),
        ([SGDClassifier("log_loss", random_state=0)], {}, "SGDClassifier with these settings"),
        ([HistGradientBoostingRegressor(max_iter=2, categorical_features=[1])], {}, "categorical splits"),
        ([lgb.LGBMRegressor(**LIGHT)], {"categorical_feature": [1]}, "categorical splits"),
        ([lgb.LGBMRegressor(linear_tree=True, **LIGHT)], {}, "linear_tree"),
        ([lgb.LGBMRegressor(zero_as_missing=True, **LIGHT)], {}, "zero_as_missing"),
        ([lgb.LGBMRegressor(reg_sqrt=True, **LIGHT)], {}, "reg_sqrt"),
        ([lgb.LGBMRegressor(objective=squares, **LIGHT)], {}, "the objective custom"),
        ([lgb.LGBMClassifier(objective="multiclassova", **LIGHT)], {}, "the objective multiclassova"),
        ([xgb.XGBRegressor(objective=squares, **TREES)], {}, "the objective custom"),
        ([xgb.XGBRegressor(booster="gblinear", **TREES)], {}, "the booster gblinear"),
        ([xgb.XGBRegressor(missing=0, **TREES)], {}, "missing=0"),
        ([xgb.XGBClassifier(multi_strategy="multi_output_tree", **TREES)], {}, "multi_output_tree"),
        ([xgb.XGBRegressor(feature_types=["q", "c"], enable_categorical=True, **TREES)], {}, "categorical splits"),
    ],
)
def test_what_is_not_translated_is_refused_by_name(folder, steps, arguments, named):
    with pytest.raises(ValueError, match=f"does not translate .*{named}"):
        write(fitted(*steps, **arguments), folder)
    assert contents(folder) == {}


@pytest.mark.parametrize(
    ("pipeline", "arguments", "cause"),
    [
        (Ridge(), {}, "takes a Pipeline"),
        (make_pipeline(SimpleImputer(), Ridge()), {}, "must start with FrameEncoder"),
        (make_pipeline(FrameEncoder(), Ridge()), {}, "not fitted"),
        (make_pipeline(ENCODER, Ridge()), {}, "not fitted"),
        (fitted(Ridge()), {"row_id": None}, "Pass row_id"),
        (fitted(Ridge()), {"name": "../m"}, "name must be"),
        (fitted(Ridge()), {"train": "train"}, "train must be a call"),
        (fitted(Ridge()), {"events": {"orders": "ref('orders')"}}, "each table of the spec"),
    ],
)
def test_a_wrong_call(folder, pipeline, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        write(pipeline, folder, **arguments)


def test_a_folder_that_is_no_project(tmp_path):
    with pytest.raises(ValueError, match=r"no dbt_project\.yml"):
        write(fitted(Ridge()), tmp_path)


def test_it_replaces_its_own_files_and_removes_those_left_over(folder):
    first = write(fitted(Ridge()), folder, period="day")
    assert folder / "sql/m/m_log.sql" in first
    first[0].write_bytes(first[0].read_bytes().replace(b"\n", b"\r\n"))
    (folder / "sql/m/m_notes.sql").write_text("select 1")
    second = write(fitted(LinearRegression()), folder)
    assert contents(folder).keys() == {path.name for path in second} | {"m_notes.sql"}
    assert b"LinearRegression" in contents(folder)["m_predictions.sql"]


@pytest.mark.parametrize("file", ["macros/m/m_spec.sql", "sql/m/m_log.sql"])
def test_one_edited_file_keeps_all_as_they_are(folder, file):
    write(fitted(Ridge()), folder, period="day")
    (folder / file).write_text((folder / file).read_text() + "-- mine\n")
    before = contents(folder)
    with pytest.raises(FileExistsError, match=file):
        write(fitted(LinearRegression()), folder)
    assert contents(folder) == before


def test_a_file_of_someone_else_is_kept(folder):
    (folder / "sql/m").mkdir(parents=True)
    (folder / "sql/m/m_fit.sql").write_text("select 1")
    with pytest.raises(FileExistsError, match=r"m_fit\.sql"):
        write(fitted(Ridge()), folder)
    assert contents(folder) == {"m_fit.sql": b"select 1"}


def test_names_and_levels_that_look_like_jinja_stay_text(project):
    odd = X.set_axis(['{% raw %} "a"', "{{ 1 }} #} -- b"], axis=1).replace({"a": "{% endmacro %}\n'"})
    spec = {"encoders": [{"method": "label", "columns": [odd.columns[0]]}]}
    pipeline = make_pipeline(FrameEncoder(spec), Ridge()).fit(odd, Y)
    write(pipeline, project.path, row_id="order #")
    for name in SOURCES:
        project.load(table_of(odd.assign(**{"order #": odd.index})), name)
    assert_predicts(build(project, "m"), pipeline, odd, "order #")
    project.dbt("run")
    assert_predicts(project.read("m_predictions"), pipeline, odd, "order #")
