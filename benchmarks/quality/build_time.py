"""How long `dbt run` takes to build a wide spec on a given table."""

import shutil
import time
from functools import partial
from itertools import chain, combinations, islice
from pathlib import Path

import duckdb

from benchmarks.compiler import three_verbs
from benchmarks.markdown import print_table
from benchmarks.process import run_alone
from benchmarks.quality.datasets import Dataset
from benchmarks.quality.ours import FOLDER, spec_for
from tools.dbt_runner import run_dbt, write_project

RECIPE = [{"method": "count"}, {"method": "out_of_fold"}]


def print_build_times(dataset: Dataset) -> None:
    """Up to 72 and 200 outputs, on the columns and then their crosses, smallest first."""
    print(f"Building {dataset.name} with `dbt run` on DuckDB, in seconds. Both transforms encode every row.")
    header = ["outputs", "fit", "fit_transform", "transform", "all three, with dbt's start-up"]
    print_table(header, [_build(dataset, outputs // len(RECIPE)) for outputs in (72, 200)])


def _build(dataset: Dataset, key_count: int) -> list[str]:
    columns = list(dataset.levels)
    crosses = (list(cross) for size in range(2, len(columns) + 1) for cross in combinations(columns, size))
    keys = list(islice(chain(columns, crosses), key_count))
    models = three_verbs(spec_for(RECIPE, keys), "wide")
    models["wide_test_features"] += "\n-- depends_on: {{ ref('wide_fitted') }}"
    project = FOLDER / "wide"
    shutil.rmtree(project, ignore_errors=True)
    tables = {name: f"{{{{ config(materialized='table') }}}}\n{text}" for name, text in models.items()}
    write_project(project, tables, {"type": "duckdb", "path": "wide.duckdb"})
    with duckdb.connect(project / "wide.duckdb") as connection:
        connection.from_df(dataset.levels.assign(y=dataset.target).reset_index(names="row_id")).create("train")
        connection.execute("create table test as from train")
    start = time.perf_counter()
    seconds = run_alone(partial(_run, project)).result
    total = time.perf_counter() - start
    return [str(len(keys) * len(RECIPE)), *(f"{seconds[name]:.1f}" for name in models), f"{total:.1f}"]


def _run(project: Path) -> dict[str, float]:
    return {result.node.name: result.execution_time for result in run_dbt(project, "run").results}
