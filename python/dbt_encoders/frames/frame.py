"""The kinds of frame: what comes in is read by name, and what goes out is of the same kind."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pyarrow as pa
from sklearn.utils import check_array

from dbt_encoders.frames.dates import any_times, sure_times
from dbt_encoders.frames.texts import Rule, typed
from dbt_encoders.frames.values import column_of, described, is_number, is_text
from dbt_encoders.reading.numbers import as_number
from dbt_encoders.runner.roles import Roles
from dbt_encoders.serving.dates import TIME_OF_DAY


class Frame:
    """A pandas or Polars frame, an Arrow table or a 2-D array. It is never changed. Its names are read as text."""

    def __init__(self, given: Any, array_names: Sequence[str] = (), title: str = "X") -> None:
        self.title, self.is_batch = title, isinstance(given, pa.RecordBatch)
        given = pa.Table.from_batches([given]) if self.is_batch else given
        if nw.dependencies.is_pandas_dataframe(given):
            self.kind, labels = "pandas", list(given.columns)
        elif isinstance(frame := nw.from_native(given, eager_only=True, pass_through=True), nw.DataFrame):
            self.kind, labels = str(frame.implementation), frame.columns
        elif nw.dependencies.is_polars_lazyframe(given):
            raise ValueError("X is a lazy frame. Pass X.collect().")
        else:
            given = _as_array(given)
            self.kind, width = "array", given.shape[1]
            if array_names and width != len(array_names):
                raise ValueError(
                    f"X has {width} features, but FrameEncoder is expecting {len(array_names)} features as input."
                )
            labels = list(array_names) or [f"x{position}" for position in range(width)]
        self.native, self.names = given, [str(label) for label in labels]
        self.has_names = self.kind != "array" and all(isinstance(label, str) for label in labels)
        if twice := [name for name, count in Counter(self.names).items() if count > 1]:
            raise ValueError(f"{title} has more than one column {twice[0]!r}. Rename or drop the others.")
        self._columns: dict[str, pa.ChunkedArray] = {}
        self._rules: dict[str, tuple[Rule, list[str] | None]] = {}
        self.styles: dict[str, list[str]] = {}  # of each text column that was read as numbers or times
        self.may_mix: set[str] = set()  # the columns in which numbers among text are read as text

    def __len__(self) -> int:
        return len(self.native)

    def find(self, name: str) -> str | None:
        """The column that a spec's name means. As in SQL, letter case counts only where it tells two apart."""
        found = [name] if name in self.names else [each for each in self.names if each.lower() == name.lower()]
        if len(found) > 1:
            raise ValueError(f"The column {name!r} could be any of {found}. Give the spec its exact name.")
        return found[0] if found else None

    def need(self, name: str) -> str:
        if (found := self.find(name)) is None:
            raise ValueError(f"{self.title} has no column {name!r}. Its columns are {self.names[:30]}.")
        return found

    def column(self, name: str) -> pa.ChunkedArray:
        name = self.need(name)
        if name not in self._columns:
            self._columns[name] = column_of(self._native_column(name), name, name in self.may_mix)
        column = self._columns[name]
        if name in self._rules and is_text(column.type) and column.null_count < len(column):
            self._columns[name], styles = typed(column, name, self.title, *self._rules[name])
            self.styles |= {} if styles is None else {name.lower(): styles}
            del self._rules[name]
        return self._columns[name]

    def read_as(self, rule: Rule, names: Iterable[str], styles: Mapping[str, list[str]] | None = None) -> None:
        """From now on, text in these columns is typed by `rule`, in the `styles` of the training rows if any."""
        for name in filter(None, map(self.find, names)):
            self._rules[name] = rule, (styles or {}).get(name.lower())

    def read_for(self, roles: Roles, styles: Mapping[str, list[str]] | None = None) -> None:
        """The same, for the columns that a spec reads as numbers or times. A target's text is its classes."""
        amounts = list(filter(None, map(self.find, roles.named("quantity"))))
        self.may_mix.update(amounts)
        if styles is None:
            self.read_as(any_times, amounts)
        else:
            self.read_as(sure_times, [name for name in amounts if name.lower() in styles], styles)
        self.read_as(as_number, roles.named("number", "weight"), styles)
        self.read_as(sure_times, roles.named("time"), styles)
        # Where training had real dates, later text is ISO.
        for name, column in self.readable(amounts if styles is None else []).items():
            if pa.types.is_temporal(column.type) and not pa.types.is_duration(column.type):
                self.styles.setdefault(name.lower(), [TIME_OF_DAY] if pa.types.is_time(column.type) else [])

    def described(self, name: str) -> dict[str, Any]:
        """What the frame knows of a column, and its plain values do not show."""
        return described(self._native_column(self.need(name)))

    def readable(self, names: Iterable[str]) -> dict[str, pa.ChunkedArray]:
        """Those of `names` that it has, and that have one type. A column that no spec reads may hold anything."""
        columns = {}
        for name in names:
            try:
                columns[name] = self.column(name)
            except ValueError:
                continue
        return columns

    def beside(self, kept: Sequence[str], outputs: pa.Table, as_numbers: bool) -> Any:
        """A frame of this kind: the `kept` columns, and then `outputs`."""
        columns = {name: self._as_number(name) if as_numbers else self._native_column(self.need(name)) for name in kept}
        columns |= dict(zip(outputs.column_names, outputs.columns, strict=True))
        if self.kind == "array":
            arrays = [np.asarray(column) for column in columns.values()]
            kind = float if all(array.dtype.kind in "biuf" for array in arrays) else object
            return np.array(arrays, dtype=kind).T
        if self.kind == "pandas":
            # Bare values, so that no index is aligned. Kept ones are copies: the caller's must never change.
            values = {
                name: _writable(column) if isinstance(column, pa.ChunkedArray) else column.array.copy()
                for name, column in columns.items()
            }
            return nw.dependencies.get_pandas().DataFrame(values, index=self.native.index, copy=False)
        frame = nw.from_dict(columns, backend=self.kind).to_native()  # type: ignore[arg-type]
        return (
            pa.record_batch([each.combine_chunks() for each in frame.columns], frame.schema) if self.is_batch else frame
        )

    def _native_column(self, name: str) -> Any:
        position = self.names.index(name)
        if self.kind == "array":
            return self.native[:, position]
        return self._series[position] if self.kind == "pandas" else self.native[name]

    @functools.cached_property
    def _series(self) -> list[Any]:
        """pandas gives them all quicker than one by one, which is most of the time that a single row takes."""
        return [series for _, series in self.native.items()]

    def _as_number(self, name: str) -> Any:
        """As it is, unless its numbers are all missing, or are held in a way that models refuse: as objects or
        categories, or in pandas as `Sparse[...]` or `...[pyarrow]`."""
        native, column = self._native_column(self.need(name)), self.column(name)
        if column.null_count < len(column) and not is_number(column.type):
            raise ValueError(f"The column {name!r} held numbers in training, and now holds {column.type}. Cast it.")
        is_plain = self.kind != "array" and not (self.kind == "pandas" and "[" in str(native.dtype))
        kind = nw.from_native(native, series_only=True).dtype if is_plain else nw.Object()
        if (kind.is_numeric() and not kind.is_decimal()) or kind == nw.Boolean:
            return native
        is_exact = pa.types.is_integer(column.type) and not column.null_count
        return column if is_exact else column.cast(pa.float64(), safe=False)


def as_kind(table: pa.Table, kind: str) -> Any:
    """A table with named columns. For an array, which has none, it stays an Arrow table."""
    return table if kind == "array" else nw.from_arrow(table, backend=kind).to_native()  # type: ignore[arg-type]


def as_output(frame: Any, wanted: str) -> Any:
    """What `set_output` asks for. scikit-learn's own conversion goes by way of an array, and loses the types."""
    frame = pa.Table.from_batches([frame]) if isinstance(frame, pa.RecordBatch) and wanted != "default" else frame
    if wanted not in ("pandas", "polars") or isinstance(frame, np.ndarray):
        return frame
    return getattr(nw.from_native(frame), f"to_{wanted}")()


def vector(given: Any, name: str, rows: int) -> pa.ChunkedArray:
    """`y` or `sample_weight`. As in scikit-learn, it goes with the rows by position."""
    if not (nw.dependencies.is_into_series(given) or isinstance(given, pa.Array)):
        given = np.asarray(given, dtype=object if isinstance(given, list | tuple) else None)
        given = given[:, 0] if given.ndim == 2 and given.shape[1] == 1 else given
        if given.ndim != 1:
            raise ValueError(f"{name} must be one column, but it has the shape {given.shape}.")
    if len(given) != rows:
        raise ValueError(f"X has {rows} rows, but {name} has {len(given)}.")
    return column_of(given, name)


def _as_array(given: Any) -> Any:
    """NumPy would make text of every value in a list that holds some."""
    given = np.array(given, dtype=object) if isinstance(given, list | tuple) else given
    return check_array(given, dtype=None, ensure_all_finite=False, ensure_min_samples=0, estimator="FrameEncoder")


def _writable(column: pa.ChunkedArray) -> Any:
    return np.require(column.to_numpy(), requirements="W")
