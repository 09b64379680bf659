"""What people use instead, each with its default settings."""

from functools import partial
from itertools import combinations
from typing import Any

import category_encoders
import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import TargetEncoder

from benchmarks.quality.scoring import Contestant, lightgbm

CATBOOST = {"random_seed": 0, "thread_count": 1, "verbose": False, "allow_writing_files": False}


def _encoded(encoder: Any, train: pd.DataFrame, target: pd.Series, test: pd.DataFrame) -> Any:
    train, test = _as_categories(train, test)
    encoder = clone(encoder)
    return lightgbm(pd.DataFrame(encoder.fit_transform(train, target)), target, pd.DataFrame(encoder.transform(test)))


def _crossed_and_counted(encoder: Any, train: pd.DataFrame, target: pd.Series, test: pd.DataFrame) -> Any:
    """The keys and counts of `max_cross: 2`, made in pandas. An unseen level counts 1, as it does under `count`."""
    codes = pd.concat(_as_categories(train, test)).astype("int64")
    crosses = {f"{a}__{b}": codes[a] * (len(codes) + 1) + codes[b] for a, b in combinations(codes, 2)}
    keys = codes.assign(**crosses)
    size = len(train)
    counts = keys.apply(lambda key: key.map(key.iloc[:size].value_counts()).fillna(1))
    encoder = clone(encoder)
    means = np.vstack([encoder.fit_transform(keys.iloc[:size], target), encoder.transform(keys.iloc[size:])])
    features = pd.DataFrame(np.hstack([counts, means]))
    return lightgbm(features.iloc[:size], target, features.iloc[size:])


def _lightgbm_raw(train: pd.DataFrame, target: pd.Series, test: pd.DataFrame) -> Any:
    train, test = _as_categories(train, test)
    return lightgbm(train, target, test)


def catboost(train: pd.DataFrame, target: pd.Series, test: pd.DataFrame, **options: bool) -> Any:
    train, test = _as_categories(train, test)
    model = CatBoostClassifier(cat_features=list(train), **CATBOOST, **options)
    return model.fit(train, target).predict_proba(test)[:, 1]


def _as_categories(train: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Number the levels, NULL among them, since CatBoost takes no missing category."""
    codes = pd.concat([train, test]).apply(lambda levels: pd.factorize(levels, sort=True)[0] + 1).astype("category")
    return codes.iloc[: len(train)], codes.iloc[len(train) :]


SKLEARN = TargetEncoder(cv=StratifiedKFold(shuffle=True, random_state=0))
PEERS: dict[str, Contestant] = {
    "scikit-learn TargetEncoder": partial(_encoded, SKLEARN),
    "scikit-learn with the same crosses and counts": partial(_crossed_and_counted, SKLEARN),
    "category_encoders TargetEncoder": partial(_encoded, category_encoders.TargetEncoder()),
    "category_encoders LeaveOneOutEncoder": partial(_encoded, category_encoders.LeaveOneOutEncoder()),
    "category_encoders CatBoostEncoder": partial(_encoded, category_encoders.CatBoostEncoder()),
    "LightGBM on the raw columns": _lightgbm_raw,
    "CatBoost on the raw columns": catboost,
}
