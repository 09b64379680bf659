"""The time at which a fit stands, and the rows that come too early for it."""

import datetime as dt
import math
import numbers
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

Time = dt.datetime | dt.date | int | float


def as_time(given: Any) -> Time:
    """A plain date, number, or datetime in UTC. As in the macros, a time without a zone is UTC."""
    value = given.astype("M8[us]").item() if type(given).__name__ == "datetime64" else given
    try:
        if isinstance(value, str):
            value = (dt.date if len(value) <= 10 else dt.datetime).fromisoformat(value)
        if isinstance(value, dt.datetime):
            value = value.astimezone(dt.UTC) if value.tzinfo else value
            return dt.datetime.combine(value.date(), value.time())
        if isinstance(value, dt.date):
            return value
        if isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool) and math.isfinite(value):
            return int(value) if isinstance(value, numbers.Integral) else float(value)
    except ValueError:
        pass
    raise ValueError(f"as_of must be a date, a datetime, ISO text or a number, and is {given!r}.")


def just_after(columns: list[pa.ChunkedArray]) -> Time | None:
    """None where they hold no time, which the macros then report."""
    after: list[Time] = []
    for latest in (_extreme(column, "max") for column in columns):
        if isinstance(latest, dt.date):
            after.append(latest + dt.timedelta(**{"microseconds" if isinstance(latest, dt.datetime) else "days": 1}))
        elif latest is not None:
            after.append(latest + 1 if isinstance(latest, int) else math.nextafter(latest, math.inf))
    return max(after, key=_order, default=None)


def refuse_earlier(name: str, column: pa.ChunkedArray, as_of: Time) -> None:
    earliest = _extreme(column, "min")
    if earliest is None and column.null_count == len(column):
        return
    if earliest is None or isinstance(earliest, dt.date) != isinstance(as_of, dt.date):
        raise ValueError(f"The time {name!r} holds {column.type}, but the fit stands at {as_of}. Cast it.")
    if _order(earliest) < _order(as_of):
        raise ValueError(
            f"The time {name!r} is {earliest} in some row, before the fit's as_of of {as_of}, so that row would see "
            "its future. Test on later rows, as TimeSeriesSplit does, and let no time lie on both sides of the split."
        )


def _extreme(column: pa.ChunkedArray, which: str) -> Time | None:
    try:
        value = pc.min_max(column)[which].as_py()
        return None if isinstance(value, str) else as_time(value)
    except (pa.ArrowException, ValueError):
        return None


def _order(time: Time) -> tuple[bool, Any]:
    return isinstance(time, dt.date), dt.datetime.combine(time, dt.time()) if type(time) is dt.date else time
