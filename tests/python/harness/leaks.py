"""Trials that change all that a row may not see, and then watch that row. One model holds them all, as partitions."""

import random
from dataclasses import dataclass

import pytest
import reference

from harness.agreement import assert_same_rows, is_same
from harness.claims import QUICK_ENGINES, on_each_plan
from harness.nodes import Model, Table, macro


def new_target(amount):
    return lambda row: row | {"amount": amount, "won": not row["won"]}


def target_changes(rows):
    """Each change is the training rows, and what becomes of a hidden one: another row, or None to drop it."""
    offset = [row | {"amount": row["amount"] and row["amount"] + 1e9} for row in rows]
    return {
        "to_17": (rows, new_target(17.0)),
        "to_null": (rows, new_target(None)),
        "to_1e15": (rows, new_target(1e15)),
        "from_1e9_to_0": (offset, new_target(0.0)),
    }


def same_row(row, other):
    return other["id"] == row["id"]


def same_fold(column="id", folds=3):
    def fold(row):
        return reference.fold(row[column], folds, stream="out_of_fold")

    return lambda row, other: fold(row) == fold(other)


def not_earlier(row, other):
    return other["tick"] >= row["tick"]


@dataclass
class Trials:
    model: Model
    outputs: list
    changes: list

    def check(self, built):
        for change in self.changes:
            rows = [row for row in built[self.model].rows if row["change"] == change]
            before = {row["id"]: row for row in rows if row["watched"] is None}
            watched = [row for row in rows if row["watched"] == row["id"]]
            expected = [{name: before[row["id"]][name] for name in ["id", *self.outputs]} for row in watched]
            assert_same_rows(watched, expected)
            for name in self.outputs:
                assert not all(is_same(row[name], before[row["id"]][name]) for row in rows), f"{name} ignores {change}"


def trials(types, spec, is_hidden, changes):
    """For each change and eight watched rows, a partition in which all that is hidden from that row has changed."""
    copies = []
    for name, (rows, change) in changes.items():
        copies += [row | {"change": name, "watched": None} for row in rows]
        for watched in random.Random(name).sample(rows, 8):
            changed = [change(row) if is_hidden(watched, row) else row for row in rows]
            copies += [row | {"change": name, "watched": watched["id"]} for row in changed if row]
    table = Table(types | {"change": "text", "watched": "bigint"}, copies)
    model = macro("fit_transform", table, spec | {"partition_by": ["change", "watched"]})
    return Trials(model, reference.output_names(spec), list(changes))


def no_leak(name, table, columns, spec, is_hidden, changes=None):
    """Trials under each plan, on these columns of a random table. By default they change the targets."""
    types = {column: table.types[column] for column in ["id", "tick", "amount", "won", *columns]}
    tried = trials(types, spec, is_hidden, changes or target_changes(table.rows))
    for plan, model in on_each_plan(tried.model).items():
        yield pytest.param(Trials(model, tried.outputs, tried.changes), id=f"{name}-{plan}", marks=QUICK_ENGINES)
