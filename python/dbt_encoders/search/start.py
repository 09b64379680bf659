"""The proposal that a search starts from: what it gives the model, and what more could be made of its columns."""

import dataclasses
import functools
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from dbt_encoders.frames.copies import Positions
from dbt_encoders.frames.database import connection, result
from dbt_encoders.runner.runner import TRAIN, Runner, runner_of
from dbt_encoders.runner.sql import ROW, identifier
from dbt_encoders.search.sample import Floats, Sample, floats

FOLDS = 5
FOLD, WEIGHT = "_job_fold", "_job_weight"
# Their outputs are amounts, with which arithmetic means something.
AMOUNTS = ("number", "history")


@dataclasses.dataclass(frozen=True)
class Start:
    spec: dict[str, Any]
    kinds: Mapping[str, str]  # what `propose` took each column for
    mean: dict[str, Any]  # the options of its entry for mean targets
    events: Mapping[str, pa.Table]

    @functools.cached_property
    def runner(self) -> Runner:
        return runner_of({"row_id": ROW} | self.spec)

    @functools.cached_property
    def features(self) -> list[str]:
        return [*self.spec["keep"], *self.runner.outputs]

    @functools.cached_property
    def origins(self) -> dict[str, dict[str, Any]]:
        found = {name: {"method": "combine", "columns": []} for name in self.features}
        found |= {name: {"method": "keep", "columns": [name]} for name in self.spec["keep"]}
        return found | dict(self.runner.described["origins"])

    @property
    def groups(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind == "group"]

    @property
    def looks_back(self) -> bool:
        return bool(self.mean["method"] == "past_only")

    def sources(self, key: str | list[str]) -> list[str]:
        """The table's columns behind a key."""
        rules = self.spec.get("derive", {})
        return [rules.get(name, {}).get("from", name) for name in ([key] if isinstance(key, str) else key)]

    def operands(self) -> list[str]:
        return [name for name, origin in self.origins.items() if origin["method"] in ("keep", *AMOUNTS)]

    def key_columns(self) -> list[str]:
        """Those that may stand in a key. The parts of dates are among them."""
        used = {name for origin in self.origins.values() for name in origin["columns"]}
        names = [name for name, kind in self.kinds.items() if kind in ("number", "code", "category") and name in used]
        return names + [name for name, rule in self.spec.get("derive", {}).items() if "part" in rule and name in used]

    def only(self, columns: Collection[str]) -> "Start":
        """Without what it makes of the table's other columns."""
        others = self.kinds.keys() - columns
        entries = [
            entry
            | {"columns": [key for key in entry["columns"] if "events" in entry or not others & {*self.sources(key)}]}
            for entry in self.spec["encoders"]
        ]
        spec = self.spec | {
            "keep": [name for name in self.spec["keep"] if name not in others],
            "encoders": [entry for entry in entries if entry["columns"]],
        }
        return dataclasses.replace(self, spec=spec)

    def values(self, sample: Sample, taught: Positions, held: Positions) -> Floats:
        """The macros' features of those rows, in that order. Only the targets of `taught` are in the table, and `held`
        is a fold of its own, so it sees them all, as new rows would."""
        order = np.concatenate([taught, held])
        spec = {"row_id": ROW} | self.spec | ({} if sample.weights is None else {"weight": WEIGHT})
        spec["encoders"] = list(map(_by_given_folds, spec["encoders"]))
        runner, rows, is_held = runner_of(spec), sample.rows.take(order), np.arange(len(order)) >= len(taught)
        made = {ROW: np.arange(len(order)), FOLD: np.where(is_held, FOLDS, folds_of(sample, order))}
        made |= {} if sample.weights is None else {WEIGHT: sample.weights[order]}
        columns = {name: rows[name] for name in runner.rows.named() if name not in made} | made
        columns[spec["target"]] = rows[spec["target"]].take(pa.array(made[ROW], mask=is_held))
        names = ", ".join(f"cast({identifier(name)} as double)" for name in self.features)
        events = {relation: self.events[name] for name, relation in runner.events.items()}
        with connection(**{TRAIN: pa.table(columns)}, **events) as db:
            sql = runner.sql("fit_transform", rows=len(order))
            table = result(db, f"select {names} from (\n{sql}\n) order by {ROW}")
        return np.column_stack(list(map(floats, table.columns)))


def folds_of(sample: Sample, rows: Positions) -> Positions:
    return sample.units[rows] % FOLDS


def _by_given_folds(entry: dict[str, Any]) -> dict[str, Any]:
    if entry["method"] != "out_of_fold":
        return entry
    return {option: value for option, value in entry.items() if option != "group_by"} | {"fold_column": FOLD}
