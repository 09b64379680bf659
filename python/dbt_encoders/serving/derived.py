"""Levels that are derived from a column, as in macros/derived."""

import hashlib
import re
import string
from bisect import bisect_left
from typing import Any

from dbt_encoders.serving.columns import Column
from dbt_encoders.serving.keys import NULL, pack
from dbt_encoders.serving.scalars import classify
from dbt_encoders.serving.texts import Unsure, plain_text

WORD = re.compile(r"[0-9a-z\x80-\U0010ffff]+")
ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class Bins:
    """`learned` holds each partition's edges, and `given` those that hold in all."""

    def __init__(self, column: Column, given: list[float], learned: dict[str, list[float]]) -> None:
        self.column, self._given = column, given
        self._learned = {partition: sorted(edges) for partition, edges in learned.items()}

    def key(self, given: Any, partition: str) -> str:
        number = self.column.read(given, _number)
        return NULL if number is None else f"{bisect_left(self._learned.get(partition, self._given), number)}|"


def _number(family: str, value: Any) -> float:
    if family not in ("number", "boolean"):
        raise Unsure("it is not a number, so it has no bin")
    try:
        return float(value)
    except OverflowError:
        raise Unsure("it is too large for a float") from None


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
    def __init__(self, column: Column, split: str, delimiter: str | None) -> None:
        self.column, self._delimiter = column, delimiter
        self._cut = {"array": self._elements, "words": self._words, "delimiter": self._pieces}[split]

    def key(self, given: Any, partition: str) -> list[str]:
        """One for each different token."""
        return [pack(token) for token in self.column.read(given, self._cut) or ()] or [NULL]

    def _words(self, family: str, value: Any) -> set[str]:
        return set(WORD.findall(self.column.exact_text(family, value).translate(ASCII_LOWER)))

    def _pieces(self, family: str, value: Any) -> set[str]:
        return {piece.strip(" ") for piece in self.column.exact_text(family, value).split(self._delimiter)} - {""}

    def _elements(self, family: str, value: Any) -> set[str]:
        if family != "array":
            raise Unsure("`tokens: array` needs a list")
        return {plain_text(*element) for element in map(classify, value) if element[0] != "null"}
