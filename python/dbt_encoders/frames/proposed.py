"""The spec of a `FrameEncoder` that was given none."""

import contextlib
import warnings
from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from dbt_encoders.compiler.proposing import propose
from dbt_encoders.frames.database import connection, steps
from dbt_encoders.frames.frame import Frame, vector
from dbt_encoders.frames.training import copies_of, name_for, table_of
from dbt_encoders.reading.column import Form, TextColumn
from dbt_encoders.reading.times import plain_date
from dbt_encoders.runner.runner import TRAIN


def proposed(frame: Frame, y: Any) -> tuple[Mapping[str, Any], list[str]]:
    """The spec, and the columns that must not be kept beside its outputs."""
    if y is None:
        raise ValueError("FrameEncoder requires y to be passed, but the target y is None. Or give it a spec.")
    target = name_for(frame, y, "target")
    names = [name for name in frame.names if name not in copies_of(frame, y)]
    frame = Frame(frame.native)  # the spec alone decides which columns stay times
    frame.read_as(_clear_date, names)
    rows = table_of(frame, [*names, target], {target: vector(y, "y", len(frame))})
    usable = [name for name in names if not pa.types.is_nested(rows[name].type) or _is_list(rows[name].type)]
    with connection(**{TRAIN: rows}) as db, steps(1) as step:
        step("choosing a spec")
        found = propose(db, TRAIN, [*usable, target], target=target)
    for name in found["leaks"]:
        message = f"The column {name!r} all but gives the target away, so FrameEncoder() drops it."
        warnings.warn(f"{message} To use it, write a spec.", stacklevel=4)
    return found["spec"], found["leaks"] + found["ids"]


def _clear_date(column: TextColumn) -> Form | None:
    with contextlib.suppress(ValueError):  # it has two readings, and stays text
        return plain_date(column)
    return None


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))
