"""A row's encoding never depends on a target that the row may not see, and equivalent inputs give equal encodings."""

import random

import pytest
import reference
from harness import Model, Table, call, given, macro
from harness.agreement import assert_same_rows
from harness.leaks import not_earlier, same_fold, same_row, target_changes, trials
from harness.random_tables import scoring_table, training_table

pytestmark = [pytest.mark.engines("duckdb", "postgres"), pytest.mark.every_plan]

TRAIN, TEST = training_table(31, size=40), scoring_table(31)
ROWS = TRAIN.rows

SMOOTHINGS = {
    "plain": {"smoothing": 0},
    "fixed": {"smoothing": 5},
    "sigmoid": {"smoothing": {"inflection": 3, "steepness": 2}},
    "woe": {"statistic": "woe", "target": "won", "smoothing": 3},
}
ESTIMATED = {"auto": {"smoothing": "auto"}, "per_level": {"smoothing": "per_level"}}


def entries(name, method, **options):
    """The method under every smoothing that it takes."""
    smoothings = SMOOTHINGS | (ESTIMATED if method in ("target_mean", "out_of_fold") else {})
    return [
        {"method": method, "columns": ["alike"], "suffix": f"{name}_{rule}"} | smoothing | options
        for rule, smoothing in smoothings.items()
    ]


def spec_of(encoders, **settings):
    return {"target": "amount", "row_id": "id", "encoders": encoders} | settings


def table_of(rows):
    return Table(TRAIN.types, rows)


def encodings(rows, spec):
    return [{name: row[name] for name in ["id", *reference.output_names(spec)]} for row in rows]


LEAVE_ONE_OUT = entries("others", "leave_one_out")
OUT_OF_FOLD = entries("folds", "out_of_fold", folds=3)
GROUPED = entries("groups", "out_of_fold", folds=3, group_by="household", min_count=2)
PAST = entries("past", "past_only", time="tick", delay=0)
RECENT = entries("recent", "past_only", time="tick", delay=2, window=8)
TARGET_MEAN = entries("all", "target_mean")
COUNTS = [{"method": method, "columns": ["alike"], "min_count": 2} for method in ("count", "labelcount", "label")]

CHANGES = target_changes(ROWS)
# Each holdout is its encoders, and whether a row must not see another.
HOLDOUTS = {
    "own_target": (LEAVE_ONE_OUT + OUT_OF_FOLD + PAST, same_row),
    "own_fold": (OUT_OF_FOLD, same_fold()),
    "own_group": (GROUPED, same_fold("household")),
    "future": (PAST + RECENT, not_earlier),
    "outside_window": (RECENT, lambda row, other: not row["tick"] - 8 <= other["tick"] + 2 < row["tick"]),
}
TRIED_TYPES = {name: TRAIN.types[name] for name in ("id", "alike", "household", "tick", "amount", "won")}


@pytest.mark.parametrize(
    "tried",
    [trials(TRIED_TYPES, spec_of(encoders), is_hidden, CHANGES) for encoders, is_hidden in HOLDOUTS.values()],
    ids=list(HOLDOUTS),
)
def test_hidden_targets_change_nothing(built, tried):
    tried.check(built)


UNPARTITIONED = spec_of(LEAVE_ONE_OUT + OUT_OF_FOLD + PAST + RECENT, weight="copies")
WATCHED = next(row for row in ROWS if row["alike"] == "a" and row["copies"] and 5 < row["tick"] < 15)


def before_and_after(change):
    rows, changed_row = CHANGES[change]
    changed = [changed_row(row) if same_row(WATCHED, row) else row for row in rows]
    return pytest.param(*(macro("fit_transform", table_of(each), UNPARTITIONED) for each in (rows, changed)), id=change)


@pytest.mark.parametrize(("before", "after"), [before_and_after("to_1e15"), before_and_after("from_1e9_to_0")])
def test_own_target_changes_nothing_with_weights_and_no_partitions(built, before, after):
    old, new = ([row for row in built[model].rows if row["id"] == WATCHED["id"]] for model in (before, after))
    assert_same_rows(new, encodings(old, UNPARTITIONED))


NOISY = [{"method": "leave_one_out", "columns": ["alike"], "noise": 0.1}]
EVERY_METHOD = spec_of(COUNTS + TARGET_MEAN + LEAVE_ONE_OUT + OUT_OF_FOLD + PAST + NOISY)
TRAINED = macro("fit_transform", TRAIN, EVERY_METHOD)
FITTED = macro("fit", TRAIN, EVERY_METHOD)


def scored(train, spec):
    return macro("transform", TEST, spec, fitted=macro("fit", train, spec))


@given(trained=TRAINED, shuffled=macro("fit_transform", table_of(random.Random(0).sample(ROWS, 40)), EVERY_METHOD))
def test_row_order_changes_nothing(built, trained, shuffled):
    assert_same_rows(built[shuffled].rows, built[trained].rows)


WEIGHTED = table_of(row | {"copies": 1.0 + row["id"] % 2} for row in ROWS)
REPEATED = table_of(row for row in WEIGHTED.rows for _ in range(int(row["copies"])))
BY_WEIGHT = spec_of(TARGET_MEAN + OUT_OF_FOLD + PAST + LEAVE_ONE_OUT, weight="copies")
# Leave-one-out removes all of a row's weight, which among repeated rows is a fold for each id.
EACH_ID_A_FOLD = [entry | {"method": "out_of_fold", "fold_column": "id"} for entry in LEAVE_ONE_OUT]
BY_REPEATING = spec_of(TARGET_MEAN + OUT_OF_FOLD + PAST + EACH_ID_A_FOLD)


@pytest.mark.parametrize(
    ("weighted", "repeated"),
    [
        (macro("fit_transform", WEIGHTED, BY_WEIGHT), macro("fit_transform", REPEATED, BY_REPEATING)),
        (scored(WEIGHTED, BY_WEIGHT), scored(REPEATED, BY_REPEATING)),
    ],
    ids=["fit_transform", "transform"],
)
def test_weight_of_two_is_the_row_twice(built, weighted, repeated):
    for row in built[repeated].rows:
        assert_same_rows([each for each in built[weighted].rows if each["id"] == row["id"]], [row])


PARTITIONED = EVERY_METHOD | {"partition_by": "tenant"}
NULL_TENANT = table_of(row for row in ROWS if row["tenant"] is None)


@pytest.mark.parametrize(
    ("together", "alone"),
    [
        (macro("fit_transform", TRAIN, PARTITIONED), macro("fit_transform", NULL_TENANT, EVERY_METHOD)),
        (scored(TRAIN, PARTITIONED), scored(NULL_TENANT, EVERY_METHOD)),
    ],
    ids=["fit_transform", "transform"],
)
def test_partition_is_a_separate_fit(built, together, alone):
    assert_same_rows(*([row for row in built[model].rows if row["tenant"] is None] for model in (together, alone)))


WITH_TARGETS = Table(
    TEST.types | {"amount": "double", "won": "text"}, [row | {"amount": float("inf"), "won": "?"} for row in TEST.rows]
)


@given(without=scored(TRAIN, EVERY_METHOD), with_targets=macro("transform", WITH_TARGETS, EVERY_METHOD, fitted=FITTED))
def test_transform_ignores_a_target_column(built, without, with_targets):
    assert_same_rows(built[with_targets].rows, built[without].rows)


@given(model=scored(TRAIN, EVERY_METHOD))
def test_transform_adds_no_noise(built, model):
    assert built[model].column("alike_leave_one_out_encoded") == pytest.approx(built[model].column("alike_all_plain"))


HISTORY = spec_of(PAST + RECENT)
TICKS = sorted({row["tick"] for row in ROWS})


def served_at(tick):
    arrivals = f"with arrivals as (select id, alike from {TRAIN} where tick = {tick})"
    served = call("transform", "arrivals", HISTORY, fitted=macro("fit", TRAIN, HISTORY, as_of=tick))
    return pytest.param(tick, Model(f"{arrivals}, served as ({served}) select * from served"), id=str(tick))


@given(trained=macro("fit_transform", TRAIN, HISTORY))
@pytest.mark.parametrize(("tick", "served"), [served_at(TICKS[position]) for position in (1, 10, -1)])
def test_fit_as_of_serves_what_a_training_row_got_at_that_time(built, trained, tick, served):
    assert_same_rows([row for row in built[trained].rows if row["tick"] == tick], built[served].rows)
