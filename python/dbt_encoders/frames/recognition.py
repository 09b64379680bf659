"""Knows the training rows again, without keeping them."""

import dataclasses
import functools
import warnings
from collections.abc import Iterable
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.copies import Positions
from dbt_encoders.frames.frame import Frame
from dbt_encoders.frames.hashing import Hashes, cell_hashes, comparable, digest, row_hashes

NEW = -1
SAMPLE = 1000


@dataclasses.dataclass(frozen=True)
class Contents:
    rows: int
    # Of every `step`-th value of each column that could not be the same by chance: as it is, and rounded.
    step: int
    digests: dict[str, list[str]]
    latest: dict[str, float] = dataclasses.field(default_factory=dict)  # in each column of times
    # Each row's `hash` of all columns, and whether it `tells` the row. Then the same of those that `transform` needs.
    columns: list[list[str]] = dataclasses.field(default_factory=list)
    hashes: list[pa.Table] = dataclasses.field(default_factory=list)

    @classmethod
    def of(
        cls, frame: Frame, cells: dict[str, Hashes], first: Positions, needed: Iterable[str], times: list[str]
    ) -> Self:
        """`first` has each row's first copy."""
        step, found = -(-len(frame) // SAMPLE), set(map(frame.find, needed))
        fewer = [name for name in cells if name in found]
        columns = [list(cells), fewer] if len(fewer) < len(cells) else [list(cells)]
        timed = [
            name for name in cells if pa.types.is_temporal(frame.column(name).type) or name in map(frame.find, times)
        ]
        digests = {name: _digests(frame.column(name)[::step]) for name in cells}
        return cls(
            rows=len(frame),
            step=step,
            digests={name: each for name, each in digests.items() if each},
            latest={name: _latest(frame.column(name)) for name in timed},
            columns=columns,
            hashes=[_hashes([cells[name] for name in names], first) for names in columns],
        )

    def positions(self, frame: Frame) -> tuple[Positions, bool]:
        """For each row, the position of the training row that it is, or NEW. And whether it is that frame unedited."""
        own, found = np.arange(len(frame)), np.full(len(frame), NEW)
        if not self.hashes:  # a pickle of format 1 knows only its whole frame
            is_same = len(frame) == self.rows and all(self._unchanged(frame))
            return (own if is_same else found), is_same
        number = 0 if len(frame.readable(self.columns[0])) == len(self.columns[0]) else -1
        hashes = row_hashes([cell_hashes(frame.column(name)) for name in self.columns[number]], len(frame))
        trained, (known, positions) = self.hashes[number]["hash"].to_numpy(), self._sorted[number]
        if len(known):
            at = np.minimum(np.searchsorted(known, hashes), len(known) - 1)
            found = np.where(known[at] == hashes, positions[at], NEW)
        if len(frame) != self.rows:
            return found, False
        moved = hashes != trained
        # In sorted or uniform rows, many are equal to their place's by chance, and as many to their neighbours.
        if moved.sum() <= 0.1 * (trained[1:] != trained[:-1]).sum() or self._is_edited(frame):
            is_reordered = (found[moved] != NEW).sum() > moved.sum() / 2
            return np.where(is_reordered & moved & (found != NEW), found, own), not moved.any()
        if self.digests and (found == NEW).mean() > 0.5 and (np.sort(hashes) == np.sort(trained)).all():
            warnings.warn(
                "X holds the training rows in another order. Its columns do not tell them apart, so each row counts "
                "as new, and sees its own target. Keep their order, or add a column of ids to X.",
                stacklevel=4,
            )
        return found, False

    @functools.cached_property
    def _sorted(self) -> list[tuple[Hashes, Positions]]:
        """The hashes that tell a row, and their positions."""
        found = []
        for table in self.hashes:
            hashes, told = table["hash"].to_numpy(), np.flatnonzero(table["tells"].to_numpy())
            positions = told[np.argsort(hashes[told])]
            found.append((hashes[positions], positions))
        return found

    def _unchanged(self, frame: Frame) -> list[bool]:
        columns = frame.readable(self.digests)
        return [digest(column[:: self.step]) in self.digests[name] for name, column in columns.items()]

    def _is_edited(self, frame: Frame) -> bool:
        """Half of the columns may change, since there may be only two. The same customers a month on are later."""
        is_later = any(_latest(column) > self.latest[name] for name, column in frame.readable(self.latest).items())
        unchanged = self._unchanged(frame)
        return not is_later and any(unchanged) and 2 * sum(unchanged) >= len(unchanged)


def _hashes(cells: list[Hashes], first: Positions) -> pa.Table:
    """A hash tells a row if no other row has it, copies aside, and a new row would seldom have it. By Good and
    Turing's rule, new rows equal those that occur once twice as often as others occur twice."""
    hashes, is_first = row_hashes(cells, len(first)), first == np.arange(len(first))
    distinct, counts = np.unique(hashes[is_first], return_counts=True)
    once, twice = np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    # Few rows have no pairs by luck, unless one of several columns is an id or a measurement.
    has_id = once < 20 and len(cells) > 1 and any(len(np.unique(each[is_first])) == is_first.sum() for each in cells)
    is_sure = has_id or 2 * (twice + 1) <= 0.1 * once
    return pa.table({"hash": hashes, "tells": is_sure & is_first & ~np.isin(hashes, distinct[counts > 1])})


def _digests(column: pa.ChunkedArray) -> list[str]:
    forms = [column]
    if pa.types.is_floating(column.type):
        values = column.to_numpy()
        with np.errstate(over="ignore"):
            rounded = [values.astype(np.float32), *(values.round(digits) for digits in range(7))]
        forms += [pa.chunked_array([pa.array(each, from_pandas=True)]) for each in rounded]
    counts = [np.unique(cell_hashes(form), return_counts=True)[1] for form in forms]
    return sorted({digest(form) for form, each in zip(forms, counts, strict=True) if each.sum() - each.max() >= 10})


def _latest(column: pa.ChunkedArray) -> float:
    column = comparable(column)
    return float(pc.max(column).as_py() or -np.inf) if pa.types.is_floating(column.type) else -np.inf
