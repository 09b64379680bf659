"""An output's value from a row's keys, as in macros/apply/serving.sql."""

from collections.abc import Callable
from itertools import product
from operator import itemgetter
from typing import Any

from dbt_encoders.serving.export import Behind, Export
from dbt_encoders.serving.keys import NULL

ABSENT: Any = object()


def _sum(values: list[float]) -> float:
    """In four parts, as in macros/sql/sums.sql, so that neither the tokens' order nor the engine changes a bit."""
    first = second = third = rest = 0.0
    for value in values:
        coarse, middle, fine = value + 4e20 - 4e20, value + 2e12 - 2e12, value + 6e3 - 6e3
        first += coarse
        second += middle - coarse
        third += fine - middle
        rest += value - fine
    return first + second + third + rest


def _mean(values: list[float]) -> float:
    return _sum(values) / len(values)


AGGREGATES: dict[str, Callable[[list[float]], float]] = {"mean": _mean, "min": min, "max": max, "sum": _sum}


class Part:
    """One look-up. `positions` says where each column of its key stands among a row's packed levels."""

    # A pickle of 0.1.0 has none of these.
    _behind: Behind | None = None
    _is_smoothed = _is_own_number = False
    _parents = 0

    def __init__(self, meaning: dict[str, Any], export: Export, positions: list[int]) -> None:
        self.positions, self.pick = positions, itemgetter(*positions)
        self._levels = export.levels[meaning["name"]]
        self._unseen = export.unseen[meaning["name"]] if meaning["reads_unseen"] else {}
        self._keeps_nulls: bool = meaning["keeps_nulls"]
        self._fallback: float | None = meaning["fallback"]
        self._behind, self._is_smoothed = export.behind[meaning["name"]], meaning.get("is_smoothed", False)
        self._parents, self._is_own_number = meaning.get("parents", 0), meaning.get("is_own_number", False)

    def _has_null(self, key: str) -> bool:
        """A parent's NULL is a level like any other."""
        return "~n" in key.rsplit("|", self._parents + 1)[0]

    def value(self, partition: str, key: str) -> float | None:
        if self._keeps_nulls and self._has_null(key):
            return None
        value: float | None = self._levels.get(partition + key, ABSENT)
        if value is not ABSENT:
            return value
        if self._is_own_number:
            return -1 if key == NULL else int(key[:-1])
        value = self._unseen.get(partition)
        return self._fallback if value is None else value

    def rule(self, partition: str, key: str) -> str:
        if self._keeps_nulls and self._has_null(key):
            return "null"
        if partition + key not in self._levels:
            return "unseen"
        return "pooled" if self._behind and partition + key in self._behind.pooled else "own"

    def behind(self, partition: str, key: str) -> dict[str, float | None]:
        """The numbers that a target's mean is made of. None are behind a value that the spec itself sets."""
        rule = self.rule(partition, key)
        numbers = self._behind.numbers if self._behind else {}
        if partition not in numbers or rule == "null" or (rule == "unseen" and not self._unseen):
            return {}
        n, mean, m = numbers.get(partition + key, (0.0, None, None))
        return {"n": n, "mean": mean} | ({"prior": numbers[partition][1], "m": m} if self._is_smoothed else {})


class Output:
    def __init__(self, meaning: dict[str, Any], parts: list[Part]) -> None:
        self._parts, self._is_whole = parts, meaning["type"] == "bigint"
        self._aggregate = AGGREGATES[meaning["aggregate"]] if meaning["aggregate"] else None

    @property
    def parts(self) -> list[Part]:
        return self._parts

    @property
    def has_tokens(self) -> bool:
        return self._aggregate is not None

    def value(self, partition: str, levels: list[Any]) -> int | float | None:
        """`levels` holds a packed level for each column, or a list of them for tokens."""
        part = self._parts[0]
        if self._aggregate:
            choices = [
                [level] if isinstance(level, str) else level for level in map(levels.__getitem__, part.positions)
            ]
            found = [part.value(partition, "".join(key)) for key in product(*choices)]
            values = [each for each in found if each is not None]
            value = self._aggregate(values) if values else None
        elif len(self._parts) > 1:
            value = put_together([each.value(partition, "".join(each.pick(levels))) for each in self._parts])
        else:
            key = part.pick(levels)
            value = part.value(partition, key if type(key) is str else "".join(key))
        return int(value) if self._is_whole and value is not None else value


def put_together(values: list[float | None]) -> float | None:
    """A level's value is own + rest * its parent's, as in macros/plan/parts.sql."""
    if len(values) == 1:
        return values[0]
    own, rest, parent = values[0], values[1], put_together(values[2:])
    if rest == 0:
        return own
    return None if own is None or rest is None or parent is None else own + rest * parent
