"""Walks the table of options: a stored table that an option can change is signed with it."""

import re

import pytest

from dbt_encoders.compiler.host import Host

pytestmark = pytest.mark.duckdb_only

COUNT, RANK, LABEL, ONE_HOT = ({"method": method} for method in ("count", "labelcount", "label", "one_hot"))
MEAN, FOLDS = {"method": "target_mean"}, {"method": "out_of_fold"}
PAST, HISTORY = {"method": "past_only", "time": "t", "delay": 0}, {"method": "history", "time": "t"}


def spec(entry, **top_level):
    derive = {"band": {"from": "a", "bins": [1]}}
    entry = {"columns": ["x"], "suffix": "out"} | entry
    return {"target": "y", "row_id": "id", "derive": derive, "encoders": [entry]} | top_level


def two(entry, option, *values):
    """Specs that differ in one option. A single value is compared with leaving the option out."""
    specs = [spec(entry | {option: value}) for value in values]
    return [spec(entry), *specs][-2:]


def two_at_the_top(entry, option, *values):
    return [spec(entry, **{option: value}) for value in values]


BANDS = {"columns": ["band"]}
# For each row of the table, two specs that differ in it. Some rows are set through another option.
STORED = {
    "columns": two(COUNT, "columns", ["x"], ["z"]),
    "derive": two_at_the_top(COUNT | BANDS, "derive", *({"band": {"from": "a", "bins": [edge]}} for edge in (1, 2))),
    "parent": two(MEAN, "parent", "a", "b"),
    "partition_by": two_at_the_top(COUNT, "partition_by", "a", "b"),
    "target": two(MEAN, "target", "a", "b"),
    "weight": two_at_the_top(MEAN, "weight", "a", "b"),
    "time": two(PAST, "time", "a", "b"),
    "known_at": two(HISTORY, "known_at", "a", "b"),
    "positive": two(MEAN, "positive", "a", "A"),
    "delay": two(PAST, "delay", 1, 2),
    "delay_unit": two(PAST, "delay", 1_000_000, {"seconds": 1}),
    "summed": two(HISTORY, "statistics", [{"sum": "a"}], [{"sum": "b"}]),
    "counted": two(HISTORY, "statistics", [{"distinct": "a"}], [{"distinct": "b"}]),
    "table": [spec(HISTORY | {"events": name}, events={name: {}}) | {"time": "t"} for name in "ab"],
    "where": two(HISTORY, "where", {"a": ["b"]}, {"a": ["b", None]}),
    "last_rows": two(HISTORY, "windows", [{"rows": 1}], [{"rows": 2}]),
    "method": two(COUNT, "method", "label"),
    "scale": two(COUNT, "scale", "max", "log"),
    "order": two(RANK, "order", "ascending"),
    "ties": two(RANK, "ties", "share"),
    "level": two(ONE_HOT, "levels", ["a-"], ["a+"]),
    "rank": two(ONE_HOT, "top", 1, 2),
    "statistic": two(MEAN | {"smoothing": 1}, "statistic", "std"),
    "smoothing": two(MEAN, "smoothing", 1, 2),
    "inflection": two(MEAN, "smoothing", *({"inflection": value, "steepness": 1} for value in (1, 2))),
    "steepness": two(MEAN, "smoothing", *({"inflection": 1, "steepness": value} for value in (1, 2))),
    "prior": two(MEAN, "prior", 0),
    "window": two(PAST, "window", 1, 2),
    "min_count": two(COUNT, "min_count", 2),
    "nulls": two(COUNT, "nulls", "keep"),
    "unseen": two(COUNT, "unseen", None),
    "half_life": two(PAST, "half_life", 1, 2),
    "refresh": two(PAST, "refresh", 1, 2),
    "max_levels": two(COUNT, "max_levels", 1, 2),
    "include_self": two(COUNT, "include_self", False),
    "listed": two(LABEL, "levels", ["a", "b"], ["b", "a"]),
    "sort": two(LABEL, "order", "value"),
    "quantile": two(MEAN, "statistic", {"quantile": 0}, {"quantile": 0.5}),
    "monotonic": two(MEAN | BANDS, "monotonic", "increasing", "decreasing"),
}
TRAINING = {
    "row_id": two_at_the_top(FOLDS, "row_id", "a", "b"),
    "seed": two_at_the_top(FOLDS | {"noise": 1}, "seed", 1, 2),
    "noise": two(FOLDS, "noise", 1),
    "noise_type": two(FOLDS | {"noise": 1}, "noise_type", "additive"),
    "folds": two(FOLDS, "folds", 3),
    "group_by": two(FOLDS, "group_by", "a"),
    "fold_column": two(FOLDS, "fold_column", "a"),
}
# These choose and name the outputs. What they ask of each output stands in the rows above.
NAMING = {"encoders", "quote", "suffix", "max_cross", "aggregate", "classes", "levels", "top", "statistics", "windows"}
NAMING |= {"events", "figures", "keep", "decimal", "combine"}
REFIT = {"codes", "max_age"}

HOST = Host("duckdb").macros


def options_that_shape(*shapes):
    return {option for option, row in HOST._options().items() if row["shapes"] in shapes}


def changed_names(option, signature_of):
    """The names whose values differ between the signatures of the two specs' last outputs."""
    plans = [HOST._plan(HOST._read_spec(each), "transform") for each in STORED[option]]
    before, after = (set(re.findall(r"(\w+)=([^ ']*)", HOST._signatures(plan, signature_of)[-1][-1])) for plan in plans)
    return {name for name, _ in before ^ after}


def test_the_walk_covers_every_row():
    assert options_that_shape("key", "cells", "value") == set(STORED)
    assert options_that_shape("training") == set(TRAINING)
    assert set(HOST._options()) == {*STORED, *TRAINING, *NAMING, *REFIT}


@pytest.mark.parametrize("option", STORED)
def test_changing_an_option_changes_the_signature(option):
    # A parent is one more column of the key.
    changed = {"columns" if option == "parent" else option}
    is_in_summary = option in options_that_shape("key", "cells")
    assert changed_names(option, HOST._fitted_signature) == changed
    assert changed_names(option, HOST._summary_signature) == (changed if is_in_summary else set())


@pytest.mark.parametrize("option", TRAINING)
def test_an_option_that_is_not_signed_leaves_the_fit_as_it_is(option):
    """Without the sample by which `transform` knows the training rows."""
    before, after = (HOST._fit("train", HOST._read_spec(each), stored=False) for each in TRAINING[option])
    assert "method=out_of_fold" in before
    assert before == after
