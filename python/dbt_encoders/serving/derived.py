"""Levels that are derived from a column, as in macros/derived."""

import hashlib
import re
import string
from bisect import bisect_left
from collections.abc import Sequence
from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from dbt_encoders.serving import characters
from dbt_encoders.serving.columns import PYTHON_TYPES, Column
from dbt_encoders.serving.keys import NULL, pack
from dbt_encoders.serving.scalars import Float32, classify
from dbt_encoders.serving.texts import Unsure, narrowed, plain_text, refuse_stand_in_for_infinity

ASCII_WORD = re.compile(r"[0-9a-z\x80-\U0010ffff]+")
ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
SEPARATORS = re.compile(f"[^{characters.WORD}]+")
HAN = re.compile(f"([{characters.HAN}])")
ONE_LOWER_CASE = str.maketrans("İΣς", "iσσ")
# Places in `timetuple`, whose Monday is 0.
DATE_FIELDS = {"year": 0, "month": 1, "day": 2, "hour": 3, "weekday": 6, "day_of_year": 7}


class Bins:
    """`rule` is the column's meaning in the export, and `learned` holds each partition's edges.

    `bits` is the precision of the training column, or None for a fit from before 0.2.0, which compared 64-bit floats.
    """

    # A pickle of 0.1.0 has none of these.
    _bits: int | None = None
    _special: Sequence[float] = ()
    _count = 0

    def __init__(self, column: Column, rule: dict[str, Any], learned: dict[str, list[float]], bits: int | None) -> None:
        self.column, self._given, self._bits = column, rule.get("edges", []), bits
        self._learned = {partition: sorted(edges) for partition, edges in learned.items()}
        self._special, self._count = rule.get("special", []), rule.get("count", 0)

    def key(self, given: Any, partition: str) -> str:
        return self.column.read(given, lambda family, value: f"{self._bin(family, value, partition)}|") or NULL

    def _bin(self, family: str, value: Any, partition: str) -> int:
        if family not in ("number", "boolean"):
            raise Unsure("it is not a number, so it has no bin")
        try:
            number = narrowed(float(value)) if self._bits == 32 else float(value)
        except OverflowError:
            raise Unsure("it is too large for a float") from None
        for position, special in enumerate(self._special):
            if number == special or (special % 1 and number == narrowed(special)):
                return self._count + position
        if not self._given:
            return bisect_left(self._learned.get(partition, []), number)
        if self._bits == 32 or (self._bits and isinstance(value, Float32)):
            return bisect_left(self._given, number, key=lambda edge: max(edge, narrowed(edge)))
        below = bisect_left(self._given, number, key=float)
        if self._bits and abs(number) >= 2**53:  # whole numbers that are one float may still differ
            below += sum(type(edge) is int and float(edge) == number and edge < value for edge in self._given)
        return below

    def interval(self, number: int, partition: str) -> str:
        """As `mapping` shows a bin."""
        if self._special and number >= self._count:
            return str(self._special[number - self._count]).removesuffix(".0")
        edges = ["-inf", *(str(edge).removesuffix(".0") for edge in self._learned.get(partition, self._given))]
        return f"({edges[number]}, {edges[number + 1]}]" if number + 1 < len(edges) else f"({edges[number]}, inf)"


class DatePart:
    def __init__(self, column: Column, rule: dict[str, Any]) -> None:
        self.column, self._field = column, DATE_FIELDS[rule["part"]]
        self._zone = ZoneInfo(rule["zone"]) if "zone" in rule else UTC

    def key(self, given: Any, partition: str) -> str:
        return self.column.read(given, self._key) or NULL

    def _key(self, family: str, value: Any) -> str:
        if family not in ("date", "timestamp"):
            raise Unsure("it is no date or timestamp, so it has no `part`")
        day = value if family == "date" else value.time
        refuse_stand_in_for_infinity(day)
        local = day if family == "date" else day.replace(tzinfo=UTC).astimezone(self._zone)
        return f"{local.timetuple()[self._field] + (self._field == DATE_FIELDS['weekday'])}|"


class Buckets:
    def __init__(self, column: Column, count: int) -> None:
        self.column, self._count = column, count

    def key(self, given: Any, partition: str) -> str:
        text = self.column.read(given, self.column.exact_text)
        if text is None:
            return NULL
        hashed = hashlib.md5(f"bucket|0|{pack(text)}".encode(errors="surrogatepass"), usedforsecurity=False)
        return f"{int(hashed.hexdigest()[:8], 16) % self._count}|"


class Tokens:
    """`rule` is the column's meaning in the export, where the split `words` is that of `ascii_words`."""

    def __init__(self, column: Column, rule: dict[str, Any]) -> None:
        self.column, self._delimiter, self._size = column, rule.get("delimiter"), rule.get("count", 0)
        self._cut = {
            "array": self._elements,
            "delimiter": self._pieces,
            "grams": self._grams,
            "unicode_words": self._words,
            "words": self._ascii_words,
        }[rule["split"]]

    def key(self, given: Any, partition: str) -> list[str]:
        """One for each different token."""
        return [pack(token) for token in self.column.read(given, self._cut) or ()] or [NULL]

    def _ascii_words(self, family: str, value: Any) -> set[str]:
        return set(ASCII_WORD.findall(self.column.exact_text(family, value).translate(ASCII_LOWER)))

    def _words(self, family: str, value: Any) -> set[str]:
        return set(HAN.sub(r" \1 ", _spaced(self.column.exact_text(family, value))).split(" ")) - {""}

    def _grams(self, family: str, value: Any) -> set[str]:
        text = _spaced(f" {self.column.exact_text(family, value)} ")
        return {text[start : start + self._size] for start in range(len(text) - self._size + 1)}

    def _pieces(self, family: str, value: Any) -> set[str]:
        return {piece.strip(" ") for piece in self.column.exact_text(family, value).split(self._delimiter)} - {""}

    def _elements(self, family: str, value: Any) -> set[str]:
        if family != "array":
            raise Unsure("`tokens: array` needs a list")
        elements = [element for element in map(classify, value) if element[0] != "null"]
        trained = self.column.spelling.removeprefix("array of ")
        if trained in PYTHON_TYPES and any(family != trained for family, _ in elements):
            raise Unsure(f"its elements are of another family of type than in training, where they were {trained}")
        return {plain_text(*element) for element in elements}


def _spaced(text: str) -> str:
    return SEPARATORS.sub(" ", text.translate(ONE_LOWER_CASE)).lower()
