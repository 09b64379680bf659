"""Times and durations as exact numbers: seconds since 1970 in UTC, or the units of a numeric time.

A float stands for the decimal that it prints as.
"""

from datetime import date, datetime, time, timedelta
from fractions import Fraction
from math import inf

from reference.levels import key_of, level_text


def instant(value):
    if isinstance(value, str):
        value = datetime.fromisoformat(value)
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return _seconds(moment - datetime(1970, 1, 1))
    return None if value is None else Fraction(str(value))


def duration(value):
    return _seconds(timedelta(**value)) if isinstance(value, dict) else Fraction(str(value))


def _seconds(span):
    return Fraction(span // timedelta(microseconds=1), 10**6)


def known_time(output, row):
    """k: when the row can first be seen, or None if it cannot yet."""
    if not is_picked(output.get("where", {}), row):
        return None
    known = instant(row[output.get("known_at", output["time"])])
    return None if known is None else known + duration(output.get("delay", 0))


def is_picked(where, row):
    return all(_passes(row, column, wanted) for column, wanted in where.items())


def _passes(row, column, wanted):
    if isinstance(wanted, dict):
        return row[column] is not None and wanted.get("above", -inf) < row[column] < wanted.get("below", inf)
    return key_of(row, column) in map(_as_key, wanted)


def _as_key(level):
    return (level_text(level),)


def seen_from(value, rows, *columns):
    """A time, or the start of its day where one of the rows' columns holds dates."""
    is_daily = any(type(row[column]) is date for row in rows for column in columns)
    return instant(value) // 86400 * 86400 if is_daily and value is not None else instant(value)


def asking_time(output, value, rows):
    """t: a row's time or a fit's `as_of`, rounded down to the last refresh."""
    now = seen_from(value, rows, output["time"], output.get("known_at", output["time"]))
    return now - now % duration(output["refresh"]) if now is not None and "refresh" in output else now


def decay(output, age):
    return Fraction(2.0 ** -float(age / duration(output["half_life"]))) if "half_life" in output else 1
