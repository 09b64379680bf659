"""Those who get a whole table and no spec. Each gives its predictions for the held-out rows."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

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


def encoded(make: Callable[[], Any], table: Mixed, settings: Settings) -> tuple[Any, float]:
    train, target, test, _ = table.parts()
    start, encoder = time.process_time(), make()
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", UserWarning)
        warnings.filterwarnings("error", ".*gives the target away")  # these tables are honest
        features = [encoder.fit_transform(train, target), encoder.transform(test)]
    seconds = time.process_time() - start
    return lightgbm(features[0].to_numpy(float), target, features[1].to_numpy(float), **settings), seconds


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
OURS: dict[str, Contestant] = {DEFAULT: partial(encoded, FrameEncoder)}
PEERS: dict[str, Contestant] = {
    PLAIN: _plain_lightgbm,
    SKRUB: partial(encoded, lambda: TableVectorizer(high_cardinality=StringEncoder(random_state=0))),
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
