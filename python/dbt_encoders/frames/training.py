"""From the arguments of `fit` to the spec in force, and the table that its SQL reads."""

import functools
import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.frames.copies import Positions, first_copies
from dbt_encoders.frames.frame import Frame, vector
from dbt_encoders.frames.hashing import Hashes, cell_hashes, row_hashes
from dbt_encoders.frames.targets import is_categorical, labels_of, with_labels
from dbt_encoders.runner.roles import TARGETS
from dbt_encoders.runner.runner import Runner, as_json, macros, runner_of
from dbt_encoders.runner.sql import ROW

Columns = dict[str, pa.ChunkedArray]


class Training:
    """`spec` has a name for `y`, for `sample_weight` and for the rows' ids, where an entry needs them.

    `given` holds them under those names. `position_id` names the id, which is the position of a row's first copy.
    """

    def __init__(self, spec: Mapping[str, Any], frame: Frame, y: Any, sample_weight: Any, is_judged: bool) -> None:
        self.spec, self.frame = _as_plain(spec), frame
        self.given: Columns = {}
        self.position_id: str | None = None
        self.copies_of_y = copies_of(frame, y)
        # The macros say which of these an entry would take.
        offered = {"target": "_offered"} | ({} if sample_weight is None else {"weight": "_offered_weight"})
        trial = runner_of({"row_id": ROW} | self.spec | offered)
        taken = trial.rows.where(read=True).named()
        if "_offered" in taken or (is_judged and y is not None):
            is_named = "target" in self.spec
            self._add("target", y, "y")
            self._add_labels(trial.described["entries"], not is_named, not is_named and is_categorical(y))
        if "_offered_weight" in taken:
            self._add("weight", sample_weight, "sample_weight")
        if "row_id" not in self.spec and (is_judged or trial.described["needs_row_id"]):
            self.spec["row_id"] = self.position_id = name_for(self.frame, None, "row_id", self._taken())
        self.runner = runner_of(self.spec)
        frame.read_for(self.runner.rows)
        if self.position_id:
            self.given[self.position_id] = pa.chunked_array([self.first + 1])

    @functools.cached_property
    def cells(self) -> dict[str, Hashes]:
        """A hash of each value of X that is no target or weight."""
        taught = set(map(self.frame.find, [*self.runner.rows.named(*TARGETS, "weight"), *self.copies_of_y]))
        columns = self.frame.readable(name for name in self.frame.names if name not in taught)
        return {name: cell_hashes(column) for name, column in columns.items()}

    @functools.cached_property
    def first(self) -> Positions:
        """The position of each row's first copy."""
        targets = table_of(self.frame, self.runner.rows.where(read=True).named(*TARGETS), self.given).columns[1:]
        return first_copies(list(self.cells.values()), row_hashes(list(map(cell_hashes, targets)), len(self.frame)))

    def _add(self, option: str, values: Any, argument: str) -> None:
        if values is None:
            if option not in self.spec:
                raise ValueError("FrameEncoder requires y to be passed, but the target y is None. Or set `target`.")
            return
        if option not in self.spec:
            self.spec[option] = name_for(self.frame, values, option, self._taken())
        column = self.given[str(self.spec[option])] = vector(values, argument, len(self.frame))
        if option == "weight" and pc.unique(column).to_pylist() == [0]:
            raise ValueError("sample_weight is zero in every row, so there is nothing to learn from.")

    def _add_labels(self, entries: list[dict[str, Any]], may_be_codes: bool, categorical: bool) -> None:
        name = self.spec["target"]
        if isinstance(name, str) and not {"positive", "classes"} & self.spec.keys():
            target = self.given[name] if name in self.given else self.frame.column(name)
            if labels := labels_of(target, categorical, may_be_codes):
                has_mean = pa.types.is_integer(target.type) and not categorical
                self.spec = with_labels(self.spec, labels, has_mean, entries)

    def _taken(self) -> list[str]:
        return [*self.given, *map(str, self.spec.get("derive") or [])]

    def table(self, *more: str) -> pa.Table:
        return table_of(self.frame, [*self.runner.rows.where(read=True).named(), *more], self.given)


def copies_of(frame: Frame, values: Any) -> list[str]:
    """The column of X that a series was taken from, as in `fit(frame, frame["churned"])`."""
    name = str(getattr(values, "name", None))
    return [name] if name in frame.names and _equal(frame.column(name), vector(values, name, len(frame))) else []


def name_for(frame: Frame, values: Any, default: str, taken: Iterable[str] = ()) -> str:
    """What the spec calls `values`: their column of X, or else a name that is free."""
    name = getattr(values, "name", None)
    name = name if isinstance(name, str) and name.isidentifier() else default
    lowered = {each.lower() for each in [*frame.names, *taken]}
    while name.lower() in lowered:
        name += "_"
    return [*copies_of(frame, values), name][0]


def event_tables(runner: Runner, events: Any) -> dict[str, pa.Table]:
    """The columns that the spec reads of each frame of `events`, by the names that its SQL has for them."""
    given = {} if events is None else events
    if not isinstance(given, Mapping) or given.keys() != runner.events.keys():
        raise ValueError(f"`events` must be a dict with a frame for each table of the spec: {list(runner.events)}.")
    tables = {}
    for name, relation in runner.events.items():
        frame, roles = Frame(given[name], title=f"events[{name!r}]"), runner.roles.where(table=name)
        frame.read_for(roles)
        tables[relation] = table_of(frame, roles.named(), {})
    return tables


def table_of(frame: Frame, names: Iterable[str], given: Columns) -> pa.Table:
    """The columns `names`, from `given` or else from the frame, and each row's position from 1."""
    columns, sources = {ROW: pa.array(np.arange(1, len(frame) + 1))}, dict[str, str]()
    for name in names:
        source = name if name in given else frame.need(name)
        if name.lower() not in sources:
            columns[name] = given[name] if name in given else frame.column(name)
        if sources.setdefault(name.lower(), source) != source:
            raise ValueError(
                f"The columns {sources[name.lower()]!r} and {source!r} differ only in letter case, "
                "so SQL cannot tell them apart. Rename one."
            )
    return pa.table(columns)


def _equal(one: pa.ChunkedArray, other: pa.ChunkedArray) -> bool:
    return bool(one.type == other.type and one.equals(other))


def _as_plain(spec: Any) -> dict[str, Any]:
    """A copy that YAML can hold. A frame's names may be numbers, and a spec's are text."""
    if not isinstance(spec, Mapping):
        raise SpecError(f"dbt_encoders: the spec must be a dict with `encoders`, and is {spec!r}")
    plain: dict[str, Any] = json.loads(as_json(dict(spec)))
    entries, rules = plain.get("encoders"), plain.get("derive")
    named = ["from", "parent", *(option for option, row in macros()._description()["options"].items() if "role" in row)]
    for part in [
        plain,
        *(entries if isinstance(entries, list) else []),
        *(rules.values() if isinstance(rules, dict) else []),
    ]:
        if isinstance(part, dict):
            part |= {option: _as_names(part[option]) for option in named if option in part}
    return plain


def _as_names(value: Any) -> Any:
    return (
        [_as_names(each) for each in value] if isinstance(value, list) else str(value) if type(value) is int else value
    )
