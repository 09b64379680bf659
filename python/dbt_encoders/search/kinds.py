"""The kinds of change that a search tries, in order. Each is taken or left as a whole."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from dbt_encoders.search.candidates import OPERATIONS, Arithmetic, BesideGroup, Candidate, Count, MeanTarget
from dbt_encoders.search.part import Key, Level
from dbt_encoders.search.start import Start

# How many of the most used columns are paired, and how many are crossed.
PAIRED, CROSSED = 14, 24


class Columns(NamedTuple):
    """What candidates are made of, with the most used first."""

    operands: list[str]
    numbers: list[str]  # the operands that are columns of the table
    repeating: list[Level]  # as they are, where their values repeat
    large: list[Level]  # those of them whose levels have many rows
    coarse: list[Level]  # numbers in a few bins, and the others as they are
    fine: list[Level]  # the same in more bins


class Addition(NamedTuple):
    title: str
    listed: Callable[[Columns], Iterator[Candidate]]


class Removal(NamedTuple):
    title: str
    listed: Callable[[Start, Collection[str]], list[str]]


def _arithmetic(columns: Columns) -> Iterator[Candidate]:
    for pair in combinations(columns.operands[:PAIRED], 2):
        yield from (Arithmetic(operation, *pair) for operation in OPERATIONS)


def _beside_groups(columns: Columns) -> Iterator[Candidate]:
    for level in columns.large[:CROSSED]:
        for number in columns.numbers[:PAIRED]:
            if number != level.column:
                yield from (BesideGroup((level,), number, operation) for operation in (None, "difference", "ratio"))


def _pairs(columns: Columns) -> list[Key]:
    levels = dict.fromkeys([*columns.coarse[:CROSSED], *columns.fine[:PAIRED]])
    pairs = [pair for pair in combinations(levels, 2) if pair[0].column != pair[1].column]
    return [_ordered(pair) for pair in pairs if len({level.bins for level in pair} - {0}) < 2]


def _values(columns: Columns) -> Iterator[Candidate]:
    yield from (MeanTarget((level,)) for level in columns.repeating if level.column in columns.numbers)


def _crosses(columns: Columns) -> Iterator[Candidate]:
    yield from map(MeanTarget, [*_pairs(columns), *map(_ordered, combinations(columns.coarse[:CROSSED], 3))])


def _counts(columns: Columns) -> Iterator[Candidate]:
    yield from (Count((level,)) for level in columns.repeating)
    for size in (2, 3):
        yield from map(Count, map(_ordered, combinations(columns.repeating[:PAIRED], size)))


def _ordered(key: Key) -> Key:
    return tuple(sorted(key))


def _doubled(methods: tuple[str, ...], others: tuple[str, ...]) -> Callable[[Start, Collection[str]], list[str]]:
    """The outputs of `methods` whose column reaches the model by one of the `others` too."""

    def listed(start: Start, removed: Collection[str]) -> list[str]:
        origins = {name: origin for name, origin in start.origins.items() if name not in removed}
        reached = [origin["columns"] for origin in origins.values() if origin["method"] in others]
        return [name for name, of in origins.items() if of["method"] in methods and of["columns"] in reached]

    return listed


MEANS = ("out_of_fold", "past_only")
COUNTS = Addition("counts of values and crosses", _counts)
KINDS: list[Addition | Removal] = [
    Removal("dropping means where there is a code or a number", _doubled(MEANS, ("label", "keep"))),
    Removal("dropping codes where there is a mean", _doubled(("label",), MEANS)),
    Addition("arithmetic on two numbers", _arithmetic),
    Addition("numbers beside their group's mean", _beside_groups),
    COUNTS,
    Addition("mean targets of crosses", _crosses),
    Addition("mean targets of numbers' values", _values),
]
