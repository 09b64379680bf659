"""Tells the frame that was fitted from any other, without keeping it."""

import hashlib

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.values import is_number, is_text

SAMPLE = 50_000
# So many rows would have differed by chance. That none does happens less than once in a million times.
SURE = 14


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
    return str(_hashed(db, columns).aggregate("sum(row_hash)").fetchall()[0][0])


def sample(db: duckdb.DuckDBPyConnection, columns: list[pa.ChunkedArray], training_rows: int) -> pa.Table:
    """Each row's hash and its copies, for the same hashes in every frame: about SAMPLE of the training rows'."""
    highest = min(2**64 * SAMPLE // training_rows, 2**64 - 1)
    return (
        _hashed(db, columns).filter(f"row_hash <= {highest}").aggregate("row_hash, count(*) as copies").to_arrow_table()
    )


def overlaps(trained: pa.Table, given: pa.Table) -> bool:
    """Whether one sample holds the other, beyond chance. By Good and Turing's rule, a new row is unlike all training
    rows as often as those occur once, and equals one of those that do twice as often as others occur twice."""
    (known, copies), (asked, repeats) = ((column.to_numpy() for column in each.columns) for each in (trained, given))
    once, size = known[copies == 1], max(copies.sum(), 1)
    if len(asked) * len(once) / size >= SURE and np.isin(asked, known).all():
        return True
    rate = 2 * ((copies == 2).sum() + 1) / size / max(len(once), 1)
    return bool(len(once) * np.exp(-repeats.sum() * rate) >= SURE and np.isin(once, asked).all())


def _hashed(db: duckdb.DuckDBPyConnection, columns: list[pa.ChunkedArray]) -> duckdb.DuckDBPyRelation:
    names = [f"c{position}" for position in range(len(columns))]
    table = pa.table([_comparable(column) for column in columns], names=names)
    return db.from_arrow(table).project(f"hash({', '.join(names)}) as row_hash")


def _comparable(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_date(column.type):
        column = column.cast(pa.timestamp("us"))
    if pa.types.is_timestamp(column.type) or pa.types.is_duration(column.type):
        column = column.cast(pa.int64())
    return column.cast(pa.float64(), safe=False) if is_number(column.type) else column
