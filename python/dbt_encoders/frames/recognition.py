"""Tells the frame that was fitted from any other, without keeping it."""

import hashlib

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.values import is_number, is_text


def digest(column: pa.ChunkedArray) -> str:
    """Equal for equal values in equal order, however they are held. Pickles hold it, so it must never change."""
    hashed, column = hashlib.sha1(usedforsecurity=False), _comparable(column)
    if column.null_count:
        hashed.update(np.packbits(column.is_null().to_numpy()).data)
        column = column.drop_null()
    if is_text(column.type):
        hashed.update(pc.binary_length(column).to_numpy().astype("<i4").data)
        for part in filter(len, column.chunks):
            _, offsets, text = part.buffers()
            start, end = np.frombuffer(offsets, np.int64)[[part.offset, part.offset + len(part)]]
            hashed.update(text[start:end])
    elif pa.types.is_floating(column.type):
        hashed.update(np.ascontiguousarray(column.to_numpy(), "<f8").data)
    else:
        hashed.update(repr(column.to_pylist()).encode())
    return hashed.hexdigest()


def digest_in_any_order(db: duckdb.DuckDBPyConnection, columns: list[pa.ChunkedArray]) -> str:
    """Equal for equal rows in any order, under one version of DuckDB."""
    names = [f"c{position}" for position in range(len(columns))]
    table = pa.table([_comparable(column) for column in columns], names=names)
    return str(db.from_arrow(table).aggregate(f"sum(hash({', '.join(names)}))").fetchall()[0][0])


def _comparable(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_date(column.type):
        column = column.cast(pa.timestamp("us"))
    if pa.types.is_timestamp(column.type) or pa.types.is_duration(column.type):
        column = column.cast(pa.int64())
    return column.cast(pa.float64(), safe=False) if is_number(column.type) else column
