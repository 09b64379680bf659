"""An export gives a time as a number: microseconds since 1970, or the number itself."""

from datetime import UTC, date, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)

Time = date | datetime | int | float


def time_of(number: float, family: str | None) -> Time:
    if family == "number":
        return int(number) if number.is_integer() else number
    moment = EPOCH + int(number) * MICROSECOND
    return moment.date() if family == "date" else moment
