"""Shapes of data that make careless SQL quadratic. Linear time would be 4 times as long on 4 times the rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from benchmarks.compiler import Spec, compiled, spec_of, three_verbs
from benchmarks.speed import on_postgres
from benchmarks.speed.checks import spot_check
from benchmarks.speed.data import generate, skewed, uniform
from benchmarks.speed.results import Timing
from benchmarks.speed.section import Section

NEAR_LINEAR, LINEAR = 6, 4
LEVEL = skewed(10_000, 0)
AS_OF = 1_000_000_000


@dataclass(frozen=True)
class Case:
    title: str
    spec: Spec
    columns: dict[str, str] = field(default_factory=dict)


def _usual(folds: int = 5, **keys: Any) -> Spec:
    entries = ({"method": "count"}, {"method": "leave_one_out"}, {"method": "out_of_fold", "folds": folds})
    return spec_of(*(entry | {"columns": ["item"]} for entry in entries), **keys)


def _past_only(**options: int) -> Spec:
    return spec_of({"method": "past_only", "columns": ["item"], "time": "moment", "delay": 0, **options})


# Training rows are spread over [0, AS_OF) out of order, no two at one time. Test rows are at AS_OF.
TIMES = {"moment": f"case when row_id < {{rows}} then row_id * 618033989 % {AS_OF} else {AS_OF} end"}
CASES = {
    "plain": Case("plain", _usual()),
    "skew": Case("one level with 90% of the rows", _usual(), {"item": f"if({uniform(1)} < 0.9, 'big', {LEVEL})"}),
    "unique": Case("every row its own level", _usual(), {"item": "'level_' || row_id"}),
    "past": Case("`past_only`, all times distinct", _past_only(), TIMES),
    "windowed": Case("`past_only` with a window", _past_only(window=AS_OF // 4), TIMES),
    "partitions": Case("10,000 partitions", _usual(partition_by="tenant"), {"tenant": "row_id % 10000"}),
    "folds": Case("50 folds", _usual(folds=50)),
    "long": Case("1 KB level texts", _usual(), {"item": f"repeat(md5({LEVEL}), 32)"}),
}

TimeModels = Callable[..., Timing]


def duckdb(section: Section) -> None:
    _measure(section, "DuckDB", 200_000, section.time_models)


def postgres(section: Section) -> None:
    with on_postgres.server() as port:
        _measure(section, "Postgres", 20_000, partial(on_postgres.time_models, section, port))


def _measure(section: Section, engine: str, full_size: int, time_models: TimeModels) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in CASES}
    for name, case in CASES.items():
        as_of = str(AS_OF) if "moment" in case.columns else None
        models = compiled(three_verbs(case.spec, name, as_of), engine.lower())
        for rows in (section.rows(full_size), 4 * section.rows(full_size)):
            columns = {column: sql.format(rows=rows) for column, sql in ({"item": LEVEL} | case.columns).items()}
            data = generate("case", rows, columns)
            timing = time_models(f"{case.title}, {rows:,} rows", models, data, partial(spot_check, case.spec, data))
            seconds[name].append(timing.seconds)
        small, large = seconds[name]
        section.figure(f"{engine}, {case.title}: time at 4 times the rows", large / small, NEAR_LINEAR, LINEAR)
        if name != "plain":
            section.figure(f"{engine}, {case.title}: time over the plain case", large / seconds["plain"][1])
