"""The package's encodings as contestants: the macros' SQL, run on DuckDB."""

from typing import Any

import duckdb
import pandas as pd

from benchmarks import BUILD
from benchmarks.compiler import Spec, compile_models, spec_of, three_verbs
from benchmarks.quality.scoring import Contestant, lightgbm

FOLDER = BUILD / "quality"
Recipe = list[dict[str, Any]]  # a spec's entries, each to be applied to every column


def _recommended(max_cross: int = 2, **options: Any) -> Recipe:
    return [
        {"method": "count", "max_cross": max_cross, "include_self": False},
        {"method": "out_of_fold", "max_cross": max_cross, "noise": 0.02, **options},
    ]


CROSSED = "count + out_of_fold, max_cross: 2"
RECOMMENDED = "recommended: also include_self: false, noise: 0.02"
RECIPES: dict[str, Recipe] = {
    "label": [{"method": "label"}],
    "labelcount": [{"method": "labelcount"}],
    "count": [{"method": "count"}],
    "one_hot, top: 20": [{"method": "one_hot", "top": 20}],
    "target_mean": [{"method": "target_mean"}],
    "leave_one_out": [{"method": "leave_one_out"}],
    "leave_one_out, noise: 0.05": [{"method": "leave_one_out", "noise": 0.05}],
    "past_only, in row order": [{"method": "past_only", "time": "row_id", "delay": 0}],
    "out_of_fold, statistic: woe": [{"method": "out_of_fold", "statistic": "woe"}],
    "out_of_fold": [{"method": "out_of_fold"}],
    "count + out_of_fold": [{"method": "count"}, {"method": "out_of_fold"}],
    CROSSED: [{"method": "count", "max_cross": 2}, {"method": "out_of_fold", "max_cross": 2}],
    RECOMMENDED: _recommended(),
}
VARIANTS: dict[str, Recipe] = {
    "with max_cross: 3": _recommended(3),
    "with folds: 3": _recommended(folds=3),
    "with folds: 10": _recommended(folds=10),
    "with smoothing: 10": _recommended(smoothing=10),
    "with smoothing: per_level": _recommended(smoothing="per_level"),
    "with label": [*_recommended(), {"method": "label"}],
    "with label and smoothing: 10": [*_recommended(smoothing=10), {"method": "label"}],
    "without noise": _recommended(noise=0),
}


def spec_for(recipe: Recipe, columns: list[Any]) -> Spec:
    return spec_of(*(entry | {"columns": columns} for entry in recipe))


def compile_specs(tables: list[dict[str, Spec]]) -> list[dict[str, dict[str, str]]]:
    """The three models of each table's named specs."""
    return [{name: compile_models(three_verbs(spec, "ours")).sql for name, spec in specs.items()} for specs in tables]


def connect() -> duckdb.DuckDBPyConnection:
    """On one thread, sums come in one order, so every run gives the same digits."""
    return duckdb.connect(config={"threads": 1})


def encode(models: dict[str, str], train: pd.DataFrame, target: pd.Series, test: pd.DataFrame) -> list[pd.DataFrame]:
    """The encodings alone of the training and the test rows, in the order given. The test rows carry no target."""
    with connect() as connection:
        for name, rows in (("train", train.assign(y=target)), ("test", test)):
            connection.from_df(rows.reset_index(names="row_id")).create(name)
        for name, sql in models.items():
            connection.execute(f"create table {name} as {sql}")
        _, *features = models
        return [
            connection.table(name).df().set_index("row_id").loc[rows.index].filter(like="_encoded")
            for name, rows in zip(features, (train, test), strict=True)
        ]


def contestant(models: dict[str, str], learner: Contestant = lightgbm) -> Contestant:
    def predict(train: pd.DataFrame, target: pd.Series, test: pd.DataFrame) -> Any:
        train, test = encode(models, train, target, test)
        return learner(train, target, test)

    return predict
