"""The nightly recipe on UCI's Online Retail: healthy nights must pass, and broken ones fail while they are broken."""

import copy
import datetime as dt
from typing import Any

import duckdb

from benchmarks.speed.checks import WrongValues
from benchmarks.speed.section import Section
from dbt_encoders.compiler.host import Host

FIRST, HEALTHY, BROKEN = dt.date(2011, 9, 5), 30, 10
# The data have no category, discount or year. Price bands stand for the first two, and a hash for the third.
LINES = """
    select CustomerID::bigint as customer, InvoiceDate as sold_at, Country as country, Quantity * UnitPrice as amount,
        UnitPrice as price, 2020 + md5_number_lower(StockCode) % 5 as model_year,
        (UnitPrice > 1)::int + (UnitPrice > 2)::int + (UnitPrice > 4)::int + (UnitPrice > 8)::int as band
    from read_parquet(?) where CustomerID is not null and InvoiceDate >= '2011-05-01'
"""
EVENTS = {"sales": "sales", "returns": "returns"}
WEEK = [{"days": 7}]
SPEC: dict[str, Any] = {
    "time": "cut_off",
    "events": {name: {"time": "sold_at"} for name in EVENTS},
    "derive": {
        "last_band": {"from": "band", "latest": {"events": "sales", "columns": ["customer"]}},
        "home": {"from": "country", "latest": {"events": "sales", "columns": ["customer"]}},
    },
    "encoders": [
        {
            "method": "history",
            "events": "sales",
            "columns": ["customer"],
            "statistics": ["count", "since_last", {"sum": "amount"}, {"mean": "amount"}, {"last": "model_year"}],
            "windows": [*WEEK, {"days": 30}],
        },
        {
            "method": "history",
            "events": "returns",
            "columns": ["customer"],
            "statistics": [{"sum": "amount"}],
            "windows": WEEK,
        },
        {
            "method": "history",
            "events": "sales",
            "columns": ["last_band"],
            "statistics": [{"mean": "price"}],
            "windows": WEEK,
        },
        {"method": "count", "columns": ["home"], "scale": "total"},
    ],
}
SPEC["events"]["sales"]["keys"] = {"last_band": "band"}
QUESTION = {
    "entity": "customer",
    "time": "sold_at",
    "active": {"days": 90},
    "horizon": {"days": 30},
    "targets": {"buys": "any_event"},
}
# What each does to the feed, where `since` is the last day that was scored.
BREAKS = {
    "amounts in cents": "update sales set amount = 100 * amount where sold_at >= '{since}'",
    "cents in a sum that is mostly 0": "update returns set amount = 100 * amount where sold_at >= '{since}'",
    "every year is 2024": "update sales set model_year = 2024",
}


class Job:
    """The queries of the models that `write_dbt` writes, in the order in which `dbt build` runs them."""

    def __init__(self, db: duckdb.DuckDBPyConnection, spec: dict[str, Any]) -> None:
        macros, self.db = Host("duckdb").macros, db
        self.models = {
            "newest": macros.labels("sales", QUESTION | {"cut_offs": ["(select night from clock)"]}),
            "features": macros.transform("newest", spec, "fit", EVENTS),
            "recent": macros._query(macros._recent("features", macros._read_spec(spec), "log", "cut_off", 7)),
        }
        self.test = macros.test_stable_values("features", spec, "recent", period="cut_off")
        self.unseen = macros.test_unseen_share("newest", spec, "fit", 0.05, events=EVENTS)
        train = macros.labels("sales", QUESTION | {"cut_offs": ["date '2011-08-01'"]})
        db.execute(f"create or replace table train as {train}")
        db.execute(f"""create or replace table fit as {macros.fit("train", spec, f"date '{FIRST}'", EVENTS)}""")

    def fails(self, night: int) -> bool:
        """A night that passes is logged."""
        self.db.execute("create or replace table clock as select ?::date as night", [FIRST + dt.timedelta(night)])
        for name, sql in self.models.items():
            self.db.execute(f"create or replace table {name} as {sql}")
        failed = [row[0] for row in self.db.execute(self.test).fetchall()]
        print(f"  night {night + 1}: {', '.join(failed) or 'passes'}", flush=True)
        if not failed:
            self.db.execute("create or replace table log as from log union all by name from features")
        return bool(failed)


def retail(section: Section) -> None:
    if section.retail is None:
        raise WrongValues("The section `nights` needs --retail.")
    with duckdb.connect() as db:
        db.execute(f"create table lines as {LINES}", [str(section.retail)])
        db.execute(
            "create table sales as from lines where amount > 0; create table returns as from lines where amount < 0"
        )
        db.execute("create table log (cut_off date)")
        job = Job(db, SPEC)
        section.figure(f"nights: failures in {HEALTHY} healthy ones", sum(map(job.fails, range(HEALTHY))), 1, 0)
        section.figure("nights: outputs with over 5% unseen", len(db.execute(job.unseen).fetchall()), 0)
        for title, change in BREAKS.items():
            db.begin()
            db.execute(change.format(since=FIRST + dt.timedelta(HEALTHY - 1)))
            failures = sum(map(job.fails, range(HEALTHY, HEALTHY + BROKEN)))
            section.figure(f"nights: failures in {BROKEN} where {title}", failures, BROKEN, more_is_better=True)
            db.rollback()
        wider = copy.deepcopy(SPEC)
        wider["encoders"][1]["statistics"].append("count")
        failures = sum(map(Job(db, wider).fails, range(HEALTHY, HEALTHY + 3)))
        section.figure("nights: failures in 3 after an output is added", failures, 0)
