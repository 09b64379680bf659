"""The values of Python, NumPy, pandas and Arrow in common terms, without importing any of the three."""

import re
from datetime import UTC, date, datetime
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple
from uuid import UUID


class Float32(float):
    """A 32-bit float, widened. `digits` are the fewest that name it in 32 bits."""

    digits: str


class Moment(NamedTuple):
    """A timestamp. One that has a zone is in UTC, so equal instants are equal."""

    time: datetime
    nanoseconds: int


def read_moment(text: str) -> Moment | None:
    """From ISO text, as every engine writes it by default."""
    try:
        time = datetime.fromisoformat(text.replace(" UTC", "Z"))
        finer = re.search(r"\.\d{6}(\d+)", text)
        nanoseconds = int(finer[1].rstrip("0").ljust(3, "0")) if finer else 0
        return Moment(time.astimezone(UTC) if time.tzinfo else time, nanoseconds)
    except (ValueError, OverflowError):
        return None


def classify_time(value: Any) -> tuple[str, Any]:
    """As `classify`, for a column of dates or timestamps, where ISO text is a timestamp."""
    family, value = classify(value)
    moment = read_moment(value) if family == "text" else None
    return ("timestamp", moment) if moment else (family, value)


def classify(value: Any) -> tuple[str, Any]:
    """The value's family of type, as the macros name it, or 'null' or 'other'; and the value in a standard type."""
    library = type(value).__module__.partition(".")[0]
    if library == "numpy":
        return _from_numpy(value)
    if library == "pyarrow" and hasattr(value, "as_py"):
        return classify(value.as_py())
    if value is None or (library == "pandas" and type(value).__name__ in ("NAType", "NaTType")):
        return "null", None
    if isinstance(value, str):
        return "text", str.__str__(value)  # the value of an enum, not its name
    if isinstance(value, bool):
        return "boolean", value
    if isinstance(value, int):
        return "number", int(value)
    if isinstance(value, float):
        return ("number", value) if value == value else ("null", None)
    if isinstance(value, Decimal):
        return ("null", None) if value.is_nan() else ("number", value)
    if isinstance(value, datetime):
        return _timestamp(value.isoformat())
    if isinstance(value, date):
        return "date", value
    if isinstance(value, list | tuple | set | frozenset):
        return "array", value
    return ("text", str(value)) if isinstance(value, UUID) else ("other", value)


def is_nan(value: Any) -> bool:
    """Of the values that `classify` calls null, those that are a number."""
    value = value.as_py() if hasattr(value, "as_py") else value
    return value.is_nan() if isinstance(value, Decimal) else isinstance(value, Real) and value != value


def _timestamp(text: str) -> tuple[str, Any]:
    moment = read_moment(text)
    return ("timestamp", moment) if moment else ("other", text)


def _from_numpy(value: Any) -> tuple[str, Any]:
    if not hasattr(value, "dtype"):
        return "other", value
    if value.ndim:
        return "array", value
    if getattr(value, "mask", False) or value != value:
        return "null", None
    if value.dtype.kind == "M":
        return ("date", value.item()) if type(value.item()) is date else _timestamp(str(value))
    if value.dtype.kind == "m":
        return "other", value.astype("timedelta64[us]").item()
    if value.dtype.name == "float32":
        narrow = Float32(value)
        narrow.digits = str(value)
        return "number", narrow
    is_standard = value.dtype.kind in "biuU" or value.dtype.name == "float64"
    return classify(value.item()) if is_standard else ("other", value)
