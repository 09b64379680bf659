"""`parent`: the reference's values, cases worked by hand, no leak, category_encoders' values, and errors."""

import category_encoders
import numpy as np
import pandas as pd
import pytest
from harness import Table, given, macro
from harness.cases import CROSS, KEEP, case, spec_of
from harness.claims import TIMED_VERBS, VERBS, agreements, known, small_spec, without
from harness.leaks import no_leak, not_earlier, same_fold, same_row
from harness.plans import FIRST_PLAN
from harness.random_tables import GRADES
from harness.refusals import wrong_call, wrong_data

DBT_VARS = FIRST_PLAN


def child(method, columns=("alike",), parent=("head", "flag"), **options):
    return {"method": method, "columns": list(columns), "parent": parent, **options}


SMALL = case(91, spec_of(child("out_of_fold", parent="head", folds=3)))
HOLDOUTS = case(
    92,
    spec_of(
        child("target_mean", ["alike", "escaped"], smoothing=2),
        child("target_mean", [CROSS], "flag", smoothing=0, **KEEP),
        child("leave_one_out", smoothing=1.5, prior=-1),
        child("out_of_fold", noise=0.1),
        child("out_of_fold", ["whole"], "tail", target="grade", classes=GRADES, smoothing=3, **KEEP),
        # The same columns without a parent, and as a plain cross.
        {"method": "out_of_fold", "columns": ["alike", ["alike", "head", "flag"]], "smoothing": 10},
    ),
)
PARTITIONS = case(
    93,
    spec_of(
        child("out_of_fold", group_by="household", folds=3, smoothing=2),
        child("past_only", time="tick", delay=1, window=8, smoothing=1),
        child("past_only", ["tail"], "head", time="tick", delay=0),
        weight="copies",
        partition_by="tenant",
    ),
    as_of=12,
)

TOWNS = {"x": "text", "region": "text", "y": "double"}
IN_REGION = {"y": {"method": "target_mean", "parent": "region", "smoothing": 1}}
# With p = 6 and m = 1, north is (3 + 6) / 3, south (12 + 6) / 2, and the region NULL (9 + 6) / 2.
ROWS = [("Newton", "north", 1), ("Ash", "north", 2), ("Newton", "south", 12), ("Ash", None, 9)]
KNOWN = [
    known("one_town_name_in_two_regions_is_two_levels", TOWNS, ROWS, IN_REGION, {"x_y": [2, 2.5, 10.5, 8.25]}),
    known(
        "new_child_gets_its_parent_and_null_is_a_parent",
        TOWNS,
        ROWS,
        IN_REGION,
        {"x_y": [3, 9, 7.5, 3, 6, 6]},
        scoring=[("new", "north"), ("Ash", "south"), ("new", None), (None, "north"), ("Newton", "new"), ("new", "new")],
    ),
    # With p = 4 and m = 1, north is (4 + 4) / 3, its city c (1 + 8/3) / 2, and that city's town (1 + 11/6) / 2.
    known(
        "unseen_level_gets_its_nearest_parent",
        {"x": "text", "city": "text", "region": "text", "y": "double"},
        [("t", "c", "north", 1), ("u", "d", "north", 3), ("t", "c", "south", 8)],
        {"y": IN_REGION["y"] | {"parent": ["city", "region"]}},
        {"x_y": [17 / 12, 11 / 6, 8 / 3, 4]},
        scoring=[("t", "c", "north"), ("new", "c", "north"), ("t", "new", "north"), ("t", "c", "new")],
        everywhere=True,
    ),
    # North is (0 + 10 * 11) / 11, and its town (0 + 10 * 10) / 11.
    known(
        "smoothing_is_ten_by_default",
        TOWNS,
        [("a", "north", 0), ("b", "south", 22)],
        {None: {"method": "target_mean", "parent": "region"}},
        {"x_target_mean_encoded": [100 / 11, 142 / 11]},
    ),
    # The first row sees p = 7 and north as (2 + 7) / 2. The last sees no row of south, so it gets p = 1.5.
    known(
        "parent_is_made_of_the_rows_seen",
        TOWNS,
        ROWS[:3],
        {"y": IN_REGION["y"] | {"method": "leave_one_out"}},
        {"x_y": [4.5, 3.75, 1.5]},
    ),
]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("small", SMALL, ["fit_transform", "summary", "report"], everywhere=["fit_transform", "summary"]),
        *agreements("holdouts", HOLDOUTS, without(VERBS, "mapping", "report")),
        *agreements("partitions", PARTITIONS, without(TIMED_VERBS, "mapping")),
        *KNOWN,
    ],
)
def test_right_values(built, claim):
    claim.check(built)


def hidden_from(name, is_hidden, method, **options):
    spec = spec_of(child(method, **options), child(method, parent="head", smoothing=0, **options))
    return no_leak(name, SMALL.train, ["alike", "head", "flag"], spec, is_hidden)


@pytest.mark.parametrize(
    "tried",
    [
        *hidden_from("own_target", same_row, "leave_one_out"),
        *hidden_from("own_fold", same_fold(), "out_of_fold", folds=3),
        *hidden_from("future", not_earlier, "past_only", time="tick", delay=0),
    ],
)
def test_hidden_targets_reach_a_row_through_no_parent(built, tried):
    tried.check(built)


RNG = np.random.default_rng(0)
PLACES = pd.DataFrame({"id": range(120), "x": RNG.choice([*"abcde"], 120), "region": RNG.choice([*"nesw"], 120)})
PLACES["y"] = PLACES["region"].map(ord) % 5 + RNG.normal(size=120)
PLACES_SPEC = small_spec(TOWNS, {"y": IN_REGION["y"] | {"smoothing": 4}})


@pytest.mark.duckdb_only
@given(model=macro("fit_transform", Table({"id": "integer"} | TOWNS, PLACES.to_dict("records")), PLACES_SPEC))
def test_equals_an_m_estimate_pulled_to_the_m_estimate_of_the_parent(built, model):
    region = category_encoders.MEstimateEncoder(m=4).fit_transform(PLACES[["region"]], PLACES["y"])["region"]
    town = PLACES.groupby(["x", "region"])["y"]
    theirs = (town.transform("sum") + 4 * region) / (town.transform("count") + 4)
    np.testing.assert_allclose(built[model].column("x_y", order_by="id"), theirs, rtol=0, atol=1e-9)


TYPES = {"id": "integer", "town": "text", "city": "text", "region": "text", "churned": "double"}
GOOD = Table(TYPES, [(1, "t", "c", "7", 1.0)])


def spec(method="target_mean", parent="region", **options):
    return {"target": "churned", "row_id": "id", "encoders": [child(method, ["town"], parent, **options)]}


def wrong(name, wrong_spec, *words):
    return wrong_call(name, macro("fit_transform", GOOD, wrong_spec), *words)


def served(new_spec, table=GOOD):
    return macro("transform", table, new_spec, fitted=macro("fit", GOOD, spec()))


@pytest.mark.parametrize(
    "refusal",
    [
        wrong("on count", spec("count"), "parent"),
        wrong("no parents", spec(parent=[]), "parent"),
        wrong("its own parent", spec(parent="town"), "parent", "town"),
        wrong("a parent twice", spec(parent=["region", "region"]), "parent", "region"),
        wrong("the target as parent", spec(parent="churned"), "churned", "target"),
        wrong("pooling", spec(min_count=2), "parent", "min_count"),
        wrong("woe", spec(statistic="woe"), "parent", "woe|statistic"),
        *(wrong(rule, spec(smoothing=rule), "parent", "smoothing") for rule in ("auto", "per_level")),
        wrong("sigmoid", spec(smoothing={"inflection": 1, "steepness": 1}), "parent", "smoothing"),
        wrong_data("fit of another parent", served(spec(parent="city")), "signature"),
        wrong_data(
            "parent of another family",
            served(spec(), Table(TYPES | {"region": "integer"}, GOOD.rows)),
            "region",
            "number",
        ),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
