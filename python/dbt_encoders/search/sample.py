"""The rows that a search judges, and how they are split. Their order in the table changes nothing."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dbt_encoders.frames.copies import Positions
from dbt_encoders.frames.hashing import cell_hashes, comparable, row_hashes

Floats = NDArray[np.float64]

MOST_ROWS = 20_000
# Each class costs a set of trees, so the rarer ones are judged as one.
MOST_LABELS = 5
SPLITS = 3
# With a time, the latest rows of this share are predicted.
LATE = 0.45


@dataclasses.dataclass(frozen=True)
class Sample:
    rows: pa.Table
    target: Floats  # the number, or the place of the class
    classes: int  # 0 for a number
    weights: Floats | None
    units: Positions  # rows of one group share theirs. They are numbered in no meaningful order
    times: Floats | None

    @classmethod
    def of(cls, rows: pa.Table, spec: Mapping[str, Any], groups: Sequence[str], weights: Floats | None) -> Self:
        """Of the rows that teach something. With a time they are the latest, so that each keeps its recent past."""
        target, classes = _target(rows[spec["target"]], spec)
        times = floats(rows[spec["time"]]) if "time" in spec else None
        times = times if times is not None and np.ptp(times) else None
        # Where columns are many, some tell the rows apart as well as all do.
        hashes = row_hashes([cell_hashes(rows[name]) for name in sorted(rows.column_names)[:100]], len(rows))
        order = np.lexsort([target, hashes, *([] if times is None else [-times])])
        order = order[(~np.isnan(target) & (True if weights is None else weights != 0))[order]][:MOST_ROWS]
        rows = rows.take(order)
        if groups:
            units = np.unique(row_hashes([cell_hashes(rows[name]) for name in groups], len(rows)), return_inverse=True)[
                1
            ]
        else:
            units = np.random.default_rng(0).permutation(len(rows))
        weights, times = (None if each is None else each[order] for each in (weights, times))
        return cls(rows, target[order], classes, weights, units, times)

    @property
    def has_groups(self) -> bool:
        return bool(self.units.max() + 1 < len(self.units))

    def splits(self) -> list[tuple[Positions, Positions]]:
        """Rows to learn from, and rows to predict: those of other groups, and later ones. None is predicted twice."""
        turn = self.units % SPLITS
        pairs = [(turn != each, turn == each) for each in range(SPLITS)]
        if self.times is not None:
            starts = np.quantile(self.times, np.linspace(1 - LATE, 1, SPLITS + 1)[:-1], method="higher")
            starts = np.maximum(starts, self.times[self.times > self.times.min()].min())
            block = np.searchsorted(starts, self.times, side="right")
            if self.has_groups:
                pairs = [(taught & (block == 0), held & (block > 0)) for taught, held in pairs]
            else:
                pairs = [(block <= each, block == each + 1) for each in range(SPLITS)]
        return [(np.flatnonzero(taught), np.flatnonzero(held)) for taught, held in pairs if held.any()]


def floats(column: pa.ChunkedArray) -> Floats:
    return np.asarray(comparable(column).cast(pa.float64()).to_numpy(), float)


def _target(column: pa.ChunkedArray, spec: Mapping[str, Any]) -> tuple[Floats, int]:
    """Classes are numbered from the commonest, and a missing target is NaN."""
    if "classes" in spec or "positive" in spec:
        counts = pc.value_counts(column.drop_null()).to_pylist()
        labels = [each["values"] for each in sorted(counts, key=lambda each: (-each["counts"], each["values"]))]
        places = floats(pc.index_in(column, pa.array(labels, column.type)))
        return np.minimum(places, MOST_LABELS - 1), min(len(labels), MOST_LABELS)
    values = floats(column)
    if len(np.unique(values[~np.isnan(values)])) == 2:
        return np.where(np.isnan(values), np.nan, values == np.nanmax(values)), 2
    return values, 0
