"""Specs that hold every method with every option, and random tables for them.

A query costs seconds on Spark and Trino, so each spec holds many outputs. Trino limits the stages of a query, so each
holds at most five combinations of holdout, folds, `min_count` and `nulls`.
"""

from dataclasses import dataclass

from harness.nodes import Table
from harness.random_tables import GRADES, LEVELS, scoring_table, training_table
from harness.warehouse import ENGINE

CROSS = ["head", "tail"]
KEEP = {"nulls": "keep"}
POOL = {"min_count": 3}
KEEP_AND_POOL = KEEP | POOL | {"unseen": -7}

DERIVE = {
    "tag": {"from": "tags", "tokens": {"delimiter": ","}},
    "band": {"from": "income", "bins": [-1, 0, 1]},
    "third": {"from": "income", "bins": {"quantiles": 3}},
    "bucket": {"from": "escaped", "buckets": 3},
}
# The columns that those read, for `extended`.
DERIVED_FROM = {
    "tags": ("text", lambda rng, row: ",".join(rng.choices("aabbcde", k=rng.randrange(4)))),
    "income": ("double", lambda rng, row: round(rng.gauss(0, 1), 1) if rng.random() < 0.9 else None),
}

UNSUPERVISED = [
    *({"method": "count"} | scale for scale in ({}, {"scale": "max"}, {"scale": "total"}, {"scale": "log"})),
    {"method": "labelcount"},
    {"method": "labelcount", "order": "ascending"},
    {"method": "labelcount", "ties": "share"},
    {"method": "labelcount", "ties": "share", "order": "ascending"},
    {"method": "label"},
    {"method": "one_hot", "top": 2},
]
VALUES = [
    {},
    {"smoothing": 0, "target": "clicks"},
    {"smoothing": 2.5, "unseen": None},
    {"smoothing": {"inflection": 3, "steepness": 1.5}},
    {"smoothing": 4, "prior": -0.25},
    {"statistic": "woe", "smoothing": "laplace", "target": "won"},
    {"target": "grade", "positive": "top", "noise": 0.1},
    {"noise": 0.5, "noise_type": "additive"},
]
ESTIMATED = [{"smoothing": "auto"}, {"smoothing": "per_level"}, {"smoothing": "auto", "prior": 2, "target": "won"}]


def each(method, columns, **options):
    """An entry of this method for each way to compute its values."""
    values = VALUES + ESTIMATED if method in ("target_mean", "out_of_fold") else VALUES
    return [{"method": method, "columns": columns} | value | options for value in values]


def unsupervised(columns, **options):
    return [entry | {"columns": columns} | options for entry in UNSUPERVISED]


def spec_of(*entries, **settings):
    """An output's suffix holds its entry's position."""
    encoders = [entry | {"suffix": f"{entry['method']}_{position}"} for position, entry in enumerate(entries)]
    return {"target": "amount", "row_id": "id", **settings, "encoders": encoders}


@dataclass
class Case:
    spec: dict
    train: Table
    test: Table
    as_of: object = None


def case(seed, spec, as_of=None):
    return Case(spec, training_table(seed), scoring_table(seed), as_of)


def renamed(seed, names, spec):
    def rename(table):
        return Table({names.get(name, name): kind for name, kind in table.types.items()}, map(dict.values, table.rows))

    return Case(spec, rename(training_table(seed)), rename(scoring_table(seed)))


CASES = {
    "level_types": case(
        1,
        spec_of(
            *(
                {"method": method, "columns": [*LEVELS, CROSS, ["flag", "born", "price"], ["script", "whole"]]}
                for method in ("count", "label", "labelcount", "leave_one_out")
            ),
            {"method": "one_hot", "columns": ["escaped"], "levels": ["it's", "\\n", "~p", "%", None, "absent"]},
            {"method": "one_hot", "columns": ["whole", "rounded", "price"], "levels": [10, -1]},
            {"method": "one_hot", "columns": ["flag"], "levels": [True, False]},
        ),
    ),
    "counts_and_ranks": case(
        2,
        spec_of(
            *unsupervised(["alike"], unseen=None),
            *unsupervised([CROSS], **KEEP),
            *unsupervised(["escaped"], **POOL),
            *unsupervised([CROSS], **KEEP_AND_POOL),
            {"method": "one_hot", "columns": ["alike"], "levels": ["a", "10", None], **POOL},
            {"method": "one_hot", "columns": ["flag"], "top": 3, **KEEP},
            {"method": "label", "columns": ["flag", "head", "whole"], "max_cross": 3},
        ),
    ),
    "means": case(
        3,
        spec_of(
            *each("target_mean", ["alike"]),
            *each("target_mean", [CROSS], **KEEP_AND_POOL),
            *each("leave_one_out", ["alike"]),
            *each("leave_one_out", [CROSS], **KEEP_AND_POOL),
        ),
    ),
    "out_of_fold": case(
        4,
        spec_of(
            *each("out_of_fold", ["alike"]),
            *each("out_of_fold", ["whole"], folds=3, group_by="household", **KEEP),
            *each("out_of_fold", [CROSS], fold_column="own_fold", **KEEP_AND_POOL),
            row_id=["id", "household"],
            seed=-11,
        ),
    ),
    "past_only": case(
        5,
        spec_of(
            *each("past_only", ["alike"], time="seen_at", delay=0),
            *each("past_only", [CROSS], time="seen_at", known_at="settled_at", window={"days": 3}, **KEEP),
            {"method": "past_only", "columns": ["head"], "time": "seen_on", "delay": {"hours": 36}},
            {
                "method": "past_only",
                "columns": ["head"],
                "time": "seen_at",
                "delay": {"minutes": 359, "seconds": 60},
                "window": {"weeks": 1},
            },
        ),
        as_of="2024-03-04 06:00:00",
    ),
    "weights_and_partitions": case(
        6,
        spec_of(
            *unsupervised(["alike"], **POOL),
            *each("target_mean", ["alike"], **POOL),
            *each("leave_one_out", ["head"], unseen=0.5, **KEEP),
            *each("out_of_fold", ["whole"], folds=2),
            *each("past_only", ["head"], time="tick", delay=1, window=6.5),
            weight="copies",
            partition_by="tenant",
        ),
        as_of=12,
    ),
    "classes": case(
        7,
        spec_of(
            {"method": "count", "columns": ["alike"], "scale": "total"},
            {"method": "target_mean", "columns": ["alike", "head"], "smoothing": "per_level"},
            {"method": "leave_one_out", "columns": ["alike"], "statistic": "woe"},
            {"method": "out_of_fold", "columns": ["alike", "head"], "max_cross": 2, "noise": 0.1},
            {"method": "out_of_fold", "columns": ["head"], "target": "clicks", "classes": [3, 4]},
            {"method": "past_only", "columns": ["head"], "time": "seen_on", "known_at": "settled_at"},
            target="grade",
            classes=GRADES,
            partition_by=["flag", "tenant"],
        ),
    ),
    "72_outputs": case(
        8,
        {
            "target": "won",
            "row_id": "id",
            "encoders": [
                {"method": method, "columns": list(LEVELS)[1:9], "max_cross": 2} for method in ("count", "out_of_fold")
            ],
        },
    ),
    "odd_names": renamed(
        9,
        {"alike": "shop name", "head": "order", "tail": "it's", "amount": "net-€", "copies": "1st", "tenant": "group"},
        spec_of(
            {"method": "labelcount", "columns": ["shop name", ["order", "it's"]]},
            {"method": "out_of_fold", "columns": ["shop name", "order"], "noise": 0.1},
            target="net-€",
            weight="1st",
            partition_by="group",
            quote=True,
        ),
    ),
    # Names that a query about encodings is likely to use for its own columns.
    "likely_names": renamed(
        10,
        {"alike": "level", "head": "n", "tail": "fold", "amount": "target", "copies": "weight", "script": "a b"},
        spec_of(
            {"method": "count", "columns": ["level", "a b"]},
            {"method": "leave_one_out", "columns": ["level", ["n", "fold"]]},
            target="target",
            weight="weight",
        ),
    ),
}
if ENGINE == "duckdb":  # 60 joins are too slow for the others
    WIDE = {"columns": ["alike", "head", "tail", "whole", "escaped"], "max_cross": 2}
    CASES["wide"] = case(
        12,
        spec_of(
            {"method": "labelcount", **WIDE, **POOL},
            {"method": "leave_one_out", "noise": 0.1, **WIDE, **KEEP},
            {"method": "out_of_fold", **WIDE, **POOL},
            {"method": "past_only", "delay": 0, "time": "tick", "window": 6.5, **WIDE},
            weight="copies",
            partition_by="tenant",
        ),
        as_of=12,
    )
