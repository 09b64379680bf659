"""A fit as a pickle holds it: plain values and Parquet, so that it opens beside any later pandas, Arrow or DuckDB."""

import contextlib
import dataclasses
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from dbt_encoders.frames.fitted import Fitted
from dbt_encoders.frames.held_out import HeldOut
from dbt_encoders.frames.recognition import Contents
from dbt_encoders.frames.training import event_tables
from dbt_encoders.runner.sql import ROW

FORMAT = 2


def packed(fitted: Fitted) -> dict[str, Any]:
    return dict(_packed(dataclasses.replace(fitted, folded=fitted.held_out, inputs=None)))


def unpacked(state: dict[str, Any]) -> Fitted:
    fields = with_tables(state)
    if "contents" not in fields:  # format 1
        digests = {name: [each] for name, each in fields.pop("digests").items()}
        fields |= {"styles": {}, "contents": {"rows": fields.pop("rows"), "step": 1, "digests": digests}}
        del fields["any_order"], fields["sample"]
    parts = {"contents": Contents, "folded": HeldOut}
    return Fitted(**fields | {name: part(**fields[name]) for name, part in parts.items() if fields.get(name)})


def read_events(fitted: Fitted, events: Any) -> Any:
    """Only the columns that the spec reads. Events that were set after the fit may not suit it, and stay whole."""
    with contextlib.suppress(ValueError):
        if tables := event_tables(fitted.runner, events):
            return {
                name: _packed(tables[relation].drop_columns(ROW)) for name, relation in fitted.runner.events.items()
            }
    return events


def check_format(number: int) -> None:
    if number > FORMAT:
        raise ValueError(
            f"The FrameEncoder was pickled in format {number}, and this reads {FORMAT}. Upgrade dbt-encoders."
        )


def _packed(value: Any) -> Any:
    if isinstance(value, pa.Table):
        sink = pa.BufferOutputStream()
        pq.write_table(value, sink, compression="zstd", use_dictionary="hash" not in value.column_names)
        return bytes(sink.getvalue())
    if dataclasses.is_dataclass(value):
        return {field.name: _packed(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {name: _packed(each) for name, each in value.items()}
    return list(map(_packed, value)) if isinstance(value, list) else value


def with_tables(value: Any) -> Any:
    if isinstance(value, bytes):
        return pq.read_table(pa.BufferReader(value))
    if isinstance(value, dict):
        return {name: with_tables(each) for name, each in value.items()}
    return list(map(with_tables, value)) if isinstance(value, list) else value
