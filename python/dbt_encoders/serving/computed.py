"""The outputs that a row gets from its own columns, as in macros/apply/computed.sql."""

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
