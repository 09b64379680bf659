"""How the time of `labels` grows with the events and the cut-offs, and how long a proposal for its rows takes."""

from functools import partial
from pathlib import Path

import duckdb

from benchmarks.speed.checks import WrongValues
from benchmarks.speed.data import generate, skewed, uniform
from benchmarks.speed.section import Section
from dbt_encoders import Compiler
from dbt_encoders.compiler.proposing import propose

EVENT_ROWS = 500_000
COLUMNS = {
    "customer": f"floor(20000 * {uniform(0)} ** 2)::bigint",
    "moment": f"timestamp '2024-01-01' + to_seconds(floor(730 * 86400 * {uniform(1)}))",
    "amount": f"round(100 * {uniform(2)}, 2)",
}
QUESTION = {
    "entity": "customer",
    "time": "moment",
    "active": {"days": 90},
    "horizon": {"days": 28},
    "targets": {"churned": "no_event", "spend": {"sum": "amount"}},
}
# For one cut-off that every run has.
BY_HAND = """
    select count(*), sum(spend) from (
        select sum(amount) filter (moment >= date '2024-07-15' and moment < date '2024-08-12') as spend
        from read_parquet($events) group by customer
        having bool_or(moment >= date '2024-07-15' - 90 and moment < date '2024-07-15'))
"""


def _build(sql: str, events: Path, out: Path) -> None:
    with duckdb.connect() as db:
        db.read_parquet(str(events)).create_view("events")
        db.execute(f"copy ({sql}) to $file", {"file": str(out / "train.parquet")})


def _check(events: Path, out: Path) -> None:
    with duckdb.connect() as db:
        query = "select count(*), sum(spend) from read_parquet($rows) where cut_off = date '2024-07-15'"
        [ours] = db.execute(query, {"rows": str(out / "train.parquet")}).fetchall()
        [wanted] = db.execute(BY_HAND, {"events": str(events)}).fetchall()
    if ours[0] != wanted[0] or abs(ours[1] - wanted[1]) > 1e-9 * wanted[1]:
        raise WrongValues(f"labels gives {ours} as rows and spend, and SQL by hand {wanted}")


def growth(section: Section) -> None:
    _growth(section)
    _proposal(section)


def _growth(section: Section) -> None:
    seconds = []
    for times, days in [(1, 28), (4, 28), (1, 7)]:
        rows = times * section.rows(EVENT_ROWS)
        events = generate("purchases", rows, COLUMNS) / "train.parquet"
        sql = Compiler().labels("events", QUESTION | {"cut_offs": {"first": "2024-01-01", "every": {"days": days}}})
        name = f"labels, {rows:,} events, a cut-off every {days} days"
        seconds.append(section.time_files(name, partial(_build, sql, events), partial(_check, events)).seconds)
    for what, longer in zip(["events", "cut-offs"], seconds[1:], strict=True):
        section.figure(f"labels, 4 times the {what}, time over the base run", longer / seconds[0], 5, 4)


def _propose(files: list[Path]) -> None:
    question = QUESTION | {"cut_offs": {"first": "2024-04-01", "every": {"days": 28}}}
    names = [f"table{number}" for number in range(len(files))]
    with duckdb.connect() as db:
        for name, file in zip(names, files, strict=True):
            db.read_parquet(str(file)).create(name)
        db.execute(f"create table asked as {Compiler().labels(names[0], question)}")
        found = propose(db, "asked", None, {name: name for name in names}, target="churned")
    if {entry.get("events") for entry in found["spec"]["encoders"]} - {None} != {*names}:
        raise WrongValues("the proposal does not read every table")


def _proposal(section: Section) -> None:
    columns = COLUMNS | {"product": skewed(10_000, 3), "channel": skewed(5, 4), "units": f"ceil(9 * {uniform(5)})"}
    files = [generate("wide_purchases", section.rows(1_000_000) + n, columns) / "train.parquet" for n in range(3)]
    name = "labels and propose, three tables of 1M events"
    section.figure(f"{name}, seconds", section.time(name, partial(_propose, files), lambda: None).seconds, 60)
