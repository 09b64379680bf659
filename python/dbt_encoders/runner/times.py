"""The time at which a fit stands."""

import datetime as dt
import math
import numbers
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from duckdb import DuckDBPyConnection

from dbt_encoders.runner.sql import NUMBER_TYPES, first_row, identifier, types_in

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


def just_after(db: DuckDBPyConnection, columns: Iterable[tuple[str, str]]) -> Time | None:
    """After every time in `columns`, each a relation and a name. None where they hold none, which the macros report."""
    after: list[Time] = []
    for relation, name in columns:
        [kind] = types_in(db, f"(select {identifier(name)} as at from {relation})").values()
        latest = f"max({identifier(name)})" + "::timestamp" * kind.startswith("TIMESTAMP")
        is_time = re.fullmatch(f"DATE|TIMESTAMP.*|{NUMBER_TYPES}", kind)
        time = first_row(db, f"select {latest} from {relation}")[0] if is_time else None
        if isinstance(time, dt.date):
            after.append(time + dt.timedelta(**{"microseconds" if isinstance(time, dt.datetime) else "days": 1}))
        elif time is not None:
            after.append(time + 1 if isinstance(time, int) else math.nextafter(time, math.inf))
    return max(after, key=in_order, default=None)


def in_order(time: Time) -> tuple[bool, Any]:
    return isinstance(time, dt.date), dt.datetime.combine(time, dt.time()) if type(time) is dt.date else time
