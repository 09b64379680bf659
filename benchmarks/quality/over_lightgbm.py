"""By how much each contestant's error is below that of LightGBM on the raw columns, with its own categories."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, root_mean_squared_error

from benchmarks.markdown import print_table
from benchmarks.quality.contestants import AUTOGLUON, DEFAULT, OURS, PEERS, PLAIN, TOLD, Settings, scored
from benchmarks.quality.mixed_tables import TRAINING_ROWS, Mixed
from benchmarks.quality.public_tables import FURTHER, RAW_FILES, TABARENA, Public, from_folder, from_r
from benchmarks.quality.run import Run

ROWS = TRAINING_ROWS + 10_000


def error(target: pd.Series, predictions: Any) -> float:
    if target.dtype == float:
        return float(root_mean_squared_error(target, predictions))
    return 1 - float(roc_auc_score(target, predictions))


def settings_for(table: Mixed) -> Settings:
    leaves = 31 if table.target.dtype == float else 12
    return {"n_estimators": 300, "colsample_bytree": 0.4, "max_bin": 63, "num_leaves": leaves}


def gain(name: str, table: Mixed, splits: int) -> tuple[float, float]:
    """The percentage, and the encoder's seconds. Both are means over the splits."""
    found = []
    for seed in range(splits):
        part = table.split(seed, ROWS)
        own, plain = (scored(each, part, settings_for(part), error) for each in (name, PLAIN))
        found.append([100 * (1 - own[0] / plain[0]), own[1]])
    percent, seconds = np.mean(found, axis=0)
    return float(percent), float(seconds)


def _compare(run: Run, tables: dict[str, Public], read: Callable[[str], pd.DataFrame], without: str = "") -> None:
    names = [name for name in {DEFAULT: None} | run.chosen(OURS | PEERS) if name not in (PLAIN, TOLD, without)]
    gains = {}
    for title, public in tables.items():
        table = public.of(read(title))
        found = {name: gain(name, table, run.splits) for name in names}
        print(
            f"{title}:", "; ".join(f"{name} {each:+.1f}% in {s:.1f} s" for name, (each, s) in found.items()), flush=True
        )
        gains[title] = [percent for percent, _ in found.values()]
    gains["*Mean*"] = list(np.mean(list(gains.values()), axis=0))
    print_table(["% less error", *names], ([title, *(f"{each:.1f}" for each in row)] for title, row in gains.items()))


def _own_copies(tables: dict[str, Public], run: Run) -> None:
    if run.tables is None:
        print(f"Skipped. Give --tables a folder with your own CSV files of {', '.join(tables)}.\n")
    else:
        _compare(run, tables, partial(from_folder, run.tables))


tabarena = partial(_own_copies, TABARENA)
raw_files = partial(_own_copies, RAW_FILES)
further_tables = partial(
    _compare, tables=FURTHER, read=from_r, without=AUTOGLUON
)  # whose environment comes with --tables
