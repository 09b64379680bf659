"""The class that users call."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from dbt_encoders.serving.columns import Column, Level, plain_number
from dbt_encoders.serving.computed import Combined, Number
from dbt_encoders.serving.dates import with_dates
from dbt_encoders.serving.derived import Bins, Buckets, DatePart, Tokens
from dbt_encoders.serving.errors import ExportError, RowError
from dbt_encoders.serving.explanations import Explanation, explain
from dbt_encoders.serving.export import AGAIN, Export, read_json_lines, texts_at
from dbt_encoders.serving.keys import NULL, UNSEEN, unpack
from dbt_encoders.serving.latest import Latest, latest_of
from dbt_encoders.serving.outputs import Output, Part
from dbt_encoders.serving.times import MaxAge, Seen, Time, time_of

Row = Mapping[str, Any]
Features = dict[str, int | float | None]


class Encoder:
    """Gives one row what the macro `transform` gives it, from the rows of the macro `export`.

    Make one with `from_rows` or `load`. It never changes afterwards, so threads may share it.
    `as_of`, `train_rows` and `fit_id` say which fit it serves. They are None for a fit made before 0.2.0.
    """

    as_of: Time | None = None
    train_rows: int | None = None
    fit_id: int | None = None
    _max_age: MaxAge | None = None
    _seen: Sequence[Seen] = ()
    _keep: Sequence[str] = ()
    _latest: Mapping[str, Latest] | None = None
    _dates: Mapping[str, list[str]] | None = None

    def __init__(self, export: Export, *, allow_leak: bool = False) -> None:
        try:
            self._assemble(export)
            self._latest = latest_of(export, allow_leak)
            self._seen = () if allow_leak else _seen(export)
        except ExportError:
            raise
        except (LookupError, TypeError, ValueError) as error:
            raise ExportError(f"The export is incomplete: it does not say what its spec means. {AGAIN}") from error

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, Any]], *, allow_leak: bool = False) -> Self:
        """From all the export's rows, as dicts in any order. Raises `ExportError` unless they are one whole export.

        With `allow_leak`, it also takes rows whose time is not later than one that the fit saw.
        """
        return cls(Export(rows), allow_leak=allow_leak)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, allow_leak: bool = False) -> Self:
        """The same, from a file of JSON Lines."""
        return cls.from_rows(read_json_lines(path), allow_leak=allow_leak)

    @property
    def inputs(self) -> list[str]:
        """The columns that a row must hold. Only `vector` needs those that are kept and not encoded."""
        latest = self._latest or {}
        keys = [name for each in latest.values() for name in each.columns]
        return sorted({*self._inputs, *self._keep, *keys} - latest.keys())

    @property
    def outputs(self) -> list[str]:
        """The keys of `transform`'s result, in order."""
        return list(self._outputs)

    @property
    def features(self) -> list[str]:
        """The names of `vector`'s values: the spec's `keep`, and then the outputs."""
        return [*self._keep, *self._outputs]

    def vector(self, row: Row) -> list[float]:
        """The model's whole input: a float for each of `features`, and NaN for NULL. It raises as `transform` does."""
        outputs = self.transform(row).values()
        kept = [plain_number(name, row[name] if name in row else self._in_any_case(row, name)) for name in self._keep]
        return [math.nan if value is None else float(value) for value in (*kept, *outputs)]

    def transform(self, row: Row) -> Features:
        """Each output's name and value, in the spec's order. Keys that the spec does not encode are ignored.

        Raises `RowError` for a missing column, a value of another family of type than in training, or one whose level
        cannot be told for sure, and for a time that is before the fit, or more than `max_age` after `as_of`.
        """
        return self._values(*self._read(row))

    def transform_many(self, rows: Iterable[Row]) -> list[Features]:
        """`transform` of each row, in order. A `RowError` names the row's position, from 0."""
        if _is_frame(rows) or hasattr(rows, "keys") or isinstance(rows, str) or not isinstance(rows, Iterable):
            raise RowError(f"transform_many takes a list of dicts, and got {type(rows).__name__}. {_advice(rows)}")
        results: list[Features] = []
        for row in rows:
            try:
                results.append(self.transform(row))
            except RowError as error:
                raise RowError(f"Row {len(results)}: {error}") from None
        return results

    def explain(self, row: Row) -> dict[str, Explanation]:
        """For each output, the row's `value`, its `level` and the `rule` by which that level has the value.

        The rule is "own", "pooled", "parent", "unseen" or "null". A smoothed mean also has `n`, `mean`, `prior` and
        `m`, and is (n * mean + m * prior) / (n + m), or the prior where n is 0 or m is None. An output over tokens has
        a list of such dicts under `tokens`. The rule of the method `number` is its name, and that of an output of
        `combine` its operation, with the two numbers under `operands`.
        """
        given, partition, levels = self._read(row)

        def show(position: int, piece: str) -> str:
            level = self._levels[position]
            if piece == NULL:
                return "(null)"
            if isinstance(level, Bins):
                return level.interval(int(piece[:-1]), partition)
            return str(given[level.column.name]) if piece == UNSEEN else unpack(piece[:-1])

        values = self._values(given, partition, levels)
        return {
            name: explain(output, partition, levels, show)
            if isinstance(output, Output)
            else {"value": values[name]} | output.explain(given, values)
            for name, output in self._outputs.items()
        }

    def _values(self, given: Row, partition: str, levels: list[Any]) -> Features:
        values: Features = {}
        for name, each in self._outputs.items():
            values[name] = each.value(partition, levels) if isinstance(each, Output) else each.value(given, values)
        return values

    def _read(self, row: Row) -> tuple[Row, str, list[Any]]:
        """The row's inputs, its packed partition, and each column's packed level."""
        if type(row) is not dict and (_is_frame(row) or not hasattr(row, "keys")):
            raise RowError(
                f"A row is a dict of column names and values, and this is {type(row).__name__}. {_advice(row)}"
            )
        row = with_dates(row, self._dates) if self._dates else row
        recalled = self._recalled(row, self._latest) if self._latest else None
        row = {**row, **dict.fromkeys(recalled)} if recalled else row
        given = {name: row[name] if name in row else self._in_any_case(row, name) for name in self._inputs}
        if self._max_age:
            self._max_age.check(given[self._max_age.time])
        self._check_times(row, self._seen)
        partition = "".join([level.key(given[level.column.name], "") for level in self._partition])
        levels = [level.key(given[level.column.name], partition) for level in self._levels]
        if recalled:
            levels = [recalled.get(level.column.name, own) for level, own in zip(self._levels, levels, strict=True)]
        return given, partition, levels

    def _check_times(self, row: Row, limits: Sequence[Seen]) -> None:
        for seen in limits:
            for key in [seen.time] if seen.time in row else self._spellings(row, seen.time):
                seen.check(row[key])

    def _recalled(self, row: Row, latest: Mapping[str, Latest]) -> dict[str, str]:
        """The stored level of each `latest` column that the row does not hold."""
        levels = {}
        for name, each in latest.items():
            if name not in row and not self._spellings(row, name):
                self._check_times(row, each.seen)
                levels[name] = each.level(
                    [row[key] if key in row else self._in_any_case(row, key) for key in each.columns]
                )
        return levels

    def _spellings(self, row: Row, name: str) -> list[str]:
        """As in SQL, letter case counts only in a name that is quoted."""
        is_bare = not self._quote and name.isascii() and name.isidentifier()
        return [key for key in row.keys() if is_bare and str(key).lower() == name.lower()]  # noqa: SIM118 (a Series)

    def _in_any_case(self, row: Row, name: str) -> Any:
        found = self._spellings(row, name)
        if len(found) > 1:
            raise RowError(f"The column {name!r} could be any of {found}. Pass it under its exact name.")
        if not found:
            raise RowError(f"The row has no column {name!r}. It needs {self.inputs}, with None for a missing value.")
        return row[found[0]]

    def _assemble(self, export: Export) -> None:
        [settings] = export.meanings("export").values()
        outputs = sorted(export.meanings("output").items(), key=lambda item: item[1]["position"])
        parts = [part for _, meaning in outputs for part in meaning["parts"]]
        for part in parts:
            export.check_keys(part["name"], len(settings["partition_by"]), len(part["key"]))
        levels = _Levels(export, settings["partition_by"], parts)
        names = list(dict.fromkeys(name for part in parts for name in part["key"]))

        as_of, train_rows = export.figures["as_of"].get(""), export.figures["train_rows"].get("")
        self.as_of = None if as_of is None else time_of(as_of, export.details["as_of"][""])
        self.train_rows = None if train_rows is None else int(train_rows)
        self.fit_id = export.fit_id
        self._quote: bool = settings["quote"]
        self._dates = export.meanings("dates")
        self._keep = settings.get("keep", ())
        if limit := settings.get("max_age"):
            self._max_age = MaxAge(limit, self.as_of)
        self._partition = [levels.of_partition(name) for name in settings["partition_by"]]
        self._levels = [levels.of_key(name) for name in names]
        self._outputs = {
            name: Output(
                meaning, [Part(part, export, list(map(names.index, part["key"]))) for part in meaning["parts"]]
            )
            if meaning["parts"]
            else _computed(meaning, export)
            for name, meaning in outputs
        }
        plain = [name for each in self._outputs.values() if not isinstance(each, Output) for name in each.inputs]
        self._inputs: list[str] = sorted({*export.details["column"], *plain, *([limit["time"]] if limit else [])})


def _seen(export: Export) -> list[Seen]:
    """An export from before 0.4.0 has none, and so has a fit that saw no row."""
    latest, families = export.figures["seen"], export.details["seen"]
    times = export.meanings("export")[""].get("times", [])
    found = {(column, latest[name], families[name]) for name, column in times}
    return [Seen(column, time, family) for column, time, family in found if time is not None and family]


def _computed(meaning: dict[str, Any], export: Export) -> Number | Combined:
    if "operation" in meaning:
        return Combined(meaning["operation"], meaning["operands"])
    rule = export.meanings("number")[meaning["decimal"]]
    return Number(meaning["from"], rule, export.details["unit"].get(meaning["from_id"]))


def _is_frame(given: object) -> bool:
    return hasattr(type(given), "columns")


def _advice(given: object) -> str:
    if _is_frame(given):
        return (
            'Give transform_many the rows of the frame: to_dict("records") in pandas, to_dicts() in Polars, '
            "to_pylist() in Arrow."
        )
    return "transform takes one dict, and transform_many a list of them."


class _Levels:
    """Makes what turns a column's value into its packed level."""

    def __init__(self, export: Export, partition_by: list[str], parts: list[dict[str, Any]]) -> None:
        self._export, self._partition_by, self._parts = export, partition_by, parts
        self._derived = export.meanings("derived")

    def of_partition(self, name: str) -> Level:
        keys = {key for part in self._parts for key in self._export.unseen[part["name"]]}
        trained, has_null = texts_at(keys, self._partition_by.index(name))
        return Level(self._column(name), trained, set(), has_null)

    def of_key(self, name: str) -> Level | Bins | Buckets | DatePart | Tokens:
        if name not in self._derived:
            return self._plain(name)
        rule = self._derived[name]
        column = self._column(rule["from"])
        if rule["kind"] == "tokens":
            return Tokens(column, rule)
        if rule["kind"] == "part":
            return DatePart(column, rule)
        if rule["kind"] == "buckets":
            return Buckets(column, rule["count"])
        if rule["kind"] not in ("bins", "quantiles"):
            raise ExportError(f"The export derives {name!r} by {rule['kind']!r}, which is new. Upgrade dbt-encoders.")
        bits = self._export.details["bits"].get(rule.get("from_id", ""))
        return Bins(column, rule, self._export.edges(name), int(bits) if bits else None)

    def _column(self, name: str) -> Column:
        return Column(name, self._export.details["column"][name], self._export.details["spelling"][name])

    def _plain(self, name: str) -> Level:
        """With the texts of training rows, and those that a spec listed. A column of text needs neither."""
        column, trained, listed, has_null = self._column(name), set[str](), set[str](), False
        for part in self._parts if column.family != "text" else []:
            if name in part["key"]:
                position = len(self._partition_by) + part["key"].index(name)
                named = self._export.listed[part["name"]]
                texts, is_null = texts_at(self._export.levels[part["name"]].keys() - named, position)
                trained, has_null = trained | texts, has_null or is_null
                listed |= texts_at(named, position)[0]
        return Level(column, trained, listed, has_null)
