"""`information_value`, `drift` and `stable`: the reference's values, cases by hand, optbinning's value, and errors."""

from math import log

import numpy as np
import pytest
from harness import call, given, macro
from harness.cases import CROSS, KEEP, POOL, case, spec_of
from harness.claims import QUICK_ENGINES, Claim, agreements, numbered, small_spec
from harness.plans import FIRST_PLAN
from harness.random_tables import GRADES
from harness.refusals import wrong_call, wrong_data

DBT_VARS = FIRST_PLAN

MEAN = {"method": "target_mean"}
COUNT = {"method": "count"}

# No key here has over 20 levels, so no tie decides which of them `drift` compares.
SMALL = case(111, spec_of(MEAN | {"columns": ["alike"], **POOL}, COUNT | {"columns": [CROSS]}, target="won"))
TARGETS = case(
    112,
    spec_of(
        {"method": "out_of_fold", "columns": ["escaped", CROSS], "statistic": "woe"},
        {"method": "leave_one_out", "columns": [CROSS], **KEEP, **POOL},
        MEAN | {"columns": ["head"], "target": "grade", "classes": GRADES},
        MEAN | {"columns": ["head"], "target": "clicks", "positive": 4},
        MEAN | {"columns": ["head"], "target": "clicks"},
        {"method": "past_only", "delay": 0, "columns": ["whole"], "time": "tick"},
        {"method": "one_hot", "columns": ["born"], "top": 2, **KEEP},
        target="won",
    ),
    as_of=12,
)
PARTITIONS = case(
    113,
    spec_of(
        {"method": "out_of_fold", "columns": ["head", "flag"]},
        MEAN | {"columns": ["tail"], **KEEP, **POOL},
        target="won",
        weight="copies",
        partition_by="tenant",
    ),
)

XY = {"x": "text", "y": "double"}


def repeated(counts):
    return [row for row, n in counts.items() for _ in range(n)]


def informs(name, counts, expected, **options):
    model = macro("report", numbered(XY, repeated(counts)), small_spec(XY, {"y": MEAN | options}))
    claim = Claim(model, lambda: [{"encoding": "x_y", "information_value": expected}], ("encoding",))
    return pytest.param(claim, id=name, marks=QUICK_ENGINES)


def drifts(name, before, now, unseen_share, psi, **options):
    spec = small_spec({}, {"n": COUNT | options})
    train, live = (numbered({"x": "text"}, repeated(counts)) for counts in (before, now))
    row = {"encoding": "x_n", "unseen_share": unseen_share, "psi": psi}
    claim = Claim(macro("drift", live, spec, macro("fit", train, spec)), lambda: [row], ("encoding",))
    return pytest.param(claim, id=name, marks=QUICK_ENGINES)


def term(a, e):
    return (a - e) * log(a / e)


# Level 0 has 41 rows and level 21 has 20: 671 in all.
STAIRS = {f"level {rank}": 41 - rank for rank in range(22)}
TIED = dict.fromkeys("abcdefghijklmnopqrstuv", 20)
KNOWN = [
    informs("two_levels", {("a", 1): 3, ("a", 0): 1, ("b", 1): 1, ("b", 0): 3, ("b", None): 2}, log(3)),
    informs(
        "pure_level_gets_a_half_added_to_both",
        {("a", 1): 2, ("b", 1): 2, ("b", 0): 5},
        term(2.5 / 4, 0.5 / 5) + term(2 / 4, 5 / 5),
    ),
    informs("levels_are_pooled_first", {("a", 1): 1, ("b", 0): 1, ("c", 1): 2, ("c", 0): 2}, 0.0, min_count=2),
    informs("level_without_targets_adds_nothing", {("a", 1): 1, ("a", 0): 3, ("b", None): 1}, 0.0),
    informs("one_class_has_none", {("a", 0): 2, ("b", 0): 2}, None),
    informs("a_share_as_target_has_none", {("a", 0): 2, ("a", 0.5): 1, ("b", 1): 2}, None),
    drifts("same_shares", {"a": 1, None: 3}, {"a": 2, None: 6}, 0.0, 0.0),
    drifts("shares_moved", {"a": 5, "b": 5}, {"a": 8, "b": 2}, 0.0, 0.3 * log(4)),
    drifts("level_lost_and_level_new", {"a": 1, "b": 1}, {"a": 1, "c": 1}, 0.5, 2 * term(0.5, 0.0001)),
    drifts("pooling_hides_no_drift", {"a": 1, "b": 1}, {"a": 4, "b": 1}, 0.0, 0.3 * log(4), min_count=5),
    drifts("null_is_no_unseen_level", {"a": 2}, {None: 1, "b": 1}, 1.0, term(1, 0.0001) + 2 * term(0.5, 0.0001)),
    drifts("unseen_levels_are_one_group", {"a": 2}, {"b": 1, "c": 1}, 1.0, 2 * term(1, 0.0001)),
    drifts(
        "the_20th_level_stands_alone",
        STAIRS,
        STAIRS | {"level 19": 2, "level 21": 40},
        0.0,
        term(2 / 671, 22 / 671) + term(61 / 671, 41 / 671),
    ),
    drifts("past_20_levels_a_tenth_is_one_group", STAIRS, STAIRS | {"level 20": 1, "level 21": 40}, 0.0, 0.0),
    drifts("tie_for_the_20th_place_follows_text_order", TIED, TIED | {"u": 0, "v": 40}, 0.0, 0.0),
    drifts("no_rows_have_no_shares", {"a": 1}, {}, None, None),
]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("small", SMALL, ["report", "drift"], everywhere=["report", "drift"]),
        *agreements("targets", TARGETS, ["report", "drift"]),
        *agreements("partitions", PARTITIONS, ["report", "drift"]),
        *KNOWN,
    ],
)
def test_right_values(built, claim):
    claim.check(built)


RNG = np.random.default_rng(0)
INCOMES = np.where(RNG.random(500) < 0.1, np.nan, RNG.normal(size=500))
DEFAULTED = (RNG.random(500) < 1 / (1 + np.exp(1 + np.nan_to_num(INCOMES)))).astype(int)
EDGES = [-1, -0.25, 0.5]
LOANS = numbered({"x": "double", "y": "integer"}, list(zip(INCOMES.tolist(), DEFAULTED.tolist(), strict=True)))


@pytest.mark.duckdb_only
@given(model=macro("report", LOANS, small_spec(XY, {"y": MEAN}, derive={"x": {"from": "x", "bins": EDGES}})))
def test_information_value_equals_optbinning(built, model):
    # Its solvers take seconds to load, which every other run of the tests would pay.
    from optbinning import OptimalBinning

    peer = OptimalBinning(user_splits=EDGES, user_splits_fixed=[True] * 3, monotonic_trend=None).fit(INCOMES, DEFAULTED)
    assert peer.splits.tolist() == EDGES
    peer.binning_table.build()
    assert built[model].column("information_value") == [pytest.approx(peer.binning_table.iv, abs=1e-9)]


# From halves, `calm` moves to 70% and a PSI of .169, and `moved` to 72% and .208.
WATCHED_TYPES = {"calm": "boolean", "moved": "boolean"}
BEFORE = numbered(WATCHED_TYPES, [(True, True), (False, False)])
NOW = numbered(WATCHED_TYPES, [(number < 35, number < 36) for number in range(50)])
WATCHED = {"encoders": [COUNT | {"columns": list(WATCHED_TYPES), "suffix": "n"}]}
# Each test's table, its arguments, and the outputs that fail it.
STABLE = {
    "default_limit": ("live", {}, ["moved_n"]),
    "low_limit": ("live", {"max_psi": 0.1}, ["calm_n", "moved_n"]),
    "high_limit": ("live", {"max_psi": 0.21}, []),
    "at_the_limit": ("train", {"max_psi": 0}, []),
}


def test_stable_fails_where_psi_is_above_the_limit(project):
    train = project.load(BEFORE, "train")
    project.load(NOW, "live")
    for name, (table, limit, _) in STABLE.items():
        test = {"name": name, "arguments": {"spec": WATCHED, "fitted": "ref('fitted')", **limit}}
        project.sources[table].setdefault("data_tests", []).append({"dbt_encoders.stable": test})
    project.write({"models/fitted.sql": call("fit", train, WATCHED)})
    project.dbt("run")
    run = project.dbt("test", "--store-failures", check=False)
    assert run.statuses == {name: "fail" if failing else "pass" for name, (_, _, failing) in STABLE.items()}, run.error
    for name, (_, _, failing) in STABLE.items():
        stored = project.sql(f"select encoding from {project.schema}_dbt_test__audit.{name}")
        assert sorted(stored.column("encoding")) == failing


FITTED = macro("fit", BEFORE, WATCHED)
POOLED = {"encoders": [WATCHED["encoders"][0] | POOL]}
AS_TEXT = numbered(WATCHED_TYPES | {"moved": "text"}, [(True, "true")])


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("no fitted table", macro("drift", NOW, WATCHED), "fitted"),
        wrong_data("fit of another spec", macro("drift", NOW, POOLED, FITTED), "signature"),
        wrong_data("key of another family", macro("drift", AS_TEXT, WATCHED, FITTED), "moved", "text"),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
