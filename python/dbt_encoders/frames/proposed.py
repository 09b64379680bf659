"""The spec of a `FrameEncoder` that was given none."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.compiler.proposing import propose
from dbt_encoders.frames.copies import first_copies, is_resampled
from dbt_encoders.frames.database import connection, steps
from dbt_encoders.frames.dates import guessed_times, may_be_times, sure_times
from dbt_encoders.frames.frame import Frame, vector
from dbt_encoders.frames.hashing import cell_hashes
from dbt_encoders.frames.targets import MOST_CLASSES, is_categorical, labels_of
from dbt_encoders.frames.training import copies_of, name_for, table_of
from dbt_encoders.frames.values import is_number, is_text
from dbt_encoders.runner.runner import TRAIN, event_relations
from dbt_encoders.runner.sql import ROW
from dbt_encoders.search.models import is_wanted
from dbt_encoders.search.sample import floats
from dbt_encoders.search.search import Options, searched


def proposed(
    frame: Frame, y: Any, arguments: Mapping[str, Any] | None, events: Any, search: Any, weights: Any
) -> dict[str, Any]:
    """What the macro `_propose` returns, perhaps after a search. Its warnings are raised."""
    if y is None:
        raise ValueError("FrameEncoder requires y to be passed, but the target y is None. Or give it a spec.")
    if not isinstance(arguments, Mapping | None) or "target" in (arguments or {}):
        raise ValueError(f"`propose` must be a dict of that macro's arguments but the target, and is {arguments!r}.")
    arguments, target, copies = dict(arguments or {}), name_for(frame, y, "target"), copies_of(frame, y)
    frame = Frame(frame.native)  # the spec alone decides how a column is read afterwards
    names = [name for name in frame.names if name not in copies]
    frame.may_mix.update(names)
    known = {name: frame.described(name) for name in names}
    _read_times(frame, [name for name in names if "type" not in known[name]], arguments)
    values = vector(y, "y", len(frame))
    codes = labels_of(values, is_categorical(y), may_be_codes=True)[:MOST_CLASSES] if is_number(values.type) else []
    if codes:  # the macro takes only text for classes
        values = pc.if_else(pc.is_in(values, pa.array(codes, values.type)), values.cast(pa.string()), None)
    rows = table_of(frame, [*names, target], {target: values}).drop_columns(ROW)
    # A copy in another fold would make any column seem to predict.
    *cells, labels = map(cell_hashes, rows.columns)
    is_copy = first_copies(cells, labels) != np.arange(len(rows))
    tables, relations = _event_tables(events, arguments), event_relations(events or {})
    rows, resampled = rows.filter(~is_copy), is_resampled(is_copy, labels)
    with connection(**{TRAIN: rows}, **{relations[name]: tables[name] for name in tables}) as db, steps(1) as step:
        step("choosing a spec")
        found = propose(db, TRAIN, known, relations, resampled, target=target, **arguments)
    for each in found["warnings"]:
        remedy = f" propose={each['remedy']!r}." if each["remedy"] else ""
        warnings.warn(f"The column {each['column']!r} {each['text']}{remedy}", stacklevel=4)
    has_amounts = len(codes) > 2 and not is_categorical(y)
    if is_wanted(search):
        weights = None if weights is None else floats(vector(weights, "sample_weight", len(frame)))[~is_copy]
        options = Options(search, weights, arguments.get("max_outputs"), resampled, has_amounts)
        found = searched(found, rows, tables, options)
        if found["note"]:
            warnings.warn(found["note"], stacklevel=4)
    if codes and not is_categorical(y):  # `Training` names them again, and adds the outputs for their mean
        found["spec"] = {key: value for key, value in found["spec"].items() if key not in ("target", "classes")}
    return found


def _event_tables(events: Any, arguments: Mapping[str, Any]) -> dict[str, pa.Table]:
    """Each frame's columns that have one type, with their times read."""
    options = arguments.get("events") or {}
    if not isinstance(events, Mapping | None) or not isinstance(options, Mapping):
        raise ValueError("`events` must be a dict with a frame for each table, and in `propose` one of their options.")
    tables = {}
    for name, given in (events or {}).items():
        frame, own = Frame(given, title=f"events[{name!r}]"), options.get(name)
        _read_times(frame, frame.names, own if isinstance(own, Mapping) else {})
        tables[name] = table_of(frame, frame.readable(frame.names), {}).drop_columns(ROW)
    return tables


def _read_times(frame: Frame, names: list[str], arguments: Mapping[str, Any]) -> None:
    """Text is read as times where it plainly holds them, or where the arguments say so. The macro checks those."""
    kinds = arguments.get("kinds") if isinstance(arguments.get("kinds"), Mapping) else {}
    told = {frame.find(str(name)): kind for name, kind in (kinds or {}).items()}
    texts = {name: column for name, column in frame.readable(names).items() if is_text(column.type)}
    frame.read_as(guessed_times, [n for n in texts if told.get(n, "number") == "number" and may_be_times(texts[n])])
    frame.read_as(sure_times, [name for name, kind in told.items() if name and kind == "date"])
    frame.read_as(sure_times, [arguments["time"]] if isinstance(arguments.get("time"), str) else [])
