"""One split of the sample, as arrays. It holds no target of the rows that are predicted, so none can leak."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dbt_encoders.frames.copies import Positions
from dbt_encoders.frames.hashing import cell_hashes
from dbt_encoders.search.sample import Floats, Sample
from dbt_encoders.search.start import Start, folds_of


class Level(NamedTuple):
    """A column as it stands in a key: as it is, or in so many bins."""

    column: str
    bins: int = 0

    @property
    def name(self) -> str:
        return f"{self.column}_in{self.bins}" if self.bins else self.column


Key = tuple[Level, ...]


class Part:
    """An array of rows has the first `size`, which are learned from, and after them those that are `held` out."""

    def __init__(self, start: Start, sample: Sample, taught: Positions, held: Positions) -> None:
        self.start, self.sample, self.taught, self.held, self.size = start, sample, taught, held, len(taught)
        self.values = finite(start.values(sample, taught, held))
        self.target, self.folds = sample.target[taught], folds_of(sample, taught)
        self.weights = None if sample.weights is None else sample.weights[taught]
        self.outcomes = outcomes(self.target, sample.classes)
        self.level = functools.cache(self._level)

    def number(self, feature: str) -> Floats:
        return self.values[:, self.start.features.index(feature)]

    def codes(self, key: Key) -> Positions:
        """A number for each row's level, and none much larger than the number of rows."""
        codes, _ = self.level(key[0])
        for level in key[1:]:
            own, size = self.level(level)
            codes = codes * size + own
        return codes if codes.max() < 4 * len(codes) else np.unique(codes, return_inverse=True)[1]

    def _level(self, level: Level) -> tuple[Positions, int]:
        values: NDArray[Any]
        if level.bins:
            values = binned(self.number(level.column), level.bins, self.size, self.weights)
        elif level.column in self.sample.rows.column_names:
            values = cell_hashes(self.sample.rows[level.column])[np.concatenate([self.taught, self.held])]
        else:  # a date's part, whose only feature is its number
            values = self.number(next(n for n, of in self.start.origins.items() if of["columns"] == [level.column]))
        found, codes = np.unique(values, return_inverse=True)
        return codes, len(found)


def outcomes(target: Floats, classes: int) -> Floats:
    """A column for each thing that is predicted: the number, one of two classes, or each of more."""
    return target[:, None] if classes <= 2 else (target[:, None] == np.arange(classes)).astype(float)


def binned(values: Floats, bins: int, taught: int, weights: Floats | None = None) -> Positions:
    """By the quantiles of the first `taught` values. NaN has the last bin."""
    present = np.flatnonzero(~np.isnan(values[:taught]))
    if weights is None:
        known, running = np.sort(values[present]), np.arange(1.0, len(present) + 1)
    else:
        order = present[np.argsort(values[present])]
        known, running = values[order], np.cumsum(weights[order])
    edges = known[np.searchsorted(running * bins, np.arange(1, bins) * running[-1])] if len(known) else known
    if len(below := known[known < known[-1:]]):  # an edge on the largest value would part nothing
        edges = np.minimum(edges, below[-1])
    return np.where(np.isnan(values), bins, np.searchsorted(edges, values))


def finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)
