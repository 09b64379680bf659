"""What one output learns from the training rows of one partition."""

import math
import statistics
from collections import Counter
from fractions import Fraction

from reference.clock import decay
from reference.derived import key_values
from reference.formulas import target_value
from reference.history import history_value
from reference.levels import is_missing, key_of, level_text, text_order, texts, value_order
from reference.outputs import data_type, learns_from_target, listed_key

POOL = object()


def target_of(output, row):
    value = row[output["target"]]
    if is_missing(value):
        return None
    if "positive" in output:
        return int(level_text(value) == level_text(output["positive"]))
    return _exact(value)


def weight_of(output, row):
    return _exact(row[output["weight"]]) if "weight" in output else 1


def _exact(number):
    return int(number) if number == int(number) else Fraction(number)


def stays_null(output, key):
    return output.get("nulls") == "keep" and None in key[: len(output["columns"])]


def is_own_number(output):
    """`label` of one date part, with no option that says how to number it."""
    is_part = [("part" in output.get("derive", {}).get(column, {})) for column in output["columns"]] == [True]
    return (
        output["method"] == "label" and is_part and not output.keys() & {"levels", "order", "min_count", "max_levels"}
    )


def typed(output, value):
    if value is None:
        return None
    return int(value) if data_type(output) == "bigint" else float(value)


def partition_name(output, row):
    return key_of(row, output.get("partition_by"))


def partitions(output, rows):
    members = {}
    for row in rows:
        members.setdefault(partition_name(output, row), []).append(row)
    return {name: Partition(output, own) for name, own in members.items()}


class Partition:
    """A training row stands in `rows` once for each of its keys, and `owners` has its position among those given."""

    def __init__(self, output, rows):
        self.output = output
        self.values_of = key_values(output, rows)
        pairs = [(owner, values) for owner, row in enumerate(rows) for values in self.values_of(row)]
        self.owners = [owner for owner, _ in pairs]
        self.rows = [rows[owner] for owner in self.owners]
        self.keys = [texts(values) for _, values in pairs]
        self.values = {texts(values): values for _, values in pairs}
        self.own_rows = Counter(self.keys)
        self.listed = [listed_key(level) for level in output.get("levels", [])] if output["method"] == "label" else []

        levels = [key for key in self.own_rows if not stays_null(output, key)]
        ranked = sorted(levels, key=lambda key: (-self.own_rows[key], text_order(self.values[key])))
        kept = [key for key in ranked[: output.get("max_levels")] if self.own_rows[key] >= output.get("min_count", 0)]
        self.pooled = set(levels) - set(kept)
        self.counts = Counter(self.level(key) for key in self.keys if not stays_null(output, key))
        if learns_from_target(output):
            self.lessons = [
                (self.level(key), target_of(output, row), weight_of(output, row))
                for key, row in zip(self.keys, self.rows, strict=True)
            ]

    def keys_of(self, row):
        return [texts(values) for values in self.values_of(row)]

    def level(self, key):
        return POOL if key in self.pooled else key

    def served(self, key, sight):
        """What `transform` gives."""
        is_unseen = key not in self.own_rows and key not in self.listed and not stays_null(self.output, key)
        return self.output["unseen"] if is_unseen and "unseen" in self.output else self.value(key, sight)

    def trained(self, key, sight):
        """What `fit_transform` gives, before noise."""
        if self.output.get("include_self") is False and not stays_null(self.output, key):
            return self.scaled(self.counts[self.level(key)] - 1)
        return self.value(key, sight)

    def value(self, key, sight):
        if stays_null(self.output, key):
            return None
        if self.output["method"] == "history":
            return history_value(self.output, [(self.rows[i], age) for i, age in sight.items() if self.keys[i] == key])
        if learns_from_target(self.output):
            known = [(self.lessons[i], age) for i, age in sight.items() if self.lessons[i][1] is not None]
            decayed = [(level, target, weight * decay(self.output, age)) for (level, target, weight), age in known]
            return target_value(self.output, self.level(key), [lesson for lesson, _ in known], decayed)
        return getattr(self, self.output["method"])(self.level(key))

    def group(self, level):
        """A level that training lacks is described by all the rows."""
        rows = [row for row, key in zip(self.rows, self.keys, strict=True) if self.level(key) == level] or self.rows
        values = [Fraction(row[self.output["of"]]) for row in rows if not is_missing(row[self.output["of"]])]
        figure = {"mean": statistics.mean, "std": statistics.pstdev, "min": min, "max": max}[self.output["statistic"]]
        return figure(values) if values else None

    def count(self, level):
        return self.scaled(self.counts.get(level, 1 if self.output.get("include_self", True) else 0))

    def scaled(self, n):
        match self.output.get("scale"):
            case "max":
                return Fraction(n, max(self.counts.values())) if self.counts else None
            case "total":
                return Fraction(n, len(self.rows))
            case "log":
                return math.log(1 + n)
        return n

    def label(self, level):
        if is_own_number(self.output):
            return int(level[0]) if isinstance(level[0], str) else -1
        order = self.listed or self.in_order(value_order if self.output.get("order") == "value" else text_order)
        return order.index(level) if level in order else -1

    def labelcount(self, level):
        if self.output.get("ties") == "share":
            ranking, wanted = sorted(set(self.counts.values()), reverse=True), self.counts[level]
        else:
            ranking, wanted = sorted(self.in_order(text_order), key=lambda other: -self.counts[other]), level
        if self.output.get("order") == "ascending":
            return ranking[::-1].index(wanted) if wanted in ranking else -1
        return ranking.index(wanted) if wanted in ranking else len(ranking)

    def one_hot(self, level):
        if level not in self.counts:
            return 0
        if "rank" in self.output:
            return self.labelcount(level) == self.output["rank"]
        return level == self.output["level"]

    def in_order(self, order):
        keys = sorted((level for level in self.counts if level is not POOL), key=lambda key: order(self.values[key]))
        return keys + ([POOL] if POOL in self.counts else [])
