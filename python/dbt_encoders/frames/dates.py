"""The rules by which a frame's text is read as dates, and how an export keeps the forms that they found."""

import contextlib
import json
import warnings
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.reading.column import Form, TextColumn
from dbt_encoders.reading.times import as_time, clock_form, plain_time, stray_among_dates
from dbt_encoders.serving.dates import NO_DATE, TIME_OF_DAY

EXPORT_VERSION = 3


def sure_times(column: TextColumn) -> Form:
    """For a column that must hold times."""
    _skip_marks(column)
    if column.styles != [TIME_OF_DAY]:
        return _with_warning(column, as_time(column))
    if found := column.first(f"({clock_form(column).sql}) is null"):
        raise column.error(found, "is not a time of day, as in the training rows.", "")
    return _with_warning(column, clock_form(column))


def any_times(column: TextColumn) -> Form | None:
    """For the method `number`, which takes other text too."""
    _skip_marks(column)
    with contextlib.suppress(ValueError):  # it has two readings, and stays text
        if form := plain_time(column):
            return _with_warning(column, form)
    return None


def guessed_times(column: TextColumn) -> Form | None:
    """For a proposal. It warns of text that would be dates but for a doubt. The fit warns of the marks."""
    _skip_marks(column)
    try:
        if (form := plain_time(column)) or not (stray := stray_among_dates(column)):
            return form
        raise column.error(stray, "is not a date in the form of the column's other values.", "")
    except ValueError as doubt:
        warnings.warn(f"{doubt} Until then it is taken for text.", stacklevel=2)
    return None


def may_be_times(column: pa.ChunkedArray) -> bool:
    """A quick test, which spares most text its queries."""
    return bool(pc.any(pc.match_substring_regex(column, r"\d{4}\D|\D\d{4}|\d:\d\d")).as_py())


def _skip_marks(column: TextColumn) -> None:
    column.source.csv.nullstr = column.values_like(NO_DATE)


def _with_warning(column: TextColumn, form: Form) -> Form:
    if marks := column.source.csv.nullstr:
        warnings.warn(f"The column {column.name!r} is read as times, and as NULL where it holds {marks}.", stacklevel=2)
    return form


def date_styles(styles: Mapping[str, list[str]], types: pa.Schema) -> dict[str, list[str]]:
    """Those of a fit's `styles` that belong to dates and times."""
    names = [field.name.lower() for field in types if pa.types.is_temporal(field.type)]
    return {name: styles[name] for name in names if name in styles}


def with_styles(export: pa.Table, styles: Mapping[str, list[str]]) -> pa.Table:
    """The macro's export, with a `dates` row for each column. A warehouse has real dates, and needs none."""
    if not styles:
        return export
    fit = {"fit_id": export["fit_id"][0].as_py(), "row_kind": "dates"}
    rows = [fit | {"name": name, "detail": json.dumps(layouts)} for name, layouts in styles.items()]
    export = pa.concat_tables([export, pa.Table.from_pylist(rows, export.schema)])
    changed = {
        "value": pc.if_else(pc.equal(export["row_kind"], "export"), float(len(export)), export["value"]),
        "export_version": pa.repeat(EXPORT_VERSION, len(export)),
    }
    return pa.table({name: changed.get(name, export[name]) for name in export.column_names})
