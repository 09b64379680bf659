"""A frame's text as numbers or times, by the rules of files."""

import functools
import os
import warnings
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.reading.column import Form, Origin, TextColumn
from dbt_encoders.runner.database import opened, running
from dbt_encoders.runner.sql import ROW, identifier

Rule = Callable[[TextColumn], Form | None]

# One row has no time to start a database. This one has no folder, and a forked process must not use its parent's.
_database = functools.cache(lambda process: opened())


def typed(
    column: pa.ChunkedArray, name: str, title: str, rule: Rule, styles: list[str] | None
) -> tuple[pa.ChunkedArray, list[str] | None]:
    """The values in the form that `rule` finds among `styles`, and that form's own styles."""
    origin = Origin(title)
    with running(_database(os.getpid())) as db:
        db.register(origin.table, pa.table({name: column, ROW: np.arange(1, len(column) + 1)}))
        if not (form := rule(TextColumn(db, origin, name, styles=styles))):
            return column, None
        values = db.sql(f"select cast({form.sql} as {form.kind}) as {identifier(name)} from {origin.table}")
        return values.to_arrow_table()[0], list(form.styles)


def warn_of_unread(name: str, texts: pa.ChunkedArray, numbers: pa.ChunkedArray) -> None:
    """`numbers` are what the method `number` made of `texts`."""
    unread = texts.filter(pc.and_(pc.is_null(numbers), pc.not_equal(pc.utf8_trim_whitespace(texts), "")))
    if len(unread):
        rows = f"{len(unread)} of its rows, which hold text such as {unread[0].as_py()[:40]!r}"
        warnings.warn(f"The column {name!r} is read as numbers, and as NULL in {rows}.", stacklevel=2)
