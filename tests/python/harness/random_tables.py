"""Seeded random tables, full of the levels that engines tend to merge, sort differently or fail to escape."""

import math
import random
from datetime import date, datetime, timedelta
from decimal import Decimal

from harness.nodes import Table

# For each column: its type, the levels in training from common to rare, and levels that only the rows to score have.
LEVELS = {
    "tenant": ("text", ["x", None, "X"], ["x "]),
    "alike": ("text", ["a", None, "A", "a ", "", "null", " a", "10", "2", "NULL"], ["a  ", "Null"]),
    "escaped": (
        "text",
        ["it's", "\\", '"', "~n", None, "\\n", "\n", "\t", "\x01", "~", "|", "~p", "%"],
        ["\\\\", "\r"],
    ),
    # U+FF5E sorts before U+1F600 by code point, and after it in UTF-16.
    "script": ("text", ["\U0001f600", "\uff5e", "\u00e9", "e\u0301", "z", "Z", "\u00df", "ss", "\u4e2d"], ["e"]),
    "head": ("text", ["a|b", "a", None, "a~"], ["a|"]),
    "tail": ("text", ["c", "b|c", None, ""], ["|c"]),
    "whole": ("bigint", [10, 2, -1, None, 0, 2**53, 2**53 + 1], [3]),
    "rounded": ("double", [10.0, 2.0, 0.0, -0.0, None, -3.0, 1e15, 1e20], [1e7]),
    "price": ("decimal", [Decimal("10"), Decimal("2.5"), None, Decimal("0"), Decimal("-0.05")], [Decimal("100")]),
    "flag": ("boolean", [True, False], [None]),
    "born": ("date", [date(2020, 2, 29), date(1969, 12, 31), None, date(2020, 10, 1)], [date(2020, 3, 1)]),
}
FEATURE_TYPES = {"id": "bigint"} | {column: kind for column, (kind, _, _) in LEVELS.items()}
TRAINING_TYPES = FEATURE_TYPES | {
    "amount": "double",
    "clicks": "integer",
    "won": "boolean",
    "grade": "text",
    "copies": "double",
    "household": "text",
    "own_fold": "integer",
    "seen_on": "date",
    "seen_at": "timestamp",
    "settled_at": "timestamp",
    "tick": "integer",
}
GRADES = ["low", "mid-range", "top"]
START = datetime(2024, 2, 25)


def training_table(seed, size=60):
    """Every level occurs, some once. Targets depend on the levels and some are missing. Times tie."""
    rng = random.Random(seed)
    features = {column: _draw(rng, levels, size) for column, (_, levels, _) in LEVELS.items()}
    rows = [
        {"id": 7 * position} | {column: features[column][position] for column in LEVELS} for position in range(size)
    ]
    rows = [row | _targets(rng, row) | _holdout_units(rng) for row in rows]
    for row in rng.sample(rows, 3):
        row["amount"] = math.nan
    for column in ("amount", "clicks", "won", "grade", "settled_at"):
        for row in rng.sample(rows, 4):
            row[column] = None
    return Table(TRAINING_TYPES, rows)


def scoring_table(seed, size=30):
    """Every level of training and some new ones, with no target."""
    rng = random.Random(seed)
    features = [_draw(rng, levels + unseen, size) for _, levels, unseen in LEVELS.values()]
    return Table(FEATURE_TYPES, list(zip(range(1000, 1000 + size), *features, strict=True)))


def extended(table, seed, **columns):
    """The table with columns added or replaced. Each is its type, and a function of a random source and the row."""
    rng, rows = random.Random(seed), table.rows
    for name, (_, draw) in columns.items():
        rows = [row | {name: draw(rng, row)} for row in rows]
    return Table(table.types | {name: kind for name, (kind, _) in columns.items()}, rows)


def _draw(rng, levels, size):
    frequencies = [0.6**rank for rank in range(len(levels))]
    drawn = levels + rng.choices(levels, frequencies, k=size - len(levels))
    return rng.sample(drawn, size)


def _targets(rng, row):
    signal = sum(LEVELS[column][1].index(row[column]) % 2 - 0.4 for column in ("alike", "head", "whole"))
    return {
        "amount": round(3 * signal + rng.gauss(1, 1), 2),
        "clicks": round(2 * signal + rng.gauss(4, 1)),
        "won": signal + rng.gauss(0, 0.5) > 0,
        "grade": GRADES[sum(signal + rng.gauss(0, 0.5) > bar for bar in (-0.4, 0.4))],
        "copies": rng.choice([0.0, 0.5, 1.0, 1.0, 2.0, 3.0]),
    }


def _holdout_units(rng):
    seen_at = START + timedelta(hours=6 * rng.randrange(40))
    return {
        "household": f"h|{rng.randrange(12)}~",
        "own_fold": rng.choice([-1, 2, 10]),
        "seen_on": seen_at.date(),
        "seen_at": seen_at,
        "settled_at": seen_at + timedelta(hours=6 * rng.randrange(8)),
        "tick": rng.randrange(-5, 20),
    }
