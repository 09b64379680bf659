"""One protocol for every contestant: three folds, scored by AUC, or by R² where the target is a float."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.metrics import r2_score, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold

from benchmarks.quality.datasets import Dataset

# Takes the training levels, their target and the held-out levels. Gives the held-out rows' predictions.
Contestant = Callable[[pd.DataFrame, pd.Series, pd.DataFrame], Any]


def held_out(contestant: Contestant, dataset: Dataset) -> list[float]:
    levels, target = dataset.levels, dataset.target
    metric, folds = (r2_score, KFold) if target.dtype == float else (roc_auc_score, StratifiedKFold)
    return [
        float(metric(target.iloc[test], contestant(levels.iloc[train], target.iloc[train], levels.iloc[test])))
        for train, test in folds(3, shuffle=True, random_state=0).split(levels, target)
    ]


def lightgbm(train: pd.DataFrame, target: pd.Series, test: pd.DataFrame, **settings: Any) -> Any:
    model = (LGBMRegressor if target.dtype == float else LGBMClassifier)(
        **{"n_estimators": 200, "learning_rate": 0.04, "colsample_bytree": 0.7} | settings,
        random_state=0,
        deterministic=True,
        force_col_wise=True,
        n_jobs=1,
        verbose=-1,
    )
    model.fit(train, target)
    return np.asarray(model.predict_proba(test))[:, 1] if isinstance(model, LGBMClassifier) else model.predict(test)
