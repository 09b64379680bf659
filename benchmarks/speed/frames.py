"""`FrameEncoder` from frame to frame, with compiling: beside scikit-learn, on one row, and with no spec."""

import time
import timeit
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import duckdb
import numpy as np
import pandas as pd
from sklearn.preprocessing import TargetEncoder

from benchmarks.process import run_alone
from benchmarks.speed.checks import WrongValues
from benchmarks.speed.data import generate, skewed, uniform
from benchmarks.speed.section import Section
from dbt_encoders import FrameEncoder
from dbt_encoders.compiler import proposing

LEVELS = [10, 40, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000]
COLUMNS = {f"c{n}": f"'level_' || floor({levels} * {uniform(n)} ** 3)::bigint" for n, levels in enumerate(LEVELS)}
SPEC = {"encoders": [{"method": "out_of_fold", "columns": list(COLUMNS)}]}
KINDS = [
    lambda n: skewed(10 ** (1 + n % 5), n),
    lambda n: f"floor(5000 * {uniform(n)})::bigint",
    lambda n: f"round(100 * {uniform(n)}, 2)",
]
WIDE = {f"c{n}": KINDS[n % 3](n) for n in range(58)} | {"day": f"date '2025-01-01' + (365 * {uniform(58)})::integer"}


def _fit_transform(encoder: Any, data: Path) -> tuple[float, float]:
    """Its seconds, and the outputs' mean correlation with the target. The two draw other folds, so values differ."""
    rows = pd.read_parquet(data / "train.parquet")
    start = time.perf_counter()
    encoded = np.asarray(encoder.fit_transform(rows[list(COLUMNS)], rows["y"]))
    seconds = time.perf_counter() - start
    return seconds, float(np.mean([np.corrcoef(column, rows["y"])[0, 1] for column in encoded.T[:4]]))


def beside_sklearn(section: Section) -> None:
    for rows, limit in ((100_000, 1 / 1.25), (1_000_000, 3)):
        data = generate("frames", section.rows(rows), COLUMNS, is_binary=False)
        encoders = [FrameEncoder(SPEC), TargetEncoder()]
        turns = [
            [run_alone(partial(_fit_transform, each, data)).result for each in encoders] for _ in range(section.repeats)
        ]
        (ours, found), (peer, expected) = np.median(turns, axis=0)
        if not abs(found - expected) < 0.02:
            raise WrongValues(f"The outputs correlate {found} with the target, and scikit-learn's {expected}")
        title = f"frames, {section.rows(rows):,} rows"
        section.figure(f"{title}: seconds", ours)
        section.figure(f"{title}: speed-up over scikit-learn", peer / ours, limit, more_is_better=True)
    train = pd.read_parquet(data / "train.parquet")
    encoder, row = FrameEncoder(SPEC).fit(train[list(COLUMNS)], train["y"]), train[list(COLUMNS)][:1]
    calls = timeit.repeat(partial(encoder.transform, row), number=1, repeat=50)
    section.figure("frames, `transform` of one row: milliseconds, median of 50", 1000 * median(calls), 10)
    section.figure("the same, the slowest call, which loads the look-up", 1000 * max(calls))


def _propose(data: Path) -> None:
    with duckdb.connect() as db:
        db.execute("set enable_progress_bar = false")
        db.read_parquet(str(data / "train.parquet")).create_view("train")
        spec = proposing.propose(db, "train", target="y")["spec"]
    if not any("c3" in entry["columns"] for entry in spec["encoders"]):
        raise WrongValues("The spec leaves out c3, which moves the target")


def propose(section: Section) -> None:
    job = partial(_propose, generate("wide", section.rows(1_000_000), WIDE))
    section.figure("`propose` on a million rows of 60 columns, seconds", run_alone(job).seconds, 30)
