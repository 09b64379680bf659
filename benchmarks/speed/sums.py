"""Summing the training rows once, beside twice: for many crosses, for words, and on frames."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from benchmarks.compiler import Spec, compiled, spec_of, summed_once, three_verbs
from benchmarks.process import run_alone
from benchmarks.speed import frames, on_duckdb, on_postgres
from benchmarks.speed.checks import WrongValues, compare_files
from benchmarks.speed.data import generate, skewed, skewed_columns
from benchmarks.speed.section import Section
from dbt_encoders import FrameEncoder
from dbt_encoders.runner import runner

RECIPES: dict[str, Callable[[Spec, str], dict[str, str]]] = {"three models": three_verbs, "with sums": summed_once}
SMALL = skewed_columns(a=10, b=20, c=30, d=50, e=100, f=200)
CROSSES = spec_of({"method": "leave_one_out", "columns": list(SMALL), "max_cross": 2})
TEXT = {"title": " || ' ' || ".join(skewed(20_000, stream).replace("level_", "w") for stream in range(4))}
WORDS = spec_of({"method": "out_of_fold", "columns": ["word"]}, derive={"word": {"from": "title", "tokens": "words"}})
ON_FRAMES = {"encoders": [{"method": "leave_one_out", "columns": list(frames.COLUMNS)}]}


def sums(section: Section) -> None:
    for title, spec, columns in (("21 keys", CROSSES, SMALL), ("words", WORDS, TEXT)):
        data = generate("sums", section.rows(1_000_000), columns)
        twice, once = (partial(on_duckdb.build, compiled(recipe(spec, "ours")), data) for recipe in RECIPES.values())
        seconds = section.time_beside(twice, {"dbt_encoders with sums": once}, f", {title}")
        section.figure(f"DuckDB, {title}: time with `sums` over time without", seconds[1] / seconds[0])
        without, shared = section.results.timings[-2:]
        section.figure(f"DuckDB, {title}: the same for peak memory", shared.peak_gb / without.peak_gb)
    _on_postgres(section, "21 keys", CROSSES, generate("sums", section.rows(200_000), SMALL))
    _on_frames(section)


def _on_postgres(section: Section, title: str, spec: Spec, data: Path) -> None:
    seconds = []
    with on_postgres.server() as port:
        for name, recipe in RECIPES.items():
            models, label = compiled(recipe(spec, "ours"), "postgres"), f"Postgres, {title}, {name}"
            seconds.append(on_postgres.time_models(section, port, label, models, data, lambda _: None, name).seconds)
    for part in on_duckdb.PARTS:
        compare_files(*(section.folder / name / f"{part}.parquet" for name in RECIPES))
    section.figure(f"Postgres, {title}: time with `sums` over time without", seconds[1] / seconds[0])


def _encode_frame(data: Path, rows_to_sum_once: int) -> tuple[float, np.ndarray]:
    """Its seconds, and the first outputs."""
    runner.ROWS_TO_SUM_ONCE = rows_to_sum_once
    rows, columns = pd.read_parquet(data / "train.parquet"), list(frames.COLUMNS)
    start = time.perf_counter()
    encoded = FrameEncoder(ON_FRAMES).fit_transform(rows[columns], rows["y"])
    return time.perf_counter() - start, np.asarray(encoded[:1000])


def _on_frames(section: Section) -> None:
    data = generate("frames", section.rows(1_000_000), frames.COLUMNS, is_binary=False)
    ratios = []
    for _ in range(section.repeats):
        once, twice = (run_alone(partial(_encode_frame, data, least)).result for least in (0, sys.maxsize))
        if not np.allclose(once[1], twice[1], rtol=1e-9):
            raise WrongValues("A frame that is summed once has other values of leave_one_out")
        ratios.append(once[0] / twice[0])
    section.figure("frames, leave_one_out: time when summed once over time when summed twice", median(ratios))
