"""What a search may add. Each says how a spec asks for it, and what the macros would then give, to judge it by."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

from dbt_encoders.frames.copies import Positions
from dbt_encoders.search.part import Key, Part, binned, finite
from dbt_encoders.search.sample import MOST_LABELS, Floats
from dbt_encoders.search.start import FOLDS, Start

OPERATIONS = {
    "ratio": ("per", np.divide),
    "difference": ("minus", np.subtract),
    "product": ("times", np.multiply),
    "sum": ("plus", np.add),
}
RANGES = 16


class Piece(NamedTuple):
    """An output of a spec: an entry's options and one key of it, or else a rule of `combine` and no key."""

    name: str
    rule: dict[str, Any]
    key: Key = ()


class Candidate:
    def pieces(self, start: Start) -> list[Piece]:
        raise NotImplementedError

    def values(self, part: Part) -> Floats:
        """A row for each of the part's, and a column for each output."""
        raise NotImplementedError

    def codes(self, part: Part) -> Positions:
        """The sets of taught rows that it tells apart."""
        return binned(self.values(part)[: part.size, -1], RANGES, part.size)


@dataclasses.dataclass(frozen=True)
class Arithmetic(Candidate):
    operation: str
    left: str
    right: str

    def pieces(self, start: Start) -> list[Piece]:
        name = f"{self.left}_{OPERATIONS[self.operation][0]}_{self.right}"
        return [Piece(name, {self.operation: [self.left, self.right]})]

    def values(self, part: Part) -> Floats:
        return _combined(self.operation, part.number(self.left), part.number(self.right))[:, None]


@dataclasses.dataclass(frozen=True)
class BesideGroup(Candidate):
    """A number's mean in each level, and perhaps the row's own number against that."""

    key: Key
    number: str
    operation: str | None

    def pieces(self, start: Start) -> list[Piece]:
        entry = {"method": "group", "statistics": [{"mean": self.number}]}
        mean = Piece(f"{_name(self.key)}_group_mean_{self.number}", entry, self.key)
        if not self.operation:
            return [mean]
        name = f"{self.number}_{OPERATIONS[self.operation][0]}_{_name(self.key)}_mean"
        return [mean, Piece(name, {self.operation: [self.number, mean.name]})]

    def values(self, part: Part) -> Floats:
        codes, own = part.codes(self.key), part.number(self.number)
        known = np.flatnonzero(~np.isnan(own[: part.size]))
        rows, present, total = (
            np.bincount(codes[which], amounts, codes.max() + 1)
            for which, amounts in ((slice(part.size), None), (known, None), (known, own[known]))
        )
        mean = _combined("ratio", np.where(rows, total, total.sum()), np.where(rows, present, len(known)))[codes]
        return np.column_stack([mean, _combined(self.operation, own, mean)] if self.operation else [mean])


@dataclasses.dataclass(frozen=True)
class Count(Candidate):
    key: Key

    def pieces(self, start: Start) -> list[Piece]:
        return [
            Piece(f"{_name(self.key)}_count", {"method": "count", "include_self": False, "suffix": "count"}, self.key)
        ]

    def values(self, part: Part) -> Floats:
        codes = part.codes(self.key)
        counts = np.bincount(codes[: part.size], minlength=codes.max() + 1)[codes].astype(float)
        counts[: part.size] -= 1
        return counts[:, None]


@dataclasses.dataclass(frozen=True)
class MeanTarget(Candidate):
    key: Key

    def pieces(self, start: Start) -> list[Piece]:
        return [Piece(f"{_name(self.key)}_mean", start.mean, self.key)]

    def codes(self, part: Part) -> Positions:
        return part.codes(self.key)[: part.size]

    def values(self, part: Part) -> Floats:
        codes = part.codes(self.key)
        folds = np.concatenate([part.folds, np.full(len(part.held), FOLDS)])
        weights = np.ones(part.size) if part.weights is None else part.weights
        found = np.full((len(codes), part.outcomes.shape[1]), np.nan)
        for fold in np.unique(folds):
            seen, own = np.flatnonzero(part.folds != fold), folds == fold
            for place, outcome in enumerate(part.outcomes.T if len(seen) else []):
                found[own, place] = _means(codes[seen], outcome[seen], weights[seen], codes.max() + 1)[codes[own]]
        return found


def values_of(candidates: list[Candidate], part: Part) -> list[Floats]:
    """For candidates of one kind. Means of the past come from the macros, which alone know what is known when."""
    if not (part.start.looks_back and isinstance(candidates[0], MeanTarget)):
        return [each.values(part) for each in candidates]
    keys = [[level.name for level in each.pieces(part.start)[0].key] for each in candidates]
    entry = part.start.mean | {"columns": [key if key[1:] else key[0] for key in keys]}
    spec = part.start.spec | {"keep": [], "encoders": [entry], "combine": {}}
    if "classes" in spec:
        spec["classes"] = spec["classes"][:MOST_LABELS]
    return np.hsplit(dataclasses.replace(part.start, spec=spec).values(part.sample, part.taught, part.held), len(keys))


def _means(codes: Positions, target: Floats, weights: Floats, levels: int) -> Floats:
    """Under `smoothing: auto`, as docs/targets.md gives it."""
    weights = weights / min(weights.mean(), 1)
    prior, total = np.average(target, weights=weights), weights.sum()
    n, s = np.bincount(codes, weights, levels), np.bincount(codes, weights * (target - prior), levels)
    seen, between = np.count_nonzero(n), (s[n > 0] ** 2 / n[n > 0]).sum()
    if total <= seen or seen <= 1:
        return np.full(levels, prior)
    within = max(weights @ (target - prior) ** 2 - between, 0) / (total - seen)
    if (excess := between / (seen - 1) - within) <= 0:
        return np.full(levels, prior)
    m = within * (total - n @ n / total) / (seen - 1) / excess
    return np.asarray(prior + s / np.where(n, n + m, 1))


def _combined(operation: str, left: Floats, right: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return finite(OPERATIONS[operation][1](left, right))


def _name(key: Key) -> str:
    return "__".join(level.name for level in key)
