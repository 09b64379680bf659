"""The outputs that a row gets from its own columns, as in macros/apply/computed.sql."""

import math
import operator
import re
from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from dbt_encoders.serving.columns import holds, plain_number
from dbt_encoders.serving.errors import RowError
from dbt_encoders.serving.explanations import Explanation
from dbt_encoders.serving.scalars import Moment, classify, read_moment
from dbt_encoders.serving.times import EPOCH, MICROSECOND

Values = Mapping[str, Any]

ISO_DURATION = re.compile(r"(-?)P(?=.)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?", re.ASCII)
OPERATIONS = {"sum": operator.add, "difference": operator.sub, "product": operator.mul, "ratio": operator.truediv}
TO_PASS = {
    "days": "a date, a datetime or ISO text",
    "seconds": "a timedelta, a time or ISO text",
    "plain": "a str or a number",
    None: "a date or a datetime for a date, since the fit saw no value of this column",
}


class Number:
    """The method `number`. `rule` says how a text is read, and `unit` what the fit saw: None if it saw no value."""

    def __init__(self, name: str, rule: dict[str, Any], unit: str | None) -> None:
        self.inputs, self._unit, self._groups = [name], unit, rule["groups"]
        self._plain, self._pattern = str.maketrans(rule["from"], rule["to"]), re.compile("".join(rule["pattern"]))

    def value(self, row: Values, outputs: Values) -> float | None:
        [name] = self.inputs
        family, value = classify(row[name])
        if family == "null":
            return None
        if self._unit in ("days", None) and (days := _days(family, value)) is not None:
            if self._unit or family != "text":
                return days
        elif self._unit in ("seconds", None) and (seconds := _seconds(value, self._unit is not None)) is not None:
            return seconds
        elif self._unit in ("plain", None) and family in ("text", "number", "boolean", "array"):
            return (
                self._in_text(value) if family == "text" else None if family == "array" else plain_number(name, value)
            )
        raise RowError(f"{holds(name, row[name])}, which is not what it held in training. Pass {TO_PASS[self._unit]}.")

    def explain(self, row: Values, outputs: Values) -> Explanation:
        given = row[self.inputs[0]]
        return {"level": "(null)" if classify(given)[0] == "null" else str(given), "rule": "number"}

    def _in_text(self, text: str) -> float | None:
        match = self._pattern.match(text.translate(self._plain) + "|")
        digits = "".join(match[group] or "" for group in self._groups) if match else ""
        return float(digits.replace(",", "").replace(" ", "").replace("--", "-")) if digits else None


class Combined:
    """An output of `combine`. Each operand is a name, and whether it is that of an output."""

    def __init__(self, operation: str, operands: list[tuple[str, bool]]) -> None:
        self._operation, self._apply, self._operands = operation, OPERATIONS[operation], operands
        self.inputs = [name for name, is_output in operands if not is_output]

    def value(self, row: Values, outputs: Values) -> float | None:
        first, second = self._numbers(row, outputs)
        if first is None or second is None or (self._operation == "ratio" and second == 0):
            return None
        result: float = self._apply(float(first), float(second))
        return result if math.isfinite(result) else None

    def explain(self, row: Values, outputs: Values) -> Explanation:
        names = [name for name, _ in self._operands]
        operands = dict(zip(names, self._numbers(row, outputs), strict=True))
        return {"level": None, "rule": self._operation, "operands": operands}

    def _numbers(self, row: Values, outputs: Values) -> list[float | None]:
        return [outputs[name] if is_output else plain_number(name, row[name]) for name, is_output in self._operands]


def _days(family: str, value: Any) -> float | None:
    if family == "date":
        value = Moment(datetime.combine(value, time()), 0)
    moment = read_moment(value) if family == "text" else value
    if not isinstance(moment, Moment):
        return None
    whole = (moment.time.replace(tzinfo=UTC) - EPOCH) // MICROSECOND
    # Engines round to the nearest microsecond.
    return float(whole + (moment.nanoseconds >= (500 if whole >= 0 else 501))) / 86_400_000_000


def _seconds(value: Any, takes_text: bool) -> float | None:
    if isinstance(value, str) and takes_text:
        value = _read_elapsed(value)
    if isinstance(value, time):
        value = datetime.combine(EPOCH, value, UTC) - EPOCH
    return float(value // MICROSECOND) / 1e6 if isinstance(value, timedelta) else None


def _read_elapsed(text: str) -> time | timedelta | None:
    try:
        if match := ISO_DURATION.fullmatch(text):
            days, hours, minutes, seconds = (Decimal(part or 0) for part in match.groups()[1:])
            length = int((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1_000_000) * MICROSECOND
            return -length if match[1] else length
        return time.fromisoformat(text) if ":" in text else None
    except (ValueError, OverflowError):
        return None
