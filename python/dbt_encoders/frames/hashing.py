"""Hashes that are equal for equal values, however those are held. Pickles hold them, so they must never change."""

import hashlib
import zlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dbt_encoders.frames.values import is_number, is_text

Hashes = NDArray[np.uint64]
MISSING = 0x7FF8000000000001


def digest(column: pa.ChunkedArray) -> str:
    """Of a whole column, in its order."""
    hashed, column = hashlib.sha1(usedforsecurity=False), comparable(column)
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


def cell_hashes(column: pa.ChunkedArray) -> Hashes:
    """A number below a million counts with its first 32 bits, so that a cast to those changes nothing."""
    column = comparable(column)
    if pa.types.is_floating(column.type):
        values = column.to_numpy() + 0.0  # a copy, and without -0
        is_small = np.abs(values) < 1e6
        values[is_small] = values[is_small].astype(np.float32)
        return np.where(np.isnan(values), np.uint64(MISSING), values.view(np.uint64))
    if not is_text(column.type):
        column = pa.chunked_array([[each if each is None else repr(each) for each in column.to_pylist()]], pa.string())
    coded = column.combine_chunks().dictionary_encode()
    texts = coded.dictionary.cast(pa.large_binary()).to_numpy(zero_copy_only=False)
    high, low = (np.fromiter(map(checksum, texts), np.uint64, len(texts)) for checksum in (zlib.crc32, zlib.adler32))
    hashes = np.append(high << np.uint64(32) | low, np.uint64(MISSING))
    return np.asarray(hashes[coded.indices.fill_null(len(texts)).to_numpy()])


def row_hashes(cells: list[Hashes], rows: int) -> Hashes:
    """48 bits for each row, by the steps of SplitMix64."""
    mixed = np.zeros(rows, np.uint64)
    for hashes in cells:
        mixed += hashes + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            mixed ^= mixed >> np.uint64(shift)
            mixed *= np.uint64(factor)
    return mixed >> np.uint64(16)


def comparable(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Numbers and times as floats."""
    if pa.types.is_date(column.type):
        column = column.cast(pa.timestamp("us"))
    if pa.types.is_timestamp(column.type) or pa.types.is_duration(column.type):
        column = column.cast(pa.int64())
    return column.cast(pa.float64(), safe=False) if is_number(column.type) else column
