"""The class that users call."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

from dbt_encoders.serving.columns import Column, Level
from dbt_encoders.serving.derived import Bins, Buckets, Tokens
from dbt_encoders.serving.errors import ExportError, RowError
from dbt_encoders.serving.export import AGAIN, Export, read_json_lines, texts_at
from dbt_encoders.serving.outputs import Output, Part


class Encoder:
    """Gives one row what the macro `transform` gives it, from the rows of the macro `export`.

    Make one with `from_rows` or `load`. It never changes afterwards, so threads may share it.
    """

    def __init__(self, export: Export) -> None:
        try:
            self._assemble(export)
        except ExportError:
            raise
        except (LookupError, TypeError, ValueError) as error:
            raise ExportError(f"The export is incomplete: it does not say what its spec means. {AGAIN}") from error

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, Any]]) -> Self:
        """From all the export's rows, as dicts in any order. Raises `ExportError` unless they are one whole export."""
        return cls(Export(rows))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The same, from a file of JSON Lines."""
        return cls.from_rows(read_json_lines(path))

    def transform(self, row: Mapping[str, Any]) -> dict[str, int | float | None]:
        """Each output's name and value, in the spec's order. Keys that the spec does not encode are ignored.

        Raises `RowError` for a missing column, a value of another family of type than in training, or one whose level
        cannot be told for sure.
        """
        given = {name: row[name] if name in row else self._in_any_case(row, name) for name in self._inputs}
        partition = "".join([level.key(given[level.column.name], "") for level in self._partition])
        levels = [level.key(given[level.column.name], partition) for level in self._levels]
        return {name: output.value(partition, levels) for name, output in self._outputs.items()}

    def _in_any_case(self, row: Mapping[str, Any], name: str) -> Any:
        """As in SQL, letter case counts only in a name that is quoted."""
        is_bare = not self._quote and name.isascii() and name.isidentifier()
        found = [key for key in row.keys() if is_bare and str(key).lower() == name.lower()]  # noqa: SIM118 (a Series)
        if len(found) > 1:
            raise RowError(f"The column {name!r} could be any of {found}. Pass it under its exact name.")
        if not found:
            raise RowError(f"The row has no column {name!r}. It needs {self._inputs}, with None for a missing value.")
        return row[found[0]]

    def _assemble(self, export: Export) -> None:
        [settings] = export.meanings("export").values()
        outputs = sorted(export.meanings("output").items(), key=lambda item: item[1]["position"])
        parts = [part for _, meaning in outputs for part in meaning["parts"]]
        for part in parts:
            export.check_keys(part["name"], len(settings["partition_by"]), len(part["key"]))
        levels = _Levels(export, settings["partition_by"], parts)
        names = list(dict.fromkeys(name for part in parts for name in part["key"]))

        self._quote: bool = settings["quote"]
        self._inputs = sorted(export.details["column"])
        self._partition = [levels.of_partition(name) for name in settings["partition_by"]]
        self._levels = [levels.of_key(name) for name in names]
        self._outputs = {
            name: Output(
                meaning, [Part(part, export, list(map(names.index, part["key"]))) for part in meaning["parts"]]
            )
            for name, meaning in outputs
        }


class _Levels:
    """Makes what turns a column's value into its packed level."""

    def __init__(self, export: Export, partition_by: list[str], parts: list[dict[str, Any]]) -> None:
        self._export, self._partition_by, self._parts = export, partition_by, parts
        self._derived = export.meanings("derived")

    def of_partition(self, name: str) -> Level:
        keys = self._export.unseen[self._parts[0]["name"]]
        return Level(self._column(name), texts_at(keys, self._partition_by.index(name)), set())

    def of_key(self, name: str) -> Level | Bins | Buckets | Tokens:
        if name not in self._derived:
            column = self._column(name)
            return Level(column, *((set(), set()) if column.family == "text" else self._stored_texts(name)))
        rule = self._derived[name]
        column = self._column(rule["from"])
        if rule["kind"] == "tokens":
            return Tokens(column, rule)
        if rule["kind"] == "buckets":
            return Buckets(column, rule["count"])
        return Bins(column, rule.get("edges", []), self._export.edges(name))

    def _column(self, name: str) -> Column:
        return Column(name, self._export.details["column"][name], self._export.details["spelling"][name])

    def _stored_texts(self, name: str) -> tuple[set[str], set[str]]:
        """Those of training rows, which any one look-up holds in full, and those that a spec listed."""
        places = [
            (part["name"], len(self._partition_by) + part["key"].index(name))
            for part in self._parts
            if name in part["key"]
        ]
        first, position = places[0]
        trained = texts_at(self._export.levels[first].keys() - self._export.listed[first], position)
        return trained, {text for part, at in places for text in texts_at(self._export.listed[part], at)}
