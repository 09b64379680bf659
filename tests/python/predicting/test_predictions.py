"""What `write_dbt` writes gives the library's own predictions."""

import lightgbm as lgb
import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from harness import Table
from harness.claims import QUICK_ENGINES
from harness.written import SOURCES, assert_predicts, build, table_of, thresholds
from sklearn import ensemble, linear_model
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from dbt_encoders import FrameEncoder, write_dbt

ODD, TOWN = "it's 5% é $x", "home town"
SPEC = {
    "keep": ["amount", ODD, "visits", "is_new"],
    "encoders": [{"method": "out_of_fold", "columns": [TOWN]}, {"method": "label", "columns": ["shop"]}],
}
TREES = {"n_estimators": 6, "n_jobs": 1}
LIGHT = TREES | {"verbose": -1, "min_child_samples": 3, "num_leaves": 8}


def orders(count, seed):
    """`visits` is never NULL here."""
    draw = np.random.default_rng(seed)

    def with_gaps(values):
        return np.where(draw.random(count) < 0.2, np.nan, values)

    X = pd.DataFrame({"amount": with_gaps(draw.normal(0, 3, count).round(1)), ODD: with_gaps(draw.random(count))})
    X["visits"], X["is_new"] = draw.integers(-2, 3, count).astype(float), draw.random(count) < 0.5
    X[TOWN], X["shop"] = draw.choice(["a", "b", "c", None], count), draw.choice(["x", "y's", "{z}\\"], count)
    signal = X["amount"].fillna(5) + 4 * X[ODD].isna() + X["visits"] + X["is_new"] + 3 * (X[TOWN] == "a")
    signal += 3 * (X["shop"] == "x") + draw.normal(size=count)
    third = pd.qcut(signal, 3, labels=False)
    targets = {"price": 1000 + 50 * signal, "rate": np.exp(signal / 9), "won": (signal > 4).astype(int), "third": third}
    labels = {"outcome": np.where(signal > 4, "won", "lost"), "size": np.array(["l", "m's", "x l"])[third]}
    return X, pd.DataFrame(targets | labels)


X, Y = orders(150, 0)
NEW = orders(40, 1)[0].assign(visits=lambda new: new["visits"].mask(new.index % 5 == 0))


def between():
    return [SimpleImputer(add_indicator=True), StandardScaler()]


def boosted(task, **settings):
    return getattr(ensemble, f"HistGradientBoosting{task}")(max_iter=6, min_samples_leaf=3, **settings)


# Each pipeline's target, and its steps after the encoder.
KINDS = {
    "lightgbm_number": ("price", [lgb.LGBMRegressor(**LIGHT)]),
    "lightgbm_two": ("outcome", [lgb.LGBMClassifier(**LIGHT)]),
    "lightgbm_several": ("size", [*between(), lgb.LGBMClassifier(**LIGHT)]),
    "xgboost_number": ("price", [StandardScaler(), xgb.XGBRegressor(**TREES)]),
    "xgboost_two": ("won", [xgb.XGBClassifier(**TREES)]),
    "xgboost_several": ("third", [xgb.XGBClassifier(**TREES)]),
    "boosting_number": ("price", [boosted("Regressor")]),
    "boosting_two": ("won", [SimpleImputer(strategy="median"), boosted("Classifier")]),
    "boosting_several": ("third", [boosted("Classifier")]),
    "linear_number": ("price", [*between(), linear_model.Ridge()]),
    "linear_two": ("outcome", [StandardScaler(), *between(), "passthrough", linear_model.LogisticRegression()]),
    "linear_several": ("size", [*between(), linear_model.LogisticRegression()]),
}
SETTINGS = {
    "lightgbm_poisson": ("rate", [lgb.LGBMRegressor(objective="poisson", **LIGHT)]),
    "lightgbm_sigmoid": ("won", [lgb.LGBMClassifier(sigmoid=0.5, **LIGHT)]),
    "lightgbm_forest": ("won", [lgb.LGBMClassifier(boosting_type="rf", subsample=0.7, subsample_freq=1, **LIGHT)]),
    "lightgbm_softmax_of_two": ("won", [lgb.LGBMClassifier(objective="multiclass", num_class=2, **LIGHT)]),
    "xgboost_gamma": ("rate", [xgb.XGBRegressor(objective="reg:gamma", **TREES)]),
    "xgboost_forest": ("third", [xgb.XGBRFClassifier(**TREES)]),
    "xgboost_many": ("price", [xgb.XGBRegressor(n_estimators=130, max_depth=2, n_jobs=1)]),
    "xgboost_one_large_tree": ("price", [xgb.XGBRegressor(n_estimators=1, max_depth=0, reg_lambda=0, n_jobs=1)]),
    "boosting_poisson": ("rate", [boosted("Regressor", loss="poisson")]),
    "linear_poisson": ("rate", [*between(), linear_model.PoissonRegressor()]),
    "linear_lasso": ("price", [SimpleImputer(strategy="constant"), linear_model.Lasso(alpha=20)]),
}


def written(project, name, target, steps):
    """Its `y` has no name, and its rows no id."""
    pipeline = make_pipeline(FrameEncoder(SPEC), *steps).fit(X, Y[target].to_numpy())
    write_dbt(pipeline, project.path, name=name, target=target, row_id="id", **SOURCES)
    return pipeline


def load(project, names):
    """Returns the rows to score, which lie on thresholds and beside them. Half of their gaps are NaN and not NULL."""
    cuts = np.unique([0, *(cut for name in names for cut in thresholds(project, name, "amount")[::3])])
    near = [*cuts, *np.nextafter(cuts, np.inf), *X["amount"][:20], -1.0000000180025095e-35]
    new = pd.concat([NEW, NEW.sample(len(near), replace=True, random_state=0).assign(amount=near)], ignore_index=True)
    table = table_of(new.assign(id=new.index + 1000))
    rows = [row | ({ODD: np.nan} if row[ODD] is None and row["id"] % 2 else {}) for row in table.rows]
    project.load(Table(table.types, rows), "score")
    project.load(table_of(X.join(Y).assign(id=X.index)), "train")
    return new


@pytest.mark.duckdb_only
def test_each_kind_of_model_through_dbt(project):
    pipelines = {name: written(project, name, *each) for name, each in KINDS.items()}
    new = load(project, KINDS)
    project.dbt("build")
    for name, pipeline in pipelines.items():
        assert_predicts(project.read(f"{name}_predictions"), pipeline, new)


@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=QUICK_ENGINES) for name in ("xgboost_number", "lightgbm_several", "linear_two")),
        *(pytest.param(name, marks=pytest.mark.duckdb_only) for name in SETTINGS),
    ],
)
def test_objectives_and_settings(project, name):
    pipeline = written(project, name, *(KINDS | SETTINGS)[name])
    new = load(project, [name])
    assert_predicts(build(project, name), pipeline, new)


@pytest.mark.duckdb_only
@pytest.mark.parametrize("library", ["lightgbm", "xgboost"])
def test_trees_after_early_stopping_are_left_out(project, library):
    encoder, settings = FrameEncoder(SPEC), {"n_estimators": 50, "learning_rate": 0.9, "early_stopping_rounds": 3}
    features, y = encoder.fit_transform(X, Y["price"]).to_numpy(float), Y["price"].to_numpy()
    model = lgb.LGBMRegressor(**LIGHT | settings) if library == "lightgbm" else xgb.XGBRegressor(**TREES | settings)
    pipeline = make_pipeline(encoder, model.fit(features[:99], y[:99], eval_set=[(features[99:], y[99:])]))
    write_dbt(pipeline, project.path, name="early", row_id="id", **SOURCES)
    new = load(project, ["early"])
    expected = model.predict(encoder.transform(new).to_numpy(float))
    assert build(project, "early").column("prediction", "id") == pytest.approx(expected, rel=0, abs=1e-6)


def test_200_trees_of_31_leaves(project):
    draw = np.random.default_rng(0)
    wide = pd.DataFrame(draw.normal(size=(3000, 8))).add_prefix("a_name_as_long_as_an_output_s_")
    wide = wide.mask(draw.random(wide.shape) < 0.1)
    model = lgb.LGBMClassifier(n_estimators=200, num_leaves=31, min_child_samples=5, n_jobs=1, verbose=-1)
    pipeline = make_pipeline(
        FrameEncoder({"keep": list(wide), "combine": {"total": {"sum": list(wide)[:2]}}}), model
    ).fit(wide, draw.random(3000) < 0.5)
    assert {tree["num_leaves"] for tree in model.booster_.dump_model()["tree_info"]} == {31}
    files = write_dbt(pipeline, project.path, name="wide", row_id="id", **SOURCES)
    assert "wide_part_1.sql" in [file.name for file in files]
    for name in SOURCES:
        project.load(table_of(wide[:30].assign(id=range(30))), name)
    assert_predicts(build(project, "wide"), pipeline, wide[:30])
