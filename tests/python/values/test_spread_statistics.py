"""Quantiles, `std` and smoothed `woe`: the reference's values, cases by hand, no leak, peers' values, and errors."""

from math import log, nan

import category_encoders
import numpy as np
import pandas as pd
import pytest
import reference
from harness import Table, given, macro
from harness.cases import CROSS, KEEP, KEEP_AND_POOL, POOL, Case, case, spec_of
from harness.claims import LEARNING, TIMED_VERBS, VERBS, agreements, known, numbered, small_spec, without
from harness.leaks import no_leak, not_earlier, same_fold, same_row
from harness.plans import FIRST_PLAN
from harness.random_tables import GRADES, extended
from harness.refusals import wrong_call, wrong_data

DBT_VARS = FIRST_PLAN

MEAN = {"method": "target_mean"}
FOLDS = {"method": "out_of_fold", "folds": 3}
ALIKE = {"columns": ["alike"]}
STD = {"statistic": "std"}
WOE = {"statistic": "woe", "target": "won"}

RAW = {"smoothing": 0}


def quantile(q):
    return {"statistic": {"quantile": q}}


def far_from_0(*entries, **settings):
    """Targets of 1e12 plus a little. A mean of them is rounded to 1e-4, which their deviation must not be."""
    train = extended(SMALL.train, 0, amount=("double", lambda _, row: row["amount"] and row["amount"] + 1e12))
    return Case(spec_of(*(ALIKE | entry for entry in entries), **settings), train, SMALL.test)


SMALL = case(
    101,
    spec_of(*(FOLDS | ALIKE | statistic | {"smoothing": 2} for statistic in (quantile(0.5), STD, WOE))),
)
QUANTILES = case(
    102,
    spec_of(
        *(MEAN | ALIKE | quantile(q) for q in (0.1, 0.5, 0.95)),
        MEAN | quantile(0.25) | {"columns": [CROSS], "smoothing": 0, "target": "clicks", **KEEP_AND_POOL},
        FOLDS | quantile(0.5) | {"columns": ["alike", CROSS], "noise": 0.1},
        FOLDS | quantile(0.9) | {"columns": ["escaped"], "smoothing": 1.5, **POOL},
        FOLDS | ALIKE,
    ),
)
QUANTILES_IN_PARTITIONS = case(
    103,
    spec_of(
        MEAN | ALIKE | quantile(0.75),
        {"method": "out_of_fold", "columns": ["head"], "fold_column": "own_fold", "smoothing": 1} | quantile(0.3),
        partition_by="tenant",
    ),
)
DEVIATIONS = case(
    104,
    spec_of(
        MEAN | STD | {"columns": ["alike", CROSS]},
        MEAN | STD | {"columns": ["head"], "smoothing": 0, "target": "won", **KEEP},
        FOLDS | STD | {"columns": ["alike"], "noise": 0.1, **POOL},
        FOLDS | STD | {"columns": [CROSS], "smoothing": 0, "target": "clicks", "unseen": -7},
        weight="copies",
        partition_by="tenant",
    ),
)
# The means on either side share their cells with `std`.
FAR = far_from_0(MEAN | RAW, MEAN | STD, MEAN | STD | RAW, FOLDS | STD, FOLDS | STD | RAW, FOLDS | RAW)
FAR_AND_WEIGHED = far_from_0(MEAN | STD, FOLDS | STD, weight="copies")
EVIDENCE = case(
    105,
    spec_of(
        *(MEAN | ALIKE | WOE | {"smoothing": m} for m in (3, "auto", {"inflection": 3, "steepness": 4})),
        MEAN | ALIKE | WOE,
        FOLDS | WOE | {"columns": [CROSS], "smoothing": "auto", **KEEP_AND_POOL},
        FOLDS | ALIKE | WOE | {"smoothing": 5, "target": "grade", "classes": GRADES, "noise": 0.1},
        ALIKE | WOE | {"method": "leave_one_out", "smoothing": 0.5},
    ),
)
EVIDENCE_IN_TIME = case(
    106,
    spec_of(
        ALIKE | WOE | {"method": "past_only", "delay": 0, "time": "tick", "window": 8, "smoothing": 2},
        FOLDS | WOE | {"columns": ["head"], "smoothing": 2},
        weight="copies",
        partition_by="tenant",
    ),
    as_of=12,
)

XY = {"x": "text", "y": "double"}
LAPLACE = {"statistic": "woe", "smoothing": "laplace"}
SMOOTHED_WOE = MEAN | {"statistic": "woe", "smoothing": 10}
# One positive in 200 rows, and a level of one good row.
RARE = [("good", 0), ("many", 1), *[("many", 0)] * 198]


def logit(share):
    return log(share / (1 - share))


KNOWN = [
    # The quantile .25 is 1.75 in a, 20 in b, and 2 over all five rows.
    known(
        "quantile_is_interpolated_and_pulled_to_that_of_all_rows",
        XY,
        [("a", 1), ("a", 2), ("a", 4), ("a", 8), ("a", nan), ("b", 20), ("c", None)],
        {"raw": MEAN | quantile(0.25) | RAW, None: MEAN | quantile(0.25)},
        {"x_raw": [1.75, 20, 2, 2], "x_target_mean_encoded": [27 / 14, 40 / 11, 2, 2]},
        scoring=["a", "b", "c", "new"],
    ),
    known(
        "quantile_counts_tied_rows_and_only_the_other_folds",
        XY | {"part": "integer"},
        [("a", 1, 0), ("a", 1, 0), ("a", 9, 0), ("a", 2, 1), ("a", 5, 1), ("b", 100, 1)],
        {"median": {"method": "out_of_fold", "fold_column": "part"} | quantile(0.5) | RAW},
        {"x_median": [3.5, 3.5, 3.5, 1, 1, 1]},
    ),
    # The deviation is 1 in a, 7 in b, and 5 over all four rows.
    *(
        known(
            f"std_is_the_populations_{name}",
            XY,
            [("a", offset - 1), ("a", offset + 1), ("b", offset - 7), ("b", offset + 7)],
            {"raw": MEAN | STD | RAW, "smooth": MEAN | STD},
            {"x_raw": [1, 7, 5], "x_smooth": [52 / 12, 64 / 12, 5]},
            scoring=["a", "b", "new"],
        )
        for name, offset in [("near_0", 0), ("beside_1e9", 1e9)]
    ),
    known(
        "std_of_equal_targets_is_0",
        XY | {"part": "integer"},
        [*(("a", 0.1, number % 3) for number in range(9)), *(("b", 1234.567, number % 3) for number in range(6))],
        {"all": MEAN | STD | RAW, "folds": {"method": "out_of_fold", "fold_column": "part"} | STD | RAW},
        {"x_all": [0] * 15, "x_folds": [0] * 15},
    ),
    known(
        "std_of_equal_targets_is_0_beside_1e12_and_with_weights",
        XY | {"part": "integer", "w": "double"},
        [("a", 1e12 + 0.1, number % 3, 0.1 + number / 7) for number in range(20)],
        {"all": MEAN | STD | RAW, "folds": {"method": "out_of_fold", "fold_column": "part"} | STD | RAW},
        {"x_all": [0] * 20, "x_folds": [0] * 20},
        weight="w",
    ),
    known(
        "one_good_row_of_a_rare_event_is_weak_evidence_against_it",
        XY,
        RARE,
        {"smooth": SMOOTHED_WOE, "plain": MEAN | LAPLACE},
        {"x_smooth": [logit(0.05 / 11) - logit(0.005), 0], "x_plain": [log((1 / 3) / (2 / 201)), 0]},
        scoring=["good", "new"],
    ),
    known(
        "woe_is_smoothed_by_default_under_every_method",
        XY,
        RARE,
        {
            "all": {"method": "target_mean", "statistic": "woe"},
            "folds": {"method": "out_of_fold", "statistic": "woe"},
            "others": {"method": "leave_one_out", "statistic": "woe"},
        },
        # These levels differ no more than by chance, so `auto` gives each the prior.
        {"x_all": [0], "x_folds": [0], "x_others": [logit(0.05 / 11) - logit(0.005)]},
        scoring=["good"],
    ),
    known(
        "woe_is_0_where_nothing_or_one_class_is_seen",
        XY | {"tick": "integer"},
        [("a", 1, 1), ("a", 1, 2), ("a", 0, 3), ("b", 0, 4)],
        {"woe": SMOOTHED_WOE | {"method": "past_only", "delay": 0, "time": "tick"}},
        {"x_woe": [0, 0, 0, 0]},
    ),
]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements(
            "small", SMALL, ["fit_transform", "transform", "report"], everywhere=["fit_transform", "transform"]
        ),
        *agreements("quantiles", QUANTILES, without(VERBS, "summary", "report")),
        *agreements("quantiles_in_partitions", QUANTILES_IN_PARTITIONS, ["fit_transform", "transform"]),
        *agreements("deviations", DEVIATIONS, without(VERBS, "report")),
        *agreements("far_from_0", FAR, [*LEARNING, "summary"], everywhere=["fit_transform", "summary"]),
        *agreements("far_from_0_and_weighed", FAR_AND_WEIGHED, LEARNING),
        *agreements("evidence", EVIDENCE),
        *agreements("evidence_in_time", EVIDENCE_IN_TIME, without(TIMED_VERBS, "mapping")),
        *KNOWN,
    ],
)
def test_right_values(built, claim):
    claim.check(built)


@pytest.mark.engines("duckdb", "postgres")
@given(model=macro("fit_transform", numbered(XY, [("a", 0), ("b", 1)]), small_spec(XY, {"woe": SMOOTHED_WOE | RAW})))
def test_woe_of_a_pure_level_is_finite(built, model):
    # A float holds 1 - 1e-12 to four digits of the difference.
    assert built[model].column("x_woe", order_by="id") == pytest.approx([-log(1e12), log(1e12)], abs=1e-4)


def hidden_from(name, is_hidden, *entries):
    return no_leak(name, SMALL.train, ["alike"], spec_of(*(ALIKE | entry for entry in entries)), is_hidden)


@pytest.mark.parametrize(
    "tried",
    [
        *hidden_from(
            "own_fold",
            same_fold(),
            *(FOLDS | statistic for statistic in (quantile(0.5), quantile(0.99) | RAW, STD, STD | RAW)),
            FOLDS | WOE | {"smoothing": "auto"},
        ),
        *hidden_from("own_target", same_row, WOE | {"method": "leave_one_out", "smoothing": 2}),
        *hidden_from("future", not_earlier, WOE | {"method": "past_only", "delay": 0, "time": "tick", "smoothing": 2}),
    ],
)
def test_hidden_targets_reach_a_row_through_no_statistic(built, tried):
    tried.check(built)


RNG = np.random.default_rng(0)
SALES = pd.DataFrame(
    {"id": range(150), "x": RNG.geometric(0.25, 150).astype(str), "y": RNG.lognormal(size=150).round(1)}
)
PEERS = {"median": (0.5, 1.0), "tail": (0.9, 7.5)}
PEER_ENTRIES = {
    f"{name}_{holdout}": method | quantile(q) | {"smoothing": m}
    for name, (q, m) in PEERS.items()
    for holdout, method in {"all": MEAN, "folds": FOLDS}.items()
}
PEER_SPEC = small_spec(XY, PEER_ENTRIES | {"std": MEAN | STD | RAW})
PEER_MODEL = macro("fit_transform", Table({"id": "integer"} | XY, SALES.to_dict("records")), PEER_SPEC)


@pytest.mark.duckdb_only
@pytest.mark.parametrize("name", PEERS)
@given(model=PEER_MODEL)
def test_equals_quantile_encoder(built, model, name):
    q, m = PEERS[name]
    ours = pd.DataFrame(built[model].sorted("id"))
    fold = SALES["id"].map(lambda number: reference.fold(number, 3, stream="out_of_fold"))
    everyone = fold >= 0
    for holdout, seen, scored in [("all", everyone, everyone), *(("folds", fold != k, fold == k) for k in range(3))]:
        peer = category_encoders.QuantileEncoder(quantile=q, m=m).fit(SALES.loc[seen, ["x"]], SALES.loc[seen, "y"])
        theirs = peer.transform(SALES.loc[scored, ["x"]])["x"]
        np.testing.assert_allclose(ours.loc[scored, f"x_{name}_{holdout}"], theirs, rtol=0, atol=1e-9)


@pytest.mark.duckdb_only
@given(model=PEER_MODEL)
def test_std_equals_pandas(built, model):
    theirs = SALES.groupby("x")["y"].transform("std", ddof=0)
    np.testing.assert_allclose(built[model].column("x_std", order_by="id"), theirs, rtol=0, atol=1e-9)


GOOD = numbered(XY | {"w": "double"}, [("a", 0, 1), ("a", 1, 1)])
MEDIAN = quantile(0.5)


def spec(entry, **settings):
    return small_spec(XY, {"value": MEAN | entry}, **settings)


def wrong(name, entry, *words, **settings):
    return wrong_call(name, macro("fit_transform", GOOD, spec(entry, **settings)), *words)


def mismatched(name, fitted, served):
    model = macro("transform", GOOD, spec(served), fitted=macro("fit", GOOD, spec(fitted)))
    return wrong_data(f"fit of {name}", model, "signature")


@pytest.mark.parametrize(
    "refusal",
    [
        *(wrong(f"quantile {q}", quantile(q), "quantile") for q in (-0.1, 50, "half")),
        wrong("quantile of nothing", {"statistic": "quantile"}, "quantile"),
        wrong("quantile with weights", MEDIAN, "quantile", "weight", weight="w"),
        wrong("quantile of leave_one_out", MEDIAN | {"method": "leave_one_out"}, "quantile", "leave_one_out"),
        wrong("std of past_only", STD | {"method": "past_only", "delay": 0, "time": "w"}, "std", "past_only"),
        wrong("quantile with auto", MEDIAN | {"smoothing": "auto"}, "quantile", "smoothing"),
        wrong("std with a sigmoid", STD | {"smoothing": {"inflection": 1, "steepness": 1}}, "std", "smoothing"),
        wrong_call("quantile in a summary", macro("summarize", GOOD, spec(MEDIAN), "w"), "quantile", "summar"),
        wrong_call("quantile from a summary", macro("fit_from_summary", GOOD, spec(MEDIAN)), "quantile", "summar"),
        wrong_data("woe of three values", macro("fit", numbered(XY, [("a", 0), ("a", 2)]), spec(SMOOTHED_WOE)), "woe"),
        mismatched("another quantile", MEDIAN, quantile(0.6)),
        mismatched("the mean for std", {"smoothing": 10}, STD),
        mismatched("woe with laplace", LAPLACE, SMOOTHED_WOE | RAW),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)


def in_own_folds(count, **options):
    rows = numbered({"x": "text", "y": "double", "f": "integer"}, [("a", n % 3, n) for n in range(count)])
    entry = {"method": "out_of_fold", "columns": ["x"], "fold_column": "f"} | options
    return macro("fit_transform", rows, {"target": "y", "encoders": [entry]})


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data(name, in_own_folds(1001, **options), "fold_column f has over 1000", everywhere=name == "median")
        for name, options in {
            "auto": {},
            "std": {"statistic": "std", "smoothing": 1},
            "median": {"statistic": {"quantile": 0.5}, "smoothing": 1},
        }.items()
    ],
)
def test_too_many_folds_to_pair_are_refused(built, refusal):
    refusal.check(built)


@pytest.mark.duckdb_only
def test_a_thousand_folds_are_paired_and_a_plain_mean_takes_any_number(built):
    assert len(built[in_own_folds(1000)].rows) == 1000
    assert len(built[in_own_folds(1001, smoothing=1)].rows) == 1001
