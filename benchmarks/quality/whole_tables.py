"""Whole tables with no spec: what `propose` chooses, beside what LightGBM, skrub and CatBoost do by themselves."""

from operator import itemgetter
from typing import Any

import pandas as pd
from sklearn.metrics import r2_score, roc_auc_score

from benchmarks.markdown import print_table
from benchmarks.quality.contestants import AUTOGLUON, DEFAULT, PEERS, RAW, SKRUB, scored
from benchmarks.quality.mixed_tables import HELD_APART, IN_VIEW
from benchmarks.quality.run import Run, show


def score(target: pd.Series, predictions: Any) -> float:
    return float((r2_score if target.dtype == float else roc_auc_score)(target, predictions))


def whole_tables(run: Run) -> None:
    names = [DEFAULT, *(name for name in run.chosen(PEERS) if name != AUTOGLUON)]
    for title, tables in {"in view": IN_VIEW, "held apart": HELD_APART}.items():
        results = {}
        for name, load in tables.items():
            table = load()
            results[name] = {each: scored(each, table, {}, score) for each in names}
            print(f"{name}: {results[name][DEFAULT][0]:.4f}", flush=True)
        scores, encoding, whole = (pd.DataFrame(results).map(itemgetter(at)) for at in range(3))
        scores["mean"] = scores.mean(axis=1)
        show(f"whole_tables_{title.replace(' ', '_')}", scores, title, DEFAULT, [*PEERS])
        times = {f"{name}, encoder": encoding.loc[name] for name in (DEFAULT, SKRUB) if name in names}
        times |= {f"{name}, in all": whole.loc[name] for name in (DEFAULT, RAW) if name in names}
        print_table(["seconds", *tables], ([name, *(f"{each:.1f}" for each in row)] for name, row in times.items()))
