"""Three tables of events beside Featuretools with cutoff times, from frames to a frame."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.process import run_alone
from benchmarks.speed.checks import compare_files
from benchmarks.speed.data import generate, uniform
from benchmarks.speed.history import EVENTS
from benchmarks.speed.section import Section
from dbt_encoders import FrameEncoder

PEER = [Path(sys.prefix, "featuretools", "bin", "python"), Path(__file__).parent / "peers" / "with_featuretools.py"]
TABLES, EVENT_ROWS, ROWS = ["table0", "table1", "table2"], 50_000, 1_000
COLUMNS = EVENTS | {"card": f"floor(2000 * {uniform(0)})::bigint"}
CUT_OFFS = {
    "a time of its own for each row": "timestamp '2025-02-01' + to_seconds(row_id * 28001)",
    "ten shared cut-offs": "timestamp '2025-02-01' + to_days((row_id % 10 * 30)::integer)",
}
STATISTICS = ["count", *({name: "amount"} for name in ("sum", "mean", "min", "max"))]
ENTRY = {"method": "history", "columns": ["card"], "statistics": STATISTICS, "windows": [{"days": 30}]}
SPEC = {
    "time": "moment",
    "events": {name: {} for name in TABLES},
    "encoders": [ENTRY | {"events": name, "suffix": f"history_{name}"} for name in TABLES],
}


def _ours(rows_file: Path, out: Path, files: list[Path]) -> float:
    rows, events = pd.read_parquet(rows_file), dict(zip(TABLES, map(pd.read_parquet, files), strict=True))
    start = time.perf_counter()
    features = FrameEncoder(SPEC, keep="all", events=events).fit_transform(rows)
    seconds = time.perf_counter() - start
    features.to_parquet(out)
    return seconds


def featuretools(section: Section) -> None:
    """Each side runs once, in a new process: Featuretools takes minutes."""
    files = [generate("tables", section.rows(EVENT_ROWS) + n, COLUMNS) / "train.parquet" for n in range(len(TABLES))]
    ours, theirs = (section.empty_folder(name) / "train.parquet" for name in ("ours", "theirs"))
    for (title, moment), limits in zip(CUT_OFFS.items(), [(50,), ()], strict=True):
        rows = generate("asking", section.rows(ROWS), {"card": "row_id", "moment": moment}) / "train.parquet"
        seconds = run_alone(partial(_ours, rows, ours, files)).result
        peer = float(subprocess.run([*PEER, rows, theirs, *files], stdout=subprocess.PIPE, check=True).stdout)
        compare_files(theirs, ours)
        section.figure(f"events, {title}: seconds of Featuretools", peer)
        section.figure(f"events, {title}: speed-up over Featuretools", peer / seconds, *limits, more_is_better=True)
