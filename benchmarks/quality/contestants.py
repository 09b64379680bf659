"""Those who get a whole table and no spec. Each gives its predictions for the held-out rows."""

import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from skrub import StringEncoder, TableVectorizer
from threadpoolctl import threadpool_limits

from benchmarks.quality.cache import peer_scores
from benchmarks.quality.datasets import numbered
from benchmarks.quality.mixed_tables import Mixed
from benchmarks.quality.peers import CATBOOST
from benchmarks.quality.scoring import lightgbm
from dbt_encoders import FrameEncoder

Settings = dict[str, Any]  # LightGBM's, where they differ from those of `scoring`
# Gives the predictions, and the processor's seconds that it spent on encoding.
Contestant = Callable[[Mixed, Settings], tuple[Any, float]]


AUTOGLUON_SCRIPT = [Path(sys.prefix, "autogluon", "bin", "python"), Path(__file__).with_name("with_autogluon.py")]
# Two models learn from each search, so its features are kept by the hash of their table.
_searches: dict[int, tuple[Any, Any, float]] = {}


def _features(make: Callable[[], Any], table: Mixed) -> tuple[Any, Any, float]:
    train, target, test, _ = table.parts()
    start, encoder = time.process_time(), make()
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", UserWarning)
        warnings.filterwarnings("error", ".*gives the target away")  # these tables are honest
        features = [encoder.fit_transform(train, target), encoder.transform(test)]
    return features[0].to_numpy(float), features[1].to_numpy(float), time.process_time() - start


def encoded(make: Callable[[], Any], table: Mixed, settings: Settings) -> tuple[Any, float]:
    train, test, seconds = _features(make, table)
    return lightgbm(train, table.parts()[1], test, **settings), seconds


def _searched(table: Mixed, settings: Settings, for_catboost: bool = False) -> tuple[Any, float]:
    if (key := int(pd.util.hash_pandas_object(table.rows).sum())) not in _searches:
        _searches[key] = _features(partial(FrameEncoder, search=True), table)
    train, test, seconds = _searches[key]
    if for_catboost:
        return _catboost(Mixed(pd.DataFrame(np.vstack([train, test])), table.target), settings)[0], seconds
    return lightgbm(train, table.parts()[1], test, **settings), seconds


def _autogluon(table: Mixed, settings: Settings) -> tuple[Any, float]:
    # Parquet would turn a category of integers back into numbers.
    words = {name: "level " + table.rows[name].astype("string") for name in table.rows.select_dtypes("category")}
    train, target, test, _ = Mixed(table.rows.assign(**words), table.target).parts()
    with tempfile.TemporaryDirectory() as folder:
        train.assign(_target=target).to_parquet(Path(folder, "train.parquet"))
        test.to_parquet(Path(folder, "test.parquet"))
        seconds = float(
            subprocess.run([*AUTOGLUON_SCRIPT, folder], check=True, stdout=subprocess.PIPE).stdout.split()[-1]
        )
        train, test = (np.load(Path(folder, f"{part}.npy")) for part in ("train", "test"))
    return lightgbm(train, target, test, **settings), seconds


def _plain_lightgbm(table: Mixed, settings: Settings) -> tuple[Any, float]:
    """Text goes in as LightGBM's own categories, and dates as numbers."""
    rows = _dates_as_numbers(table.rows)
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude=["number", "bool"]), "category"))
    train, target, test, _ = Mixed(numbered(rows), table.target).parts()
    return lightgbm(train, target, test, **settings), 0


def _catboost(table: Mixed, settings: Settings, told: bool = False) -> tuple[Any, float]:
    rows = _dates_as_numbers(table.rows)
    words = [*rows.select_dtypes(exclude="number"), *(table.ids if told else [])]
    rows = rows.assign(**{name: rows[name].astype("string").fillna("").astype(object) for name in words})
    train, target, test, _ = Mixed(rows, table.target).parts()
    roles = {"cat_features": [name for name in words if name not in table.texts], "text_features": table.texts or None}
    if target.dtype == float:
        return CatBoostRegressor(**roles, **CATBOOST).fit(train, target).predict(test, thread_count=1), 0
    return CatBoostClassifier(**roles, **CATBOOST).fit(train, target).predict_proba(test, thread_count=1)[:, 1], 0


def _dates_as_numbers(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(**{name: rows[name].astype("int64") for name in rows.select_dtypes("datetime")})


DEFAULT, PLAIN, SKRUB = "FrameEncoder()", "plain LightGBM", "skrub TableVectorizer"
RAW, TOLD = "CatBoost", "CatBoost, told the ids"
SEARCH, ON_SEARCHED, AUTOGLUON = "FrameEncoder(search=True)", "CatBoost on the searched features", "AutoGluon"
OURS: dict[str, Contestant] = {
    DEFAULT: partial(encoded, FrameEncoder),
    SEARCH: _searched,
    ON_SEARCHED: partial(_searched, for_catboost=True),
}
PEERS: dict[str, Contestant] = {
    PLAIN: _plain_lightgbm,
    SKRUB: partial(encoded, lambda: TableVectorizer(high_cardinality=StringEncoder(random_state=0))),
    AUTOGLUON: _autogluon,
    RAW: _catboost,
    TOLD: partial(_catboost, told=True),
}


def scored(name: str, table: Mixed, settings: Settings, measure: Callable[[pd.Series, Any], float]) -> list[float]:
    """The measure of one contestant's predictions, and the processor's seconds for its encoder and in all."""

    def run() -> list[float]:
        start = time.process_time()
        predictions, seconds = (OURS | PEERS)[name](table, settings)
        return [measure(table.parts()[3], predictions), seconds, time.process_time() - start]

    name = RAW if name == TOLD and not table.ids else name
    if name in OURS:
        return run()
    return peer_scores(f"{name}, {settings}, {measure.__name__}", table.rows.assign(_target=table.target), run)
