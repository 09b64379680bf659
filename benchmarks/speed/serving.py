"""What `Encoder` costs: one row beside scikit-learn's TargetEncoder, and loading a large export."""

import json
import timeit
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.compiler import call, compiled, spec_of
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import TOLERANCE, WrongValues
from benchmarks.speed.data import generate, skewed, uniform
from benchmarks.speed.peers import SMOOTHING
from benchmarks.speed.section import Section
from dbt_encoders import Encoder

OUTPUTS = 20
# Few levels, since scikit-learn's time for one row grows with their number.
LEVELS = 20
ROWS = 20_000
SCORED_ROWS = 200
LOADED_LEVELS = 1_000_000
KINDS = {
    "text": {f"c{n}": skewed(LEVELS, n) for n in range(OUTPUTS)},
    "integer": {f"c{n}": f"floor({LEVELS} * {uniform(n)})::bigint" for n in range(OUTPUTS)},
}
WIDE = spec_of({"method": "target_mean", "columns": list(KINDS["text"]), "smoothing": SMOOTHING})
LONG = spec_of({"method": "target_mean", "columns": ["customer"], "smoothing": SMOOTHING})


def serving(section: Section) -> None:
    sql = compiled(
        {
            f"{name}_{verb}": call(verb, table, spec)
            for name, spec in {"wide": WIDE, "long": LONG}.items()
            for verb, table in {"fit": "train", "export": "fitted"}.items()
        }
    )
    file = section.empty_folder("out") / "export.jsonl"
    for kind, columns in KINDS.items():
        data = generate("serving", section.rows(ROWS), columns)
        _export(data, sql["wide_fit"], sql["wide_export"], file)
        _one_row(section, kind, data, Encoder.load(file))

    levels = section.rows(LOADED_LEVELS)
    data = generate("customers", levels, {"customer": "'customer_' || row_id"})
    _export(data, sql["long_fit"], sql["long_export"], file)
    load = section.time(f"load {levels:,} levels", partial(_load, file), partial(_check_loaded, file, data))
    section.figure(f"loading {levels:,} levels from JSON Lines, seconds", load.seconds)
    section.figure("the same, peak GB of the whole process", load.peak_gb)
    parsing = section.time("parse their JSON", partial(_parse, file), lambda: None)
    section.figure("the same, time over parsing each line and keeping nothing", load.seconds / parsing.seconds, 2, 1)


def _export(data: Path, fit: str, export: str, file: Path) -> None:
    with on_duckdb.connect(data) as connection:
        connection.execute(f"create table fitted as {fit}")
        connection.execute(f"copy ({export}\n) to ? (format json)", [str(file)])


def _one_row(section: Section, kind: str, data: Path, encoder: Encoder) -> None:
    """Each gets its rows ready made: ours as dicts, and scikit-learn as NumPy arrays, which it takes fastest."""
    columns = list(KINDS[kind])
    with on_duckdb.connect(data) as connection:
        train = connection.execute("from train").df()
        scored = connection.execute(f"from test limit {SCORED_ROWS}").df()[columns]
    rows = scored.to_dict("records")
    jobs = {"ours": lambda: [list(encoder.transform(row).values()) for row in rows]}
    if section.libraries:
        from sklearn.preprocessing import TargetEncoder

        peer = TargetEncoder(target_type="binary", smooth=SMOOTHING).fit(train[columns].to_numpy(), train["y"])
        arrays = [row.reshape(1, -1) for row in scored.to_numpy()]
        jobs["peer"] = lambda: [peer.transform(array)[0] for array in arrays]
        _check_same(jobs["ours"](), jobs["peer"]())

    turns = [[timeit.timeit(job, number=1) / len(rows) for job in jobs.values()] for _ in range(5 * section.repeats)]
    ours, *peers = map(median, zip(*turns, strict=True))
    section.figure(f"one row of {OUTPUTS} {kind} columns, microseconds", ours * 1e6)
    for seconds in peers:
        section.figure("the same in scikit-learn, microseconds", seconds * 1e6)
        section.figure(f"one {kind} row, times as fast as scikit-learn", seconds / ours, 20, more_is_better=True)


def _check_same(ours: list[Any], expected: list[Any]) -> None:
    for row, wanted in zip(ours, expected, strict=True):
        if not all(abs(value - other) <= TOLERANCE for value, other in zip(row, wanted, strict=True)):
            raise WrongValues(f"Encoder gives {row}, where {list(wanted)} is expected")


def _load(file: Path) -> None:
    Encoder.load(file)


def _parse(file: Path) -> None:
    with file.open(encoding="utf-8") as lines:
        for line in lines:
            json.loads(line)


def _check_loaded(file: Path, data: Path) -> None:
    """Each level has one row, so its value is (y + m * p) / (1 + m)."""
    formula = f"(y + {SMOOTHING} * (select avg(y) from train)) / (1 + {SMOOTHING})"
    with on_duckdb.connect(data) as connection:
        rows = connection.execute(f"select customer, {formula} from train where row_id % 97 = 0").fetchall()
    encoder = Encoder.load(file)
    _check_same([list(encoder.transform({"customer": row[0]}).values()) for row in rows], [row[1:] for row in rows])
