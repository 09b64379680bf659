"""200 trees of 31 leaves as `write_dbt` writes them, on DuckDB, beside LightGBM itself. Each has one thread."""

import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import duckdb
import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.pipeline import make_pipeline

from benchmarks.speed.checks import WrongValues
from benchmarks.speed.section import Section
from dbt_encoders import FrameEncoder, write_dbt
from dbt_encoders.compiler.host import Host

ROWS, TRAINING_ROWS, COLUMNS = 300_000, 20_000, 20
SPEC = {"keep": [f"x{n}" for n in range(COLUMNS)], "encoders": [{"method": "out_of_fold", "columns": ["shop"]}]}


def _rows(count: int, seed: int) -> tuple[pd.DataFrame, Any]:
    """A tenth of each of half the columns is NULL."""
    draw = np.random.default_rng(seed)
    numbers, shop = draw.normal(size=(count, COLUMNS)), draw.integers(100, size=count)
    signal = np.sin(2 * numbers).sum(axis=1) + numbers[:, 0] * numbers[:, 1] + shop % 3 + draw.normal(size=count)
    numbers[:, ::2][draw.random((count, COLUMNS // 2)) < 0.1] = np.nan
    return pd.DataFrame(numbers).add_prefix("x").assign(shop=shop), signal > 1


def _queries(files: list[Path]) -> dict[str, str]:
    """Those that make predictions from the features, in order."""
    host = Host("duckdb", overrides="".join(file.read_text() for file in files if file.parts[-3] == "macros"))
    models = [file for file in files if file.stem.startswith(("m_part", "m_predictions"))]
    return {file.stem: host.render(file.read_text(), ref=str, config=lambda **_: "") for file in models}


def _seconds(job: Any) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def beside_lightgbm(section: Section) -> None:
    model = LGBMClassifier(n_estimators=200, num_leaves=31, n_jobs=1, verbose=-1)
    pipeline = make_pipeline(FrameEncoder(SPEC), model).fit(*_rows(TRAINING_ROWS, 0))
    project = section.empty_folder("project")
    (project / "dbt_project.yml").touch()
    queries = _queries(write_dbt(pipeline, project, name="m", train="ref('a')", score="ref('b')", row_id="id"))
    features = pipeline[0].transform(_rows(section.rows(ROWS), 1)[0])
    with duckdb.connect(config={"threads": 1}) as db:
        db.register("frame", features.assign(id=features.index))
        db.execute("create table m_features as from frame")
        script = ";\n".join(f"create or replace table {name} as {sql}" for name, sql in queries.items())
        jobs = [partial(db.execute, script), partial(model.predict_proba, features)]
        ours, theirs = map(median, zip(*([*map(_seconds, jobs)] for _ in range(section.repeats)), strict=True))
        found = db.sql("select prediction from m_predictions order by id").fetchnumpy()["prediction"]
    if not np.allclose(found, np.asarray(model.predict_proba(features))[:, 1], rtol=0, atol=1e-6):
        raise WrongValues("The predictions differ from LightGBM's.")
    section.figure("predictions: CPU seconds of LightGBM", theirs)
    section.figure("predictions: time over LightGBM's", ours / theirs, 2)
