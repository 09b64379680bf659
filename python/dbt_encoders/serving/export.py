"""Read the rows of an export, and check that they are one whole export. docs/stored.md describes the layout."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dbt_encoders.serving.errors import ExportError
from dbt_encoders.serving.keys import unpack
from dbt_encoders.serving.scalars import classify

VERSIONS = (1, 2, 3)
PRECISION = 0.30000000000000004
AGAIN = "Export it again, with all its rows and columns."
PSQL = 'psql -At -o export.jsonl -c "select row_to_json(e) from YOUR_EXPORT as e"'

Values = dict[str, float | None]


@dataclass
class Behind:
    """What explains a part's values: (n, mean, m) by key, with the prior as the mean of a partition's own key."""

    numbers: dict[str, tuple[float | None, float | None, float | None]] = field(default_factory=dict)
    pooled: set[str] = field(default_factory=set)


@dataclass
class LatestRule:
    """How the levels of a `latest` column were stored. macros/stored/write_latest.sql describes it."""

    signature: str
    types: str
    count: float | None
    seen: float | None


class Export:
    """The tables are by the rows' `name`, and their keys are a packed partition followed by a packed level."""

    def __init__(self, rows: Iterable[Mapping[str, Any]]) -> None:
        self.levels: dict[str, Values] = defaultdict(dict)
        self.unseen: dict[str, Values] = defaultdict(dict)
        self.listed: dict[str, set[str]] = defaultdict(set)
        self.details: dict[str, dict[str, str | None]] = defaultdict(dict)
        self._edges: dict[str, Values] = defaultdict(dict)
        self.behind: dict[str, Behind] = defaultdict(Behind)
        self.figures: dict[str, Values] = defaultdict(dict)
        self.latest: dict[str, dict[str, str]] = defaultdict(dict)
        self.latest_rules: dict[str, LatestRule] = {}
        self._marks: set[tuple[Any, Any]] = set()
        count = self._read(rows)
        self.fit_id = self._one_fit()
        self._check(count)

    def _read(self, rows: Iterable[Mapping[str, Any]]) -> int:
        tables = {"level": self.levels, "listed": self.levels, "unseen": self.unseen, "edge": self._edges}
        shared: dict[str, str] = {}  # outputs of one column then hold each key once
        count = 0
        for count, given in enumerate(rows, 1):
            row = given if type(given) is dict and given.get("export_version") in VERSIONS else _checked(given, count)
            fit_id = row.get("fit_id")
            self._marks.add((row["export_version"], fit_id if type(fit_id) is int else _number(fit_id, count)))
            kind, name = _text(row.get("row_kind")), _text(row.get("name"))
            value = _number(row.get("value"), count)
            if kind in tables:
                table = tables[kind][name]
                key = _text(row.get("partition_key")) + _text(row.get("level_key"))
                if key in table:
                    raise _doubled(kind, name)
                key = shared.setdefault(key, key)
                table[key] = value
                if (n := _number(row.get("target_n"), count)) is not None:
                    mean, m = _number(row.get("target_mean"), count), _number(row.get("smoothing"), count)
                    self.behind[name].numbers[key] = n, mean, m
                if _text(row.get("detail")) == "pooled":
                    self.behind[name].pooled.add(key)
                if kind == "listed":
                    self.listed[name].add(key)
            elif kind == "latest":
                if (key := _text(row.get("level_key"))) in self.latest[name]:
                    raise _doubled(kind, name)
                self.latest[name][shared.setdefault(key, key)] = _text(row.get("detail"))
            elif kind == "latest_rule":
                texts = _text(row.get("detail")), _text(row.get("level_key"))
                self.latest_rules[name] = LatestRule(*texts, value, _number(row.get("target_mean"), count))
            else:
                if name in self.details[kind]:
                    raise _doubled(kind, name)
                self.details[kind][name] = _text(row.get("detail")) or None
                self.figures[kind][name] = value
        return count

    def _one_fit(self) -> int | None:
        if len(self._marks) > 1:
            raise ExportError(f"The export mixes rows of two fits: they differ in fit_id or in version. {AGAIN}")
        fit_id = next((each for _, each in self._marks), None)
        if fit_id is None and self.figures["train_rows"].get("") is not None:
            raise ExportError(f"The export is incomplete: it lacks the column fit_id. {AGAIN}")
        return None if fit_id is None else int(fit_id)

    def _check(self, count: int) -> None:
        promised, precision = self.figures["export"].get(""), self.figures["precision"].get("")
        if promised is None:
            raise ExportError(f"The export is incomplete: it lacks the row that counts its rows. {AGAIN}")
        if count != promised:
            problem = "is incomplete" if count < promised else "holds rows of another"
            raise ExportError(f"The export {problem}: it has {count} rows, and must have {promised:.0f}. {AGAIN}")
        if precision != PRECISION:
            raise ExportError(
                f"The export's numbers were rounded on the way: {PRECISION} became {precision}. "
                "Use a format that keeps every digit, such as Parquet."
            )
        if not self.unseen and self.figures["train_rows"].get("") is None:
            raise ExportError("The export is of an empty fitted table. Fit on some rows, and export again.")

    def meanings(self, kind: str) -> dict[str, Any]:
        return {name: json.loads(detail or "") for name, detail in self.details[kind].items()}

    def edges(self, name: str) -> dict[str, list[float]]:
        """By partition. A key ends in the edge's position."""
        edges = defaultdict(list)
        for key, edge in self._edges[name].items():
            if edge is None:
                raise ExportError(f"The export is incomplete: an edge of {name!r} has no value. {AGAIN}")
            edges[key[:-1].rstrip("0123456789")].append(edge)
        return edges

    def check_keys(self, name: str, partitions: int, columns: int) -> None:
        """A column of keys that was left out shows in any key."""
        for table, width in ((self.levels[name], partitions + columns), (self.unseen[name], partitions)):
            if next(iter(table), "|" * width).count("|") != width or bool(table) != bool(self.unseen[name]):
                raise ExportError(f"The export is incomplete: it lacks the keys of {name!r}. {AGAIN}")


def texts_at(keys: Iterable[str], position: int) -> tuple[set[str], bool]:
    """The texts other than NULL in one column of packed keys, and whether NULL is there too."""
    pieces = {key.split("|")[position] for key in keys}
    return {unpack(piece) for piece in pieces - {"~n"}}, "~n" in pieces


def read_json_lines(path: str | os.PathLike[str]) -> Iterator[Any]:
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            if not line.isspace():
                try:
                    yield json.loads(line.decode().removeprefix("\ufeff"))
                except ValueError as error:
                    raise ExportError(
                        f"Line {number} of {path} is not JSON in UTF-8: the export is incomplete, or is not JSON Lines."
                        f" On Postgres, where \\copy doubles every backslash, write it with: {PSQL}"
                    ) from error


def _checked(given: Any, number: int) -> dict[str, Any]:
    """Snowflake gives names in upper case, and BigQuery writes integers as text."""
    row = {str(name).lower(): value for name, value in given.items()} if hasattr(given, "items") else {}
    version = _number(row.get("export_version"), number)
    if version is None:
        raise ExportError(f"Row {number} is not a dict with `export_version`. Pass the rows of the macro `export`.")
    if version not in VERSIONS:
        raise ExportError(f"The export has version {version:g}, which is newer than this reader. Upgrade dbt-encoders.")
    return row | {"export_version": version}


def _text(value: Any) -> str:
    """NULL, in whatever form, is empty."""
    return value if isinstance(value, str) else ""


def _number(value: Any, row: int) -> float | None:
    if value is None or (type(value) is float and value == value):
        return value
    try:
        return None if classify(value)[0] == "null" or value == "" else float(value)
    except (TypeError, ValueError):
        raise ExportError(f"Row {row} of the export has {value!r} in place of a number. {AGAIN}") from None


def _doubled(kind: str, name: str) -> ExportError:
    return ExportError(
        f"The export holds a `{kind}` row of {name!r} twice: it repeats rows, mixes two exports, or is incomplete. "
        + AGAIN
    )
