"""Folds imputers and scalers into the model, which then reads the encoder's columns as they are."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dbt_encoders.predicting.model import Floats, Model, Slope, Split, Term, kind_of, refuse

# Postgres refuses a literal that is too near 0 for a float.
TINY = 1e-300


@dataclass(frozen=True)
class Column:
    """A column on its way to the last step. Each of `scalings` is a mean to take away and a scale to divide by."""

    source: int
    if_null: float = math.nan
    scalings: tuple[tuple[float, float], ...] = ()
    is_indicator: bool = False  # 0 for every number, before the scalings

    def of(self, numbers: Floats) -> Floats:
        numbers = np.zeros_like(numbers) if self.is_indicator else numbers
        for mean, scale in self.scalings:
            numbers = (numbers - mean) / scale
        return numbers


def imputed(step: Any, columns: list[Column]) -> list[Column]:
    if step.missing_values is not None and str(step.missing_values) not in ("nan", "<NA>"):
        refuse(step, f"missing_values={step.missing_values!r}", "Make those values NULL instead")
    filled = [
        replace(column, if_null=float(fill)) if math.isnan(column.if_null) else column
        for column, fill in zip(columns, step.statistics_, strict=True)
        if not math.isnan(fill)  # it drops a column that training left empty
    ]
    marked = step.indicator_.features_ if step.add_indicator else []
    return filled + [Column(columns[at].source, 1.0, is_indicator=True) for at in marked]


def scaled(step: Any, columns: list[Column]) -> list[Column]:
    means = step.mean_ if step.with_mean else np.zeros(len(columns))
    scales = step.scale_ if step.with_std else np.ones(len(columns))
    return [
        replace(column, if_null=(column.if_null - mean) / scale, scalings=(*column.scalings, (mean, scale)))
        for column, mean, scale in zip(columns, means.tolist(), scales.tolist(), strict=True)
    ]


STEPS = {"sklearn.SimpleImputer": imputed, "sklearn.StandardScaler": scaled}


def fold(steps: list[Any], count: int, model: Model) -> None:
    """Changes `model`, so that it reads the `count` columns that the first of `steps` was given."""
    columns = [Column(source) for source in range(count)]
    for step in steps:
        if kind_of(step) not in STEPS:
            refuse(step, "", "Allowed between FrameEncoder and the model: SimpleImputer and StandardScaler")
        columns = STEPS[kind_of(step)](step, columns)
    splits = defaultdict(list)
    for part in model.parts():
        if isinstance(part, Split):
            splits[part.column].append(part)
    for at, own in splits.items():
        _fold_splits(columns[at], own, model)
    model.scores = [
        [_folded_slope(columns[term.column], term) if isinstance(term, Slope) else term for term in terms]
        for terms in model.scores
    ]


def _folded_slope(column: Column, term: Slope) -> Term:
    if_null = None if math.isnan(column.if_null) else term.slope * column.if_null
    if column.is_indicator:
        return Split(column.source, math.inf, False, term.slope * float(column.of(np.zeros(1))[0]), if_null or 0.0)
    centre, unit = 0.0, 1.0
    for mean, scale in column.scalings:
        centre, unit = centre + mean * unit, unit * scale
    return Slope(column.source, term.slope / unit, centre, if_null)


@np.errstate(all="ignore")
def _fold_splits(column: Column, splits: list[Split], model: Model) -> None:
    """Rounding keeps the order of numbers, so some float is the last to go left, whatever the scalers and the library's
    32 bits do on the way. It is found by halving, over the floats in their order."""
    thresholds = np.array([split.threshold for split in splits])
    infinity = np.full(len(splits), np.inf).view(np.int64)
    low, high = -infinity, infinity + 1
    for _ in range(65):
        middle = (low >> 1) + (high >> 1) + (low & high & 1)
        is_left = model.goes_left(column.of(_float_at(middle)), thresholds)
        low, high = np.where(is_left, middle, low), np.where(is_left, high, middle)
    last = _float_at(low)
    last = np.where(abs(last) < TINY, np.where(last < 0, -TINY, 0), last)
    is_filled_left = model.goes_left(np.full(len(splits), column.if_null), thresholds)
    for split, threshold, is_left in zip(splits, last.tolist(), is_filled_left.tolist(), strict=True):
        split.column, split.threshold = column.source, threshold
        split.null_goes_left = split.null_goes_left if math.isnan(column.if_null) else is_left


def _float_at(places: Any) -> Floats:
    floats: Floats = np.copysign(abs(places).view(np.float64), places)
    return floats
