"""A search as its table grows, in seconds of the processor."""

import time
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.process import run_alone
from benchmarks.speed.checks import WrongValues
from benchmarks.speed.data import generate, uniform
from benchmarks.speed.frames import KINDS
from benchmarks.speed.section import Section
from dbt_encoders.compiler.proposing import propose
from dbt_encoders.search.search import Options, searched

ROWS, COLUMNS = 20_000, 30
PLANTED = f"y + 2 * (c2 > 1.3 * c5)::integer + {uniform(997)}"


def _seconds(data: Path) -> tuple[float, float]:
    """Of the proposal, which a fit without a spec needs anyway, and of the search."""
    with duckdb.connect() as db:
        db.execute("set enable_progress_bar = false")
        table = db.read_parquet(str(data / "train.parquet")).select(f"* exclude (row_id) replace ({PLANTED} as y)")
        db.register("train", rows := table.to_arrow_table())
        start = time.process_time()
        found = propose(db, "train", target="y")
    proposed = time.process_time()
    rules = searched(found, rows, {}, Options())["spec"].get("combine", {})
    if not any(sorted(rule.get("ratio", [])) == ["c2", "c5"] for rule in rules.values()):
        raise WrongValues("The search misses the ratio of c2 and c5, which moves the target")
    return proposed - start, time.process_time() - proposed


def search(section: Section) -> None:
    def seconds(rows: int, columns: int) -> tuple[float, float]:
        data = generate("search", section.rows(rows), {f"c{n}": KINDS[n % 3](n) for n in range(columns)})
        return run_alone(partial(_seconds, data)).result

    proposal, own = seconds(ROWS, COLUMNS)
    section.figure(
        f"proposal and search, {section.rows(ROWS):,} rows of {COLUMNS} columns: CPU seconds", proposal + own, 60
    )
    section.figure("search, ten times the rows: times as long", seconds(10 * ROWS, COLUMNS)[1] / own, 3)
    section.figure("search, ten times the columns: times as long", seconds(ROWS, 10 * COLUMNS)[1] / own, 3)
