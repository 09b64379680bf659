"""A `latest` column for a row that does not hold it: what the fit stored for the row's key."""

from collections.abc import Mapping
from typing import Any

from dbt_encoders.serving.columns import Column, Level
from dbt_encoders.serving.errors import ExportError
from dbt_encoders.serving.export import Export, texts_at
from dbt_encoders.serving.keys import NULL, unpack
from dbt_encoders.serving.times import Seen


class Latest:
    """`columns` find a level. `seen` refuses a row that is too early for it."""

    def __init__(self, meaning: Mapping[str, Any], export: Export, allow_leak: bool) -> None:
        self.columns: list[str] = meaning["columns"]
        self._levels = export.latest[meaning["id"]]
        rule = export.latest_rules[meaning["id"]]
        if rule.count != len(self._levels):
            raise ExportError(f"The fitted table had lost or doubled rows of {meaning['id']!r}. Fit again.")
        types = [None if piece == "~n" else unpack(piece) for piece in rule.types.split("|")[:-1]]
        self.seen = [] if allow_leak or rule.seen is None else [Seen(meaning["time"], rule.seen, types[-1] or "")]
        self._keys = []
        for place, name in enumerate(self.columns):
            texts, has_null = texts_at(self._levels, place)
            self._keys.append(Level(Column(name, types[2 * place], types[2 * place + 1]), texts, set(), has_null))

    def level(self, values: list[Any]) -> str:
        """Packed, from the values of `columns`."""
        key = "".join([each.key(value, "") for each, value in zip(self._keys, values, strict=True)])
        return self._levels.get(key, NULL)


def latest_of(export: Export, allow_leak: bool) -> dict[str, Latest]:
    """By name, those that the fit stored under the spec's own rule."""
    return {
        name: Latest(meaning, export, allow_leak)
        for name, meaning in export.meanings("recalled").items()
        if meaning["id"] in export.latest_rules and export.latest_rules[meaning["id"]].signature == meaning["signature"]
    }
