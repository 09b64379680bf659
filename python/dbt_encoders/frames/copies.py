"""Tells copies of a row, as oversampling and a bootstrap make them, from rows that are equal by chance."""

import math

import numpy as np
from numpy.typing import NDArray

from dbt_encoders.frames.hashing import Hashes, row_hashes

Positions = NDArray[np.intp]


def first_copies(cells: list[Hashes], target: Hashes) -> Positions:
    """For each row, the position of the first row that it is a copy of, or its own.

    Copies have equal targets too. Rows that are equal by chance often differ there, or else are many beside the
    combinations that their columns allow.
    """
    own, rows = np.arange(len(target)), len(target)
    hashes = row_hashes(cells, rows)
    if np.diff(np.sort(hashes)).all():
        return own
    first, twin = _first_equal(hashes), _first_equal(row_hashes([hashes, target], rows))
    size, kind = np.bincount(first, minlength=rows), _first_equal(target)
    # For the first row of each group: whether the targets differ, and how often they would by chance.
    differs = np.bincount(first, twin != first, rows) > 0
    labels = np.bincount(kind[twin == own], minlength=rows)
    chance = 1 - (labels[kind] / labels.sum())[size > 1] ** (size[size > 1] - 1)
    distinct = np.count_nonzero(size)
    combinations = math.prod(len(np.unique(column[size > 0][:100_000])) for column in cells)
    is_sparse = 5 * distinct <= combinations and rows <= 10 * distinct
    if is_sparse and differs.sum() < 0.2 * chance.sum():
        is_copy = size[first] <= max(rows / 20, 10)  # one fold cannot take a large share of the rows
    elif is_sparse and np.square(labels / labels.sum()).sum() < 0.05:  # targets are seldom equal by chance
        is_copy = labels[kind] < 0.05 * labels.sum()
    else:  # only a target that nothing else has can tell a copy, where nearly all are such
        is_copy = (labels[kind] == 1) & differs.any() & (np.count_nonzero(labels == 1) >= 0.9 * labels.sum())
    return np.where(is_copy, twin, own)


def is_resampled(is_copy: NDArray[np.bool_], target: Hashes) -> bool:
    """Whether a quarter of the rows, or of one class, are copies."""
    _, kind, rows = np.unique(target, return_inverse=True, return_counts=True)
    return bool(is_copy.mean() >= 0.25 or (len(rows) <= 20 and (np.bincount(kind, is_copy) >= rows / 4).any()))


def _first_equal(hashes: Hashes) -> Positions:
    _, first, group = np.unique(hashes, return_index=True, return_inverse=True)
    return first[group]
