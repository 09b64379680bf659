"""The package's encodings as contestants: `FrameEncoder` on a spec."""

from typing import Any

import pandas as pd

from benchmarks import BUILD
from benchmarks.compiler import Spec, spec_of
from benchmarks.quality.scoring import Contestant, lightgbm
from dbt_encoders import FrameEncoder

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


def encode(spec: Spec, train: pd.DataFrame, target: pd.Series, *tests: pd.DataFrame) -> list[pd.DataFrame]:
    """The encodings alone. A training row's id is its index, and test rows come after them all, with no target."""
    encoder = FrameEncoder(spec, keep="none")
    encoded = [encoder.fit_transform(train.assign(row_id=train.index), target)]
    return encoded + [encoder.transform(test.assign(row_id=train.index.max() + 1)) for test in tests]


def contestant(spec: Spec, learner: Contestant = lightgbm) -> Contestant:
    def predict(train: pd.DataFrame, target: pd.Series, test: pd.DataFrame) -> Any:
        train, test = encode(spec, train, target, test)
        return learner(train, target, test)

    return predict
