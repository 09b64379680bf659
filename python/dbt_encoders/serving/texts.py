"""A value's level text.

Text, whole numbers, decimals, booleans and dates read alike on every engine. Other floats and timestamps do not, so
their text is never written here: the stored texts are read back as values, and a value takes the text that equals it.
"""

import contextlib
import math
import struct
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from typing import Any

from dbt_encoders.serving.scalars import Float32, Moment, read_moment

CAST = "Cast the column to text in the model that feeds `fit`, and pass that text"
LISTED = f"the spec lists it, but the warehouse may write it in another way. {CAST}"


class Unsure(Exception):
    """A value's level cannot be told for sure. The text says why."""


def plain_text(family: str, value: Any) -> str:
    """The text that every engine gives a value, as `classify` returns it."""
    if family == "text":
        return str(value)
    if family == "boolean":
        return "true" if value else "false"
    if family == "date":
        return str(value.isoformat())
    if family == "number" and (whole := _whole_text(value)) is not None:
        return whole
    if isinstance(value, Decimal) and value.is_finite():
        return format(value, "f").rstrip("0")
    raise Unsure(f"each warehouse writes such a value in its own way. {CAST}")


def _whole_text(number: int | float | Decimal) -> str | None:
    if isinstance(number, int):
        return str(number)
    if not math.isfinite(number) or number != int(number):
        return None
    if isinstance(number, float) and abs(number) >= 2**53:
        raise Unsure("a float from 2^53 up stands for several whole numbers. Pass an int or a Decimal")
    return str(int(number))


def narrowed(number: float) -> float:
    """The nearest 32-bit float."""
    try:
        return float(struct.unpack("f", struct.pack("f", number))[0])
    except OverflowError:
        return number


def _numbers_in(texts: Iterable[str]) -> Iterator[tuple[Decimal, str]]:
    """But for the whole numbers that every float holds exactly, which need no look-up."""
    for text in texts:
        if len(text) > 15 or not text.lstrip("-").isdigit():
            with contextlib.suppress(InvalidOperation):
                if not (number := Decimal(text)).is_nan():
                    yield number, text


class Floats:
    """The texts of a column of floats. `trained` are those of training rows, and `listed` those that a spec named."""

    def __init__(self, is_narrow: bool, trained: Iterable[str], listed: Iterable[str]) -> None:
        self._is_narrow = is_narrow
        self._texts = {self._rounded(number): text for number, text in _numbers_in(trained)}
        self._unsure = set()
        is_like_python = all(text == repr(float(text)) for text in self._texts.values() if "." in text)
        for number, text in _numbers_in(listed):
            is_new = (rounded := self._rounded(number)) not in self._texts
            if is_new and is_like_python and text == repr(float(number)):
                self._texts[rounded] = text
            elif is_new:
                self._unsure.add(rounded)

    def _rounded(self, number: float | Decimal) -> float:
        return narrowed(float(number)) if self._is_narrow else float(number)

    def text(self, number: int | float | Decimal) -> str | None:
        """None for a number that no stored text stands for."""
        if isinstance(number, int):
            return str(number)
        rounded = self._rounded(number)
        if rounded.is_integer() and abs(rounded) < 2**53:
            return str(int(rounded))
        if isinstance(number, Float32) and not self._is_narrow and math.isfinite(number):
            raise Unsure("it is a 32-bit float, and training had 64-bit floats. Pass it with all its digits")
        if rounded in self._unsure:
            raise Unsure(LISTED)
        return self._texts.get(rounded)


class Decimals:
    """The texts of any other numeric column: integers, decimals, or floats whose type was not stored."""

    def __init__(self, trained: Iterable[str], listed: Iterable[str]) -> None:
        self._texts = {
            number: text
            for number, text in _numbers_in(listed)
            if number.is_finite() and text == plain_text("number", number)
        }
        # `_whole_text` settles every number of 64 bits.
        self._texts |= {n: text for n, text in _numbers_in(trained) if abs(n) >= 2**64 or n != n.to_integral_value()}
        exact = {float(number) for number in self._texts if Decimal(repr(float(number))) == number}
        cut = {float(number) for number in self._texts if Decimal(repr(float(number))) != number}
        self._near = cut | {near for near in map(narrowed, exact) if near not in exact and not near.is_integer()}

    def text(self, number: int | float | Decimal) -> str | None:
        """None for a number that no stored text stands for."""
        if not isinstance(number, float):
            return _whole_text(number) or self._texts.get(Decimal(number))
        if isinstance(number, Float32) and not number.is_integer():
            return self._texts.get(Decimal(number.digits))
        if number in self._near:
            raise Unsure("it may be a level that lost digits as a float. Pass a Decimal")
        return (abs(number) < 2**64 and _whole_text(number)) or self._texts.get(Decimal(repr(number)))


class Timestamps:
    """The texts of a column of timestamps."""

    def __init__(self, trained: Iterable[str], listed: Iterable[str]) -> None:
        moments = {text: read_moment(text) for text in trained}
        self._texts = {moment: text for text, moment in moments.items() if moment}
        unread = [text for text, moment in moments.items() if not moment]
        self._twice = {moment for text, moment in moments.items() if moment and self._texts[moment] != text}
        self._odd = next((text for text in unread if "infinity" not in text), None)
        self._zones = {moment.time.tzinfo is not None for moment in self._texts}
        self._listed = {moment.time.replace(tzinfo=None) for moment in map(read_moment, listed) if moment}
        self._has_infinity = any("infinity" in text for text in unread)

    def text(self, moment: Moment) -> str | None:
        """None for a time that no stored text stands for."""
        if moment in self._twice:
            raise Unsure(f"training had this time in several zones, as several levels. {CAST}")
        if moment in self._texts:
            return self._texts[moment]
        has_zone = moment.time.tzinfo is not None
        if self._zones == {not has_zone}:
            raise Unsure(
                "it has a time zone, and the stored levels have none. Pass the time as the warehouse shows it"
                if has_zone
                else "it has no time zone, and the stored levels have one. Pass a time with its zone"
            )
        if self._odd is not None:
            raise Unsure(f"the stored levels are written like {self._odd!r}, which is not ISO. {CAST}")
        if moment.time.replace(tzinfo=None) in self._listed:
            raise Unsure(LISTED)
        if self._has_infinity:
            refuse_stand_in_for_infinity(moment.time)
        return None


def refuse_stand_in_for_infinity(day: date) -> None:
    if day.year in (datetime.min.year, datetime.max.year):
        raise Unsure(f"drivers give it for an infinite time. {CAST}")
