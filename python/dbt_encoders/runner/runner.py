"""A spec's verbs on DuckDB. The caller makes the relations TRAIN and TEST, and one for each table of events."""

import functools
import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from dbt_encoders.compiler.host import Host
from dbt_encoders.runner.database import run_long
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.sql import NUMBER_TYPES, first_row, types_in
from dbt_encoders.runner.times import Time

TRAIN, TEST, FITTED = "train", "test", "fitted"
# From so many rows on, summing them once saves more than a third query costs.
ROWS_TO_SUM_ONCE = 1_000_000
# Up to so many, planning a join for each key takes longer than running one long table of all keys.
ROWS_TO_STACK = 10_000
# Each verb's relation, and its other arguments.
VERBS = {
    "fit": (TRAIN, "events", "previous"),
    "fit_transform": (TRAIN, "events", "previous"),
    "report": (TRAIN, "events"),
    "transform": (TEST, "fitted", "events"),
    "point_in_time": (TEST, "events"),
    "drift": (TEST, "fitted"),
    "mapping": (FITTED,),
    "export": (FITTED,),
}


@functools.cache
def macros(stacked: bool = False) -> Any:
    return Host("duckdb", {"dbt_encoders_stack_above": 2} if stacked else {}).macros


def as_json(spec: Mapping[str, Any]) -> str:
    """NumPy's values become plain ones, and dates their text."""
    return json.dumps(spec, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))


def event_relations(tables: Iterable[str]) -> dict[str, str]:
    return {table: f"events{number}" for number, table in enumerate(sorted(tables), 1)}


def runner_of(spec: Mapping[str, Any]) -> "Runner":
    """Raises `SpecError` for a wrong spec. A spec is read, and each of its queries written, once in a process."""
    return _runner_of(as_json(spec))


@functools.lru_cache(maxsize=256)
def _runner_of(spec: str) -> "Runner":
    return Runner(json.loads(spec))


class Runner:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec, self.described = spec, macros()._description(spec)
        self.roles = Roles(self.described["columns"])
        self.rows = self.roles.where(table=None)
        self.outputs: list[str] = list(self.described["outputs"])
        self.events = event_relations(spec.get("events") or [])
        self.has_past = "future" in self.described["holdouts"]
        self.needs_as_of = bool(self.has_past or self.events or spec.get("max_age"))
        self._texts: dict[str, Any] = {}

    def sql(self, verb: str, changes: Mapping[str, Any] | None = None, rows: float = math.inf, **more: Any) -> str:
        """A fit here has none before it, so its codes are the fresh ones. `changes` are made to the spec, and the
        number of `rows` chooses the query's plan."""
        stacked = rows <= ROWS_TO_STACK and not self.needs_as_of
        if (key := f"{verb}{changes}{stacked}{more}") not in self._texts:
            relation, *names = VERBS[verb]
            previous = False if self.spec.get("codes") == "kept" else None
            given = {"events": self.events or None, "previous": previous, "fitted": FITTED}
            arguments = {name: given[name] for name in names} | more
            macro = getattr(macros(stacked), verb)
            self._texts[key] = str(macro(relation, {**self.spec, **(changes or {})}, **arguments))
        return str(self._texts[key])

    def fit_sql(
        self, as_of: Time | str | None, changes: Mapping[str, Any] | None = None, rows: float = math.inf
    ) -> str:
        """`as_of` is a variable, so that fits at different times share their SQL."""
        return self.sql("fit", changes, rows, as_of=None if as_of is None else "getvariable('as_of')")

    def fit(self, db: DuckDBPyConnection, as_of: Time | str | None, encodes: bool = True) -> str:
        """Makes the table FITTED. For a caller that `encodes` the training rows too, returns their query."""
        shares = encodes and as_of is None and self.described["summed_once"]
        [rows] = first_row(db, f"select count(*) from {TRAIN}")
        if shares and rows >= ROWS_TO_SUM_ONCE:
            if "sums" not in self._texts:
                self._texts["sums"] = shares(TRAIN, self.spec, "sums")
            sql = self._texts["sums"]
            run_long(db, f"create table sums as\n{sql['sums']}")
        else:
            fit = self.fit_sql(as_of, self._fewer_checks(db), rows)
            sql = {"fit": fit, "fit_transform": self.sql("fit_transform", rows=rows) if encodes else ""}
        db.execute("set variable as_of = ?", [as_of])
        run_long(db, f"create table {FITTED} as\n{sql['fit']}")
        return str(sql["fit_transform"])

    def _fewer_checks(self, db: DuckDBPyConnection) -> dict[str, Any] | None:
        """`fit` only checks that kept columns are numbers, which is slow to plan. Here their types may say so."""
        kept = self.rows.where(option="keep").named()
        types = types_in(db, TRAIN) if len(kept) > 10 else {}
        are_numbers = types and all(re.fullmatch(f"BOOLEAN|{NUMBER_TYPES}", types.get(name, "")) for name in kept)
        return {"keep": kept[:1]} if are_numbers else None
