"""Whole tables with no spec: what `propose` chooses, beside what skrub and CatBoost do by themselves."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from sklearn.metrics import r2_score, roc_auc_score
from skrub import StringEncoder, TableVectorizer
from threadpoolctl import threadpool_limits

from benchmarks.markdown import print_table
from benchmarks.quality.cache import peer_scores
from benchmarks.quality.mixed_tables import HELD_APART, IN_VIEW, Mixed
from benchmarks.quality.peers import CATBOOST
from benchmarks.quality.run import Run, show
from benchmarks.quality.scoring import lightgbm
from dbt_encoders import FrameEncoder

OURS, SKRUB, RAW, TOLD = "FrameEncoder()", "skrub TableVectorizer", "CatBoost", "CatBoost, told the ids"
PEERS = dict.fromkeys([SKRUB, RAW, TOLD])


def _encoded(make: Callable[[], Any], table: Mixed) -> list[float]:
    """The score, and the processor's seconds for the encoder and in all."""
    train, target, test, _ = table.parts()
    start, encoder = time.process_time(), make()
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.filterwarnings("error", ".*gives the target away")  # these tables are honest
        features = [encoder.fit_transform(train, target), encoder.transform(test)]
    encoded = time.process_time()
    predictions = lightgbm(features[0].to_numpy(float), target, features[1].to_numpy(float))
    return [_score(table, predictions), encoded - start, time.process_time() - start]


def _catboost(table: Mixed, ids: list[str]) -> list[float]:
    rows, start = table.rows, time.process_time()
    words = [*rows.select_dtypes(exclude=["number", "datetime"]), *ids]
    rows = rows.assign(**{name: rows[name].astype("string").fillna("").astype(object) for name in words})
    rows = rows.assign(**{name: rows[name].astype("int64") for name in rows.select_dtypes("datetime")})
    train, target, test, _ = Mixed(rows, table.target).parts()
    roles = {"cat_features": [name for name in words if name not in table.texts], "text_features": table.texts or None}
    if target.dtype == float:
        predictions = CatBoostRegressor(**roles, **CATBOOST).fit(train, target).predict(test, thread_count=1)
    else:
        predictions = (
            CatBoostClassifier(**roles, **CATBOOST).fit(train, target).predict_proba(test, thread_count=1)[:, 1]
        )
    return [_score(table, predictions), 0, time.process_time() - start]


def _score(table: Mixed, predictions: Any) -> float:
    return float((r2_score if table.target.dtype == float else roc_auc_score)(table.parts()[3], predictions))


def peer(name: str, table: Mixed) -> list[float]:
    jobs = {
        SKRUB: partial(_encoded, lambda: TableVectorizer(high_cardinality=StringEncoder(random_state=0)), table),
        RAW: partial(_catboost, table, []),
        TOLD: partial(_catboost, table, table.ids),
    }
    name = RAW if name == TOLD and not table.ids else name
    return peer_scores(name, table.rows.assign(y=table.target), jobs[name])


def ours(table: Mixed) -> list[float]:
    return _encoded(FrameEncoder, table)


def whole_tables(run: Run) -> None:
    for title, tables in {"in view": IN_VIEW, "held apart": HELD_APART}.items():
        results = {}
        for name, load in tables.items():
            table = load()
            results[name] = {OURS: ours(table)} | {each: peer(each, table) for each in run.chosen(PEERS)}
            print(f"{name}: {results[name][OURS][0]:.4f}", flush=True)
        scores, encoding, whole = (pd.DataFrame(results).map(itemgetter(at)) for at in range(3))
        show(f"whole_tables_{title.replace(' ', '_')}", scores.assign(mean=scores.mean(axis=1)), title, OURS, [*PEERS])
        times = {f"{name}, encoder": encoding.loc[name] for name in (OURS, SKRUB) if name in encoding.index}
        times |= {f"{name}, in all": whole.loc[name] for name in (OURS, RAW) if name in whole.index}
        print_table(["seconds", *tables], ([name, *(f"{each:.1f}" for each in row)] for name, row in times.items()))
