"""Levels that are derived from a column, as in macros/derived."""

import hashlib
import re
import string
from bisect import bisect_left
from typing import Any

from dbt_encoders.serving import characters
from dbt_encoders.serving.columns import Column
from dbt_encoders.serving.keys import NULL, pack
from dbt_encoders.serving.scalars import classify
from dbt_encoders.serving.texts import Unsure, plain_text

ASCII_WORD = re.compile(r"[0-9a-z\x80-\U0010ffff]+")
ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
SEPARATORS = re.compile(f"[^{characters.WORD}]+")
HAN = re.compile(f"([{characters.HAN}])")
ONE_LOWER_CASE = str.maketrans("İΣς", "iσσ")


class Bins:
    """`learned` holds each partition's edges, and `given` those that hold in all."""

    def __init__(self, column: Column, given: list[float], learned: dict[str, list[float]]) -> None:
        self.column, self._given = column, given
        self._learned = {partition: sorted(edges) for partition, edges in learned.items()}

    def key(self, given: Any, partition: str) -> str:
        number = self.column.read(given, _number)
        return NULL if number is None else f"{bisect_left(self._learned.get(partition, self._given), number)}|"

    def interval(self, number: int, partition: str) -> str:
        """As `mapping` shows a bin."""
        edges = ["-inf", *(str(edge).removesuffix(".0") for edge in self._learned.get(partition, self._given))]
        return f"({edges[number]}, {edges[number + 1]}]" if number + 1 < len(edges) else f"({edges[number]}, inf)"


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
        return {plain_text(*element) for element in map(classify, value) if element[0] != "null"}


def _spaced(text: str) -> str:
    return SEPARATORS.sub(" ", text.translate(ONE_LOWER_CASE)).lower()
