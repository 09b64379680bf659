"""Bins, buckets and `monotonic`: the reference's values, cases worked by hand, no leak, peers' values, and errors."""

from datetime import date
from decimal import Decimal
from math import inf, nan

import numpy as np
import pytest
from harness import Table, given, macro
from harness.cases import KEEP, POOL, Case, spec_of
from harness.claims import TIMED_VERBS, VERBS, agreements, known, numbered, small_spec, without
from harness.leaks import no_leak, same_fold, same_row
from harness.plans import FIRST_PLAN
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data
from sklearn.isotonic import IsotonicRegression

DBT_VARS = FIRST_PLAN

DERIVE = {
    "band": {"from": "income", "bins": [-2, 0, 1.5, 4]},
    # Past ten bins, their order as numbers and as texts differ.
    "narrow": {"from": "income", "bins": list(range(-6, 7))},
    "cost": {"from": "price", "bins": [-0.05, 2.5]},
    "quartile": {"from": "income", "bins": {"quantiles": 4}},
    "twelfth": {"from": "income", "bins": {"quantiles": 12}},
    "percentile": {"from": "age", "bins": {"quantiles": 100}},
    "bucket": {"from": "escaped", "buckets": 4},
    "shard": {"from": "rounded", "buckets": 3},
}
# A summary cannot give quantiles.
LEARNED_VERBS = without(VERBS, "summary")


def income(rng, row):
    """It follows the target loosely, ties, and falls on edges."""
    if rng.random() < 0.15:
        return rng.choice([None, nan, inf, -inf])
    return round(2 * ((row.get("clicks") or 4) - 4 + rng.gauss(0, 3))) / 2


def case(seed, *entries, as_of=None, **settings):
    used = {column for entry in entries for key in entry["columns"] for column in np.atleast_1d(key)}
    spec = spec_of(*entries, derive={name: rule for name, rule in DERIVE.items() if name in used}, **settings)
    columns = {"income": ("double", income), "age": ("integer", lambda rng, row: rng.randrange(18, 40))}
    return Case(spec, *(extended(table(seed), seed, **columns) for table in (training_table, scoring_table)), as_of)


def folds(columns, **options):
    return {"method": "out_of_fold", "columns": columns, "folds": 3, **options}


def mean(columns, **options):
    return {"method": "target_mean", "columns": columns, **options}


SMALL = case(
    71, folds(["quartile"], monotonic="auto", smoothing=2), {"method": "count", "columns": [["band", "bucket"]]}
)
FIXED = case(
    72,
    {"method": "label", "columns": ["narrow", "cost", "bucket", "shard", ["flag", "narrow"]]},
    {"method": "labelcount", "columns": ["narrow"], **KEEP},
    {"method": "one_hot", "columns": ["band", "bucket"], "levels": [0, 2, None]},
    {"method": "leave_one_out", "columns": ["band", "shard"], "max_cross": 2, **POOL},
    {"method": "past_only", "delay": 0, "columns": ["band", ["bucket", "head"]], "time": "tick", "window": 8},
    folds(["narrow"], monotonic="increasing"),
    mean(["band"], monotonic="auto", smoothing=1),
    weight="copies",
    partition_by="tenant",
    as_of=12,
)
QUANTILES = case(
    73,
    {"method": "label", "columns": ["twelfth", "percentile"]},
    {"method": "count", "columns": ["quartile", ["twelfth", "percentile"]], "unseen": -1, **KEEP},
    folds(["quartile", ["head", "quartile"]], noise=0.1, **POOL),
)
QUANTILES_IN_PARTITIONS = case(
    74,
    {"method": "label", "columns": ["twelfth"]},
    folds(["quartile"], smoothing=1, monotonic="increasing"),
    weight="copies",
    partition_by=["tenant", "flag"],
)
MONOTONIC = case(
    75,
    *(mean(["narrow"], monotonic=direction) for direction in ("increasing", "decreasing", "auto")),
    mean(["band"], monotonic="increasing", smoothing="auto", target="won", unseen=-7, **KEEP),
    folds(["narrow", "band"], monotonic="auto", smoothing=3, prior=1),
    folds(["band"], monotonic="decreasing", smoothing=0, noise=0.1),
    folds(["band"], monotonic="increasing", target="clicks"),
)

X = {"x": "double"}
XY = X | {"y": "double"}
# A bin's label is its number, as long as no bin before it is empty.
NUMBER = {"bin": {"method": "label", **KEEP}}
MEAN = {"method": "target_mean"}


def cut(bins):
    """The derived `x` hides the column that it comes from."""
    return {"derive": {"x": {"from": "x", "bins": bins}}}


KNOWN = [
    known(
        "value_on_an_edge_is_in_the_bin_below_and_infinity_at_an_end",
        X,
        [-inf, 25, 25.000000001, 40, 40.5, inf, nan, None],
        NUMBER | {"n": {"method": "count"}},
        {"x_bin": [0, 0, 1, 1, 2, 2, None, None], "x_n": [2] * 8},
        everywhere=True,
        **cut([25, 40]),
    ),
    known(
        "decimal_on_an_edge_that_no_float_holds",
        {"x": "decimal"},
        [Decimal("0.1"), Decimal("0.1001"), Decimal("0.3"), Decimal("0.3001")],
        NUMBER,
        {"x_bin": [0, 1, 1, 2]},
        **cut([0.1, 0.3]),
    ),
    known("bins_sort_by_number", X, list(range(12)), NUMBER, {"x_bin": list(range(12))}, **cut(list(range(11)))),
    # Of ten values, the edges are the 3rd, the 5th and the 8th.
    known(
        "quantile_edges_are_training_values_and_are_stored",
        X,
        [*range(10, 101, 10), None, nan],
        NUMBER,
        {"x_bin": [0, 0, 1, 1, 2, 2, 3, 3]},
        scoring=[-1e9, 30, 30.5, 50, 51, 80, 81, inf],
        **cut({"quantiles": 4}),
    ),
    # In floats, 7 / 100 * 100 is above 7, and its ceiling 8.
    known(
        "positions_of_edges_are_exact",
        X,
        list(range(100)),
        NUMBER,
        {"x_bin": list(range(100))},
        **cut({"quantiles": 100}),
    ),
    known(
        "constant_column_is_one_bin_for_any_value",
        X,
        [7, 7, 7, None],
        {"n": {"method": "count"}},
        {"x_n": [3, 3, 3, 1]},
        scoring=[6, 7, 8, nan],
        **cut({"quantiles": 10}),
    ),
    known(
        "column_without_values_has_no_edges",
        X,
        [None, nan],
        {"n": {"method": "count", "unseen": 0}},
        {"x_n": [0, 2]},
        scoring=[1, None],
        **cut({"quantiles": 10}),
    ),
    known(
        "repeated_edges_are_dropped_and_the_largest_value_has_a_bin",
        X,
        [0, 0, 0, 0, 1, 2, 2, 2],
        {"is": {"method": "one_hot", "levels": [0, 1, 2]}},
        {"x_is_0": [1, 0, 0, 0], "x_is_1": [0, 1, 0, 0], "x_is_2": [0, 0, 1, 1]},
        scoring=[0, 1, 2, 3],
        **cut({"quantiles": 4}),
    ),
    known(
        "infinite_values_among_the_quantiles",
        X,
        [-inf, -inf, 1, 2, inf, inf],
        NUMBER,
        {"x_bin": [0, 1, 1, 2, 2]},
        scoring=[-inf, -1e300, 2, 3, inf],
        **cut({"quantiles": 3}),
    ),
    known(
        "edge_is_stored_with_every_digit",
        X,
        [0.1 + 0.2, 1],
        NUMBER,
        {"x_bin": [0, 0, 1]},
        scoring=[0.3, 0.30000000000000004, 0.3000000000000001],
        everywhere=True,
        **cut({"quantiles": 2}),
    ),
    # The bins' means are 1, 5 (of two rows), 2 and 8. The middle two pool to 4. Falling, all four pool to 21 / 5.
    known(
        "monotonic_pools_neighbours_by_their_rows_and_leaves_null_aside",
        XY,
        [(0, 1), (1, 4), (1, 6), (2, 2), (3, 8), (None, -3)],
        {direction: MEAN | {"monotonic": direction} for direction in ("increasing", "decreasing", "auto")},
        {"x_increasing": [1, 4, 4, 4, 8, -3], "x_decreasing": [4.2] * 5 + [-3], "x_auto": [1, 4, 4, 4, 8, -3]},
        **cut([0, 1, 2]),
    ),
    # With p = 3 and m = 2, the bins 0, 2 and 4 have the means 4, 2.25 and 3, and the weights 3, 4 and 3.
    known(
        "monotonic_weighs_by_n_plus_m_and_a_bin_without_targets_gets_the_prior",
        XY,
        [(0, 6), (1, None), (2, 1), (2, 2), (4, 3)],
        {"down": MEAN | {"monotonic": "auto", "smoothing": 2}},
        {"x_down": [4, 3, 18 / 7, 3, 18 / 7]},
        scoring=[0, 1, 2, 3, 4],
        **cut([0, 1, 2, 3]),
    ),
    known(
        "monotonic_auto_rises_on_a_tie",
        XY,
        [(0, 0), (1, 4), (2, 0)],
        {"auto": MEAN | {"monotonic": "auto"}},
        {"x_auto": [0, 2, 2]},
        **cut([0, 1]),
    ),
]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("small", SMALL, ["fit_transform", "transform"], everywhere=["fit_transform", "transform"]),
        *agreements("fixed", FIXED, without(TIMED_VERBS, "report")),
        *agreements("quantiles", QUANTILES, LEARNED_VERBS),
        *agreements("quantiles_in_partitions", QUANTILES_IN_PARTITIONS, LEARNED_VERBS),
        *agreements("monotonic", MONOTONIC, without(VERBS, "report")),
        *KNOWN,
    ],
)
def test_right_values(built, claim):
    claim.check(built)


AGES = small_spec(X, NUMBER, **cut([25, 40, 65]))


@pytest.mark.engines("duckdb", "postgres")
@given(model=macro("mapping", macro("fit", numbered(X, [30, 50]), AGES), AGES))
def test_mapping_shows_a_bin_as_its_interval(built, model):
    assert {row["level"] for row in built[model].rows if not row["is_unseen"]} == {"(25, 40]", "(40, 65]"}


def hidden_from(name, is_hidden, *entries):
    tried = case(76, *entries)
    return no_leak(name, tried.train, ["income"], tried.spec, is_hidden)


@pytest.mark.parametrize(
    "tried",
    [
        *hidden_from(
            "own_fold",
            same_fold(),
            folds(["quartile"], monotonic="increasing"),
            folds(["narrow", "quartile"], monotonic="auto", smoothing=2),
        ),
        *hidden_from("own_target", same_row, {"method": "leave_one_out", "columns": ["quartile", "band"]}),
    ],
)
def test_hidden_targets_reach_a_row_through_no_bin(built, tried):
    tried.check(built)


RNG = np.random.default_rng(0)
VALUES = RNG.uniform(0, 10, 203)
TARGETS = np.sin(VALUES) - VALUES / 4 + RNG.normal(size=203)
PEER_TABLE = numbered(XY, list(zip(VALUES.tolist(), TARGETS.tolist(), strict=True)))
DIRECTIONS = {"increasing": True, "decreasing": False, "auto": "auto"}
PEER_SPEC = small_spec(XY, NUMBER | {name: MEAN | {"monotonic": name} for name in DIRECTIONS}, **cut({"quantiles": 16}))
PEER_BINS = np.digitize(VALUES, np.quantile(VALUES, np.arange(1, 16) / 16, method="inverted_cdf"), right=True)


@pytest.mark.duckdb_only
@given(model=macro("fit_transform", PEER_TABLE, PEER_SPEC))
def test_equals_numpy_quantiles_and_isotonic_regression(built, model):
    assert built[model].column("x_bin", order_by="id") == PEER_BINS.tolist()
    for name, increasing in DIRECTIONS.items():
        theirs = IsotonicRegression(increasing=increasing).fit_transform(PEER_BINS, TARGETS)
        np.testing.assert_allclose(built[model].column(f"x_{name}", order_by="id"), theirs, rtol=0, atol=1e-9)


TYPES = {"id": "integer", "age": "double", "city": "text", "day": "date", "churned": "double"}
GOOD = Table(TYPES, [(n, 10 * n, "12", date(2024, 1, n), n % 2) for n in range(1, 7)])
AGES_AS_TEXT = Table(TYPES | {"age": "text"}, GOOD.rows)


def spec(method="count", rule=None, **options):
    derive = {"band": {"from": "age"} | (rule or {"bins": [25, 40]})}
    entry = {"method": method, "columns": ["band"], **options}
    return {"target": "churned", "row_id": "id", "derive": derive, "encoders": [entry]}


def wrong(name, wrong_spec, *words):
    return wrong_call(name, macro("fit_transform", GOOD, wrong_spec), *words)


def served(fitted_spec, new_spec, table=GOOD):
    return macro("transform", table, new_spec, fitted=macro("fit", GOOD, fitted_spec))


def rising(method="target_mean", **options):
    return spec(method, monotonic="increasing", **options)


HALVES = {"bins": {"quantiles": 2}}


@pytest.mark.parametrize(
    "refusal",
    [
        wrong("edges out of order", spec(rule={"bins": [40, 25]}), "bins", "order|increas|ascend|ris"),
        wrong("an edge twice", spec(rule={"bins": [25, 25]}), "bins"),
        wrong("no edges", spec(rule={"bins": []}), "bins"),
        wrong("edge as text", spec(rule={"bins": ["low"]}), "bins", "low"),
        wrong("edge that is NaN", spec(rule={"bins": [1, nan]}), "bins", "nan"),
        wrong("101 quantiles", spec(rule={"bins": {"quantiles": 101}}), "quantiles", "100"),
        wrong("no quantiles", spec(rule={"bins": {"quantiles": 0}}), "quantiles"),
        wrong("half a quantile", spec(rule={"bins": {"quantiles": 2.5}}), "quantiles"),
        wrong("no buckets", spec(rule={"buckets": 0}), "buckets"),
        wrong("bins and buckets", spec(rule={"bins": [1], "buckets": 2}), "bins", "buckets"),
        wrong("bins of the target", spec(rule={"from": "churned", "bins": [1]}), "churned", "target"),
        wrong("quantiles of the past", spec("past_only", HALVES, time="day", delay=0), "quantiles", "past_only"),
        wrong_call("quantiles in a summary", macro("summarize", GOOD, spec(rule=HALVES), "day"), "quantiles", "summar"),
        wrong_call(
            "quantiles from a summary", macro("fit_from_summary", GOOD, spec(rule=HALVES)), "quantiles", "summar"
        ),
        wrong("unknown direction", spec("target_mean", monotonic="up"), "monotonic", "increasing"),
        wrong("monotonic plain column", rising(columns=["band", "city"]), "monotonic", "bins"),
        wrong("monotonic cross", rising(columns=[["band", "city"]]), "monotonic"),
        wrong("monotonic buckets", rising(rule={"buckets": 4}), "monotonic", "bins"),
        wrong("monotonic leave_one_out", rising("leave_one_out"), "monotonic"),
        wrong("monotonic per_level", rising(smoothing="per_level"), "monotonic", "smoothing"),
        wrong("monotonic sigmoid", rising(smoothing={"inflection": 1, "steepness": 1}), "monotonic", "smoothing"),
        wrong("monotonic woe with laplace", rising(statistic="woe", smoothing="laplace"), "woe", "smoothing"),
        wrong_data("bins of text", macro("fit_transform", AGES_AS_TEXT, spec()), "age", "text|num", everywhere=True),
        wrong_data("quantiles of text", macro("fit", AGES_AS_TEXT, spec(rule=HALVES)), "age", "text|num"),
        wrong_data("bins of text to score", served(spec(), spec(), AGES_AS_TEXT), "age", "text|num"),
        wrong_data("bins of dates", macro("fit", GOOD, spec(rule={"from": "day", "bins": [1]})), "day", "date|num"),
        wrong_data("fit of other edges", served(spec(), spec(rule={"bins": [25, 41]})), "signature"),
        wrong_data(
            "fit of other quantiles", served(spec(rule=HALVES), spec(rule={"bins": {"quantiles": 3}})), "signature"
        ),
        wrong_data("fit of other buckets", served(spec(rule={"buckets": 4}), spec(rule={"buckets": 5})), "signature"),
        wrong_data("fit that is not monotonic", served(spec("target_mean"), rising()), "signature"),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
