"""One column, as a frame really holds it, to the Arrow array that the SQL reads."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.zones import zone_name


def column_of(values: Any, name: str, may_mix: bool = False) -> pa.ChunkedArray:
    """Categories become their values, and every kind of missing value becomes NULL."""
    try:
        return _plain(_as_arrow(_unmixed(values) if may_mix else values))
    except (pa.ArrowException, TypeError, OverflowError, UnicodeError) as error:
        raise ValueError(f"The column {name!r} cannot be read: {error}. Give it one type, such as text.") from error


def described(values: Any) -> dict[str, Any]:
    """For the macro `_propose`: that a column is a categorical, with any order of its levels, or its time zone."""
    kind = getattr(values, "dtype", getattr(values, "type", None))
    kind = getattr(kind, "pyarrow_dtype", kind)
    if (name := str(kind).lower()).startswith(("categor", "enum", "dictionary")):
        is_ordered = getattr(kind, "ordered", name.startswith("enum"))
        return {"type": "enum", "order": list(map(str, getattr(kind, "categories", []))) if is_ordered else []}
    if zone := getattr(kind, "tz", None) or getattr(kind, "time_zone", None):
        return {"zone": zone_name(pa.timestamp("us", zone).tz)}
    return {}


def is_number(kind: pa.DataType) -> bool:
    return any(
        test(kind) for test in (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal, pa.types.is_boolean)
    )


def is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_large_string(kind) or pa.types.is_string(kind) or pa.types.is_string_view(kind))


def _as_arrow(values: Any) -> pa.ChunkedArray:
    if nw.dependencies.is_pandas_series(values):
        values = values.sparse.to_dense() if str(values.dtype).startswith("Sparse") else values
        # Periods, and the intervals of `pandas.cut`, have no SQL type.
        if getattr(values.dtype, "categories", values).dtype.name.startswith(("interval", "period")):
            values = values.astype(str).astype(object).where(values.notna(), None)
    elif not isinstance(values, np.ndarray):
        # Early versions of Polars stream a categorical without its levels.
        values = values.to_arrow() if nw.dependencies.is_polars_series(values) else values
        return pa.chunked_array([values] if isinstance(values, pa.Array) else values)
    if values.dtype == object:
        _refuse_mixed(np.asarray(values))
    array = pa.array(values, from_pandas=True)
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _unmixed(values: Any) -> Any:
    """A spreadsheet's column of numbers with a `?` among them comes as objects of both kinds. They all become text."""
    kinds = set(map(type, values)) if str(getattr(values, "dtype", "")) == "object" else set()
    if str not in kinds or not kinds & {int, float}:
        return values
    return np.array([str(each) if type(each) in (int, float) and each == each else each for each in values], object)


def _refuse_mixed(objects: Any) -> None:
    """Arrow would quietly make one type of some pairs, such as dates and datetimes, or numbers and booleans."""
    kinds = {}
    for value in dict(zip(map(type, objects), objects, strict=True)).values():
        kind = pa.array([value], from_pandas=True).type
        if isinstance(value, float | np.floating):  # the last float may be a NaN where others are not
            is_missing = all(each != each for each in objects if type(each) is type(value))
            kind = pa.null() if is_missing else pa.int64()
        if kind != pa.null():
            kinds[pa.int64().id if pa.types.is_integer(kind) else kind.id] = type(value).__name__
    if len(kinds) > 1:
        raise TypeError(f"it mixes {' and '.join(sorted(kinds.values()))}")


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        kind = pa.large_string() if is_text(column.type.value_type) else column.type.value_type
        column = pa.chunked_array([part.dictionary.cast(kind).take(part.indices) for part in column.chunks], kind)
    if pa.types.is_float16(column.type):
        column = column.cast(pa.float32())
    if pa.types.is_floating(column.type):
        is_nan = pc.is_nan(column)
        return pc.if_else(is_nan, None, column) if pc.any(is_nan).as_py() else column
    if pa.types.is_timestamp(column.type):
        return pc.cast(column, pa.timestamp("us", column.type.tz and "UTC"), safe=False)
    if pa.types.is_duration(column.type) or pa.types.is_time(column.type):
        return column.cast(pa.duration("us") if pa.types.is_duration(column.type) else pa.time64("us"), safe=False)
    return column.cast(pa.large_string()) if is_text(column.type) else column
