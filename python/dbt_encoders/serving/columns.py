"""An input column: which values it takes, and the level of each."""

import reprlib
from collections.abc import Callable
from datetime import date, time
from typing import Any, TypeVar

from dbt_encoders.serving.errors import RowError
from dbt_encoders.serving.keys import NULL, UNSEEN, pack
from dbt_encoders.serving.scalars import classify, classify_time, is_nan
from dbt_encoders.serving.texts import (
    CAST,
    Decimals,
    Floats,
    Timestamps,
    Unsure,
    plain_text,
    refuse_stand_in_for_infinity,
)

Result = TypeVar("Result")

PYTHON_TYPES = {
    "text": "a str",
    "number": "an int, a float or a Decimal",
    "boolean": "a bool",
    "date": "a date, or ISO text such as 2025-01-31",
    "timestamp": "a datetime, or ISO text such as 2025-01-31T09:30:00",
    "array": "a list",
}


class Column:
    """`family` and `spelling` are as the fitted table stores them. A column that was always NULL has neither."""

    def __init__(self, name: str, family: str | None, spelling: str | None) -> None:
        self.name, self.family, self.spelling = name, family, spelling or ""
        self.is_float = self.spelling.startswith(("32-bit float", "64-bit float"))

    def read(self, given: Any, use: Callable[[str, Any], Result]) -> Result | None:
        """What `use` makes of the value's family and standard form, or None for a missing value."""
        family, value = classify_time(given) if self.family in ("date", "timestamp") else classify(given)
        if family == "null":
            return None
        # pandas and JSON have no type for dates.
        if (self.family, family) == ("date", "timestamp") and _is_midnight(value):
            family, value = "date", value.time.date()
        if family != (self.family or family):
            raise RowError(
                f"{holds(self.name, given)}, of another family of type than in training, where it was {self.family}. "
                f"Pass {PYTHON_TYPES[self.family or family]}."
            )
        try:
            return use(family, value)
        except Unsure as cause:
            raise RowError(f"{holds(self.name, given)}, whose level cannot be told for sure: {cause}.") from None

    def exact_text(self, family: str, value: Any) -> str:
        """The level text itself, for a value that is hashed or cut up."""
        if self.spelling and not (self.is_float and abs(value) < 2**24 and value == int(value)):
            raise Unsure(f"its text depends on the warehouse ({self.spelling}). {CAST}")
        return plain_text(family, value)


def holds(name: str, given: Any) -> str:
    shown = given if isinstance(given, date) else reprlib.repr(given)
    return f"The column {name!r} holds {shown} ({type(given).__name__})"


def plain_number(name: str, given: Any) -> float | None:
    """A number or a boolean as a float, or None for a missing value."""
    family, value = classify(given)
    if family not in ("number", "boolean", "null"):
        raise RowError(f"{holds(name, given)}, which is no number. Pass {PYTHON_TYPES['number']}, or None.")
    try:
        return None if family == "null" else float(value)
    except OverflowError:
        raise RowError(f"{holds(name, given)}, which is too large for a float.") from None


def _is_midnight(moment: Any) -> bool:
    return moment.time.tzinfo is None and moment.time.time() == time() and not moment.nanoseconds


class Level:
    """A column whose value is its level. `trained` and `listed` are its stored texts, unless it holds text."""

    _nan: str | None = None  # a pickle of 0.1.0 lacks it

    def __init__(self, column: Column, trained: set[str], listed: set[str], has_null: bool) -> None:
        self.column, self._has_null = column, has_null
        self._nan = next((text for text in trained if column.family == "number" and text.lower() == "nan"), None)
        self._is_text = column.family == "text" and not column.spelling
        self._is_number = column.family == "number"
        self._has_infinity = column.family == "date" and any("infinity" in text for text in trained)
        self._timestamps = Timestamps(trained if column.family == "timestamp" else (), listed)
        numbers = trained if self._is_number else ()
        self._numbers = (
            Floats(column.spelling.startswith("32-bit"), numbers, listed)
            if column.is_float
            else Decimals(numbers, listed)
        )

    def key(self, given: Any, partition: str) -> str:
        if type(given) is str and self._is_text:
            return pack(given)
        if type(given) is int and self._is_number:
            return f"{given}|"
        if self._nan and is_nan(given):
            if self._has_null:
                raise RowError(
                    f"The column {self.column.name!r} holds NaN, which may stand for a missing value, and training had "
                    "both NaN and NULL as levels. Make NaN NULL in the model that feeds `fit`."
                )
            return pack(self._nan)
        return self.column.read(given, self._key) or NULL

    def _key(self, family: str, value: Any) -> str:
        if family == "number":
            text = self._numbers.text(value)
        elif family == "timestamp":
            text = self._timestamps.text(value)
        else:
            if self._has_infinity:
                refuse_stand_in_for_infinity(value)
            text = self.column.exact_text(family, value)
        return UNSEEN if text is None else pack(text)
