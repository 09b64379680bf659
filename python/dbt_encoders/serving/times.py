"""An export gives a time as a number: microseconds since 1970, or the number itself."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from dbt_encoders.serving.errors import ExportError, RowError
from dbt_encoders.serving.scalars import classify_time

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
DAY = timedelta(days=1) // MICROSECOND

Time = date | datetime | int | float


def time_of(number: float, family: str | None) -> Time:
    if family == "number":
        return int(number) if number.is_integer() else number
    moment = EPOCH + int(number) * MICROSECOND
    return moment.date() if family == "date" else moment


class Seen:
    """The latest time that a fit saw, as `_watch_times` in macros/stored/leaks.sql holds rows to it."""

    def __init__(self, column: str, latest: float, family: str) -> None:
        self.time, self._latest, self._family = column, latest, family

    def check(self, given: Any) -> None:
        """A value that is no time of the fit's kind tells nothing."""
        family, value = classify_time(given)
        if family not in (("number",) if self._family == "number" else ("date", "timestamp")):
            return
        if family != "number":
            moment = datetime.combine(value, time(), UTC) if family == "date" else value.time.replace(tzinfo=UTC)
            value = (moment - EPOCH) // MICROSECOND
            value -= value % DAY if self._family == "date" else 0
        if float(value) <= self._latest:
            raise RowError(
                f"The time {self.time!r} is {given}, which is not later than what the fit saw, so the row would see "
                "its own future: a leak (code: before_fit). Load a fit with an earlier as_of. If you mean it, load "
                "this one with allow_leak=True."
            )


class MaxAge:
    """`limit` is the spec's `max_age` as the export has it."""

    def __init__(self, limit: dict[str, Any], as_of: Time | None) -> None:
        self.time: str = limit["time"]
        self._as_of, self._is_temporal = as_of, limit["is_temporal"]
        if as_of is None or isinstance(as_of, date) != self._is_temporal:
            raise ExportError("The spec has `max_age`, but its fit has no as_of of that kind. Fit again, with one.")
        if isinstance(as_of, date):
            start = as_of if isinstance(as_of, datetime) else datetime.combine(as_of, time(), UTC)
            self._last: Any = start + limit["length"] * MICROSECOND
            self._last_naive = self._last.replace(tzinfo=None)
        else:  # in floats .7 + .1 is below .8
            self._last = float(Decimal(str(as_of)) + Decimal(str(limit["length"])))

    def check(self, given: Any) -> None:
        if type(given) is datetime and self._is_temporal:
            is_late = given > (self._last if given.tzinfo else self._last_naive)
        else:
            is_late = self._read(given) > self._last
        if is_late:
            raise RowError(
                f"The fit is stale: the time {self.time!r} is {given}, more than `max_age` after its as_of of "
                f"{self._as_of}. Load a newer export."
            )

    def _read(self, given: Any) -> Any:
        family, value = classify_time(given)
        if family not in (("date", "timestamp") if self._is_temporal else ("number",)):
            kind = "a date, a datetime or ISO text" if self._is_temporal else "a number"
            raise RowError(f"`max_age` needs {kind} in the column {self.time!r}, which holds {given!r}.")
        if family == "number":
            return float(value)
        return datetime.combine(value, time(), UTC) if family == "date" else value.time.replace(tzinfo=UTC)
