"""What the macros say of a spec, and their SQL for it. Each is worked out once in a process."""

import functools
import json
from collections.abc import Mapping
from typing import Any

from dbt_encoders.compiler.host import Host

# The names under which a connection sees its tables, and the column that restores the order after the joins.
ROWS, FITTED, POSITION, EVENTS = "_frame_rows", "_frame_fitted", "_frame_position", "_frame_events"
SUMS = "_frame_sums"
# A variable, so that fits at different times share their SQL.
AS_OF = "_frame_as_of"


@functools.cache
def macros() -> Any:
    return Host("duckdb").macros


def as_json(spec: Mapping[str, Any]) -> str:
    """NumPy's values become plain ones, and dates their text."""
    return json.dumps(spec, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))


def queries_of(spec: Mapping[str, Any]) -> "Queries":
    """Raises `SpecError` for a wrong spec."""
    return _queries_of(as_json(spec))


@functools.lru_cache(maxsize=256)
def _queries_of(spec: str) -> "Queries":
    return Queries(json.loads(spec))


class Queries:
    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec, read = spec, macros()._read_spec(spec)
        uses: list[dict[str, str]] = macros()._column_uses(read)
        self._uses = [use for use in uses if not use["table"]]
        self.events = {
            table: list(dict.fromkeys(use["name"] for use in uses if use["table"] == table)) for table in read["events"]
        }
        self.event_times = [(use["table"], use["name"]) for use in uses if use["table"] and use["option"] == "time"]
        self.event_dates = [(use["table"], use["name"]) for use in uses if use["table"] and use["role"] == "time"]
        self.time: str | None = read["time"]
        self._texts: dict[tuple[str, str], str] = {}
        outputs = read["outputs"]
        self.outputs: list[str] = [output["name"] for output in outputs]
        self.output_types = {each["name"]: "int64" if each["type"] == "bigint" else "double" for each in outputs}
        self.keys = {name for each in outputs for name in each["columns"][: len(each["columns"]) - each["parents"]]}
        self.read = list(dict.fromkeys(use["name"] for use in self._uses))
        self.scored = self._named("option", "columns", "derive", "parent", "partition_by")
        self.scored += self._named("option", "time") if self.events or read["max_age"] else []
        self.targets = self._named("option", "target")
        self.weights = self._named("option", "weight")
        self.times = self._named("option", "time")
        self.dated = self._named("role", "time")
        self.helpers = self._named("role", "row_id", "fold", "time")
        held_out = [output["recipe"] for output in outputs if output["recipe"]["holdout"] != "nothing"]
        own = [each for each in held_out if not each["table"]]
        self.holds_out = bool(own)
        self.past_times = list(dict.fromkeys(each["time"] for each in own if each["holdout"] == "future"))
        self.needs_as_of = bool(self.past_times or self.events or read["max_age"])
        # Folds would be hashed a second time, which costs what the shared sums save.
        has_folds = any(each["holdout"] == "fold" for each in held_out)
        self.gains_from_sums = not has_folds and not macros()._sums_problems("sums", read)
        self.arguments: dict[str, Any] = {"previous": False} if read["codes"] == "kept" else {}
        self.with_events = (
            {"events": {name: f"{EVENTS}{n}" for n, name in enumerate(self.events)}} if self.events else {}
        )

    def _named(self, field: str, *values: str) -> list[str]:
        """The columns with such a use, and those that the top of the spec names so, even if no entry reads them."""
        names = [use["name"] for use in self._uses if use[field] in values]
        for value in values:
            named = self.spec.get(value) if value != "derive" else None
            names += [named] if isinstance(named, str) else named or []
        return list(dict.fromkeys(names))

    @functools.cached_property
    def summed_once(self) -> dict[str, str]:
        """The SQL of `sums`, and of `fit` and `fit_transform` that read those as the table SUMS."""
        return dict(macros()._summed_once(ROWS, macros()._read_spec(self.spec), SUMS))

    def sql(self, verb: str, **arguments: Any) -> str:
        key = (verb, repr(arguments))
        if key not in self._texts:
            self._texts[key] = str(getattr(macros(), verb)(spec=self.spec, **arguments))
        return self._texts[key]
