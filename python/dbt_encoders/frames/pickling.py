"""A fit as a pickle holds it: plain values and Parquet, so that it opens beside any later pandas, Arrow or DuckDB."""

import dataclasses
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from dbt_encoders.frames.fitted import Fitted

FORMAT = 2


def packed(fitted: Fitted) -> dict[str, Any]:
    fields = {field.name: getattr(fitted, field.name) for field in dataclasses.fields(fitted)}
    return {name: _as_parquet(value) if isinstance(value, pa.Table) else value for name, value in fields.items()}


def unpacked(fields: dict[str, Any]) -> Fitted:
    tables = {name: pq.read_table(pa.BufferReader(value)) for name, value in fields.items() if isinstance(value, bytes)}
    return Fitted(**fields | tables)


def check_format(number: int) -> None:
    if number > FORMAT:
        raise ValueError(
            f"The FrameEncoder was pickled in format {number}, and this reads {FORMAT}. Upgrade dbt-encoders."
        )


def _as_parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd")
    return bytes(sink.getvalue())
