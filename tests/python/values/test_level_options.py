"""`max_levels`, ordered labels, `include_self` and the names of levels: values, scikit-learn's codes, and errors."""

from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pytest
from harness import Table, given, macro
from harness.cases import CROSS, KEEP, POOL, case, spec_of, unsupervised
from harness.claims import VERBS, agreements, known, numbered, small_spec, without
from harness.leaks import no_leak, same_fold, same_row
from harness.plans import FIRST_PLAN
from harness.refusals import wrong_call, wrong_data
from sklearn.preprocessing import OrdinalEncoder

DBT_VARS = FIRST_PLAN

LABEL = {"method": "label"}
BY_VALUE = LABEL | {"order": "value"}
OTHERS = {"method": "count", "include_self": False}
SORTABLE = ["whole", "rounded", "price", "born"]

SMALL = case(
    81,
    spec_of(
        BY_VALUE | {"columns": ["price", "born"]},
        OTHERS | {"columns": ["script"], "max_levels": 5},
        LABEL | {"columns": ["alike"], "levels": ["A", "a", "Null"]},
    ),
)
POOLED = case(
    82,
    spec_of(
        *unsupervised(["script"], max_levels=5),
        *unsupervised([CROSS], max_levels=3, **KEEP),
        {"method": "count", "columns": ["escaped", "flag"], "max_levels": 8, **POOL},
        {"method": "leave_one_out", "columns": ["script"], "max_levels": 5},
        {"method": "out_of_fold", "columns": [CROSS], "max_levels": 1, "unseen": -7},
    ),
)
CODES = case(
    83,
    spec_of(
        BY_VALUE | {"columns": [*SORTABLE, ["born", "whole"]]},
        BY_VALUE | {"columns": ["whole"], "unseen": -7, **KEEP, **POOL},
        LABEL | {"columns": ["escaped"], "levels": ["~n", None, "absent", "it's", "\\\\", "|"]},
        LABEL | {"columns": ["whole", "rounded", "price"], "levels": [10, 3, 0], **KEEP},
        *(OTHERS | {"columns": ["alike", CROSS], "scale": scale} for scale in ("max", "total", "log")),
        OTHERS | {"columns": ["alike"], "unseen": -7, **KEEP, **POOL},
    ),
)
NAMES_IN_PARTITIONS = case(
    84,
    spec_of(
        {"method": "one_hot", "columns": ["alike"], "levels": ["a", "A", "a ", "10", None, "null", "NULL"]},
        {"method": "one_hot", "columns": ["escaped"], "levels": {"quote": "it's", "slash": "\\", "none": None}},
        {"method": "out_of_fold", "columns": ["head"], "max_levels": 2},
        BY_VALUE | {"columns": ["whole"]},
        OTHERS | {"columns": ["alike"], "scale": "max", "max_levels": 3},
        target="grade",
        classes={"bottom": "low", "middle": "mid-range"},
        weight="copies",
        partition_by="tenant",
    ),
)

X = {"x": "text"}
SIZES = LABEL | {"levels": ["low", "mid", "high"]}
KNOWN = [
    known(
        "max_levels_breaks_ties_in_text_order_and_the_pool_may_be_the_largest",
        X,
        [*"aaaccbbde"],
        {method: {"method": method, "max_levels": 2} for method in ("count", "label", "labelcount")},
        {"x_count": [3, 2, 4, 4, 1], "x_label": [0, 1, 2, 2, -1], "x_labelcount": [1, 2, 0, 0, 3]},
        scoring=[*"abcd", "new"],
    ),
    known(
        "listed_level_has_its_position_even_if_training_lacks_it",
        X,
        ["low", "high", "other", None],
        {"size": SIZES},
        {"x_size": [0, 1, 2, -1, -1, -1]},
        scoring=["low", "mid", "high", "other", "Low", None],
    ),
    known(
        "numbers_sort_by_value",
        {"x": "double"},
        [10, None, -3, 2, -0.5, 1e20, -20],
        {"value": BY_VALUE},
        {"x_value": [4, 6, 1, 3, 2, 5, 0]},
    ),
    known(
        "numbers_that_no_float_tells_apart_sort_by_value",
        {"x": "bigint", "z": "decimal(30, 2)"},
        [(-(2**53), Decimal(10**20)), (-(2**53) - 1, Decimal(10**20) - Decimal("0.01"))],
        {"value": BY_VALUE | {"columns": ["x", "z"]}},
        {"x_value": [1, 0], "z_value": [1, 0]},
    ),
    known(
        "times_sort_by_value",
        {"x": "timestamp"},
        [datetime(2024, 1, 1, 0, 0, 0, 500_000), None, datetime(2024, 1, 1), datetime(1969, 12, 31, 23)],
        {"value": BY_VALUE},
        {"x_value": [2, 3, 1, 0]},
    ),
    *(
        known(
            f"count_without_self_{name}",
            X,
            [*"aaab"],
            {"n": OTHERS, "share": OTHERS | {"scale": "total"}, "max": OTHERS | {"scale": "max"}},
            {"x_n": counts, "x_share": [n / 4 for n in counts], "x_max": [n / 3 for n in counts]},
            scoring=scoring,
        )
        for name, scoring, counts in [("in_training", None, [2, 2, 2, 0]), ("later", ["a", "b", "new"], [3, 1, 0])]
    ),
    known(
        "clashing_names_append_their_position_and_a_mapping_names_its_own",
        X,
        ["A+", "A-", "B"],
        {
            "is": {"method": "one_hot", "levels": ["B", "A+", "A-"]},
            "type": {"method": "one_hot", "levels": {"a_pos": "A+", "a_neg": "A-"}},
        },
        {
            "x_is_B": [0, 0, 1],
            "x_is_A__1": [1, 0, 0],
            "x_is_A__2": [0, 1, 0],
            "x_type_a_pos": [1, 0, 0],
            "x_type_a_neg": [0, 1, 0],
        },
    ),
    known(
        "classes_clash_and_are_named_likewise",
        {"x": "text", "y": "text"},
        [("a", "<5"), ("a", ">5"), ("b", ">5")],
        {
            "is": {"method": "target_mean", "classes": ["<5", ">5"]},
            "share": {"method": "target_mean", "classes": {"large": ">5"}},
        },
        {"x_is__5_0": [0.5, 0.5, 0], "x_is__5_1": [0.5, 0.5, 1], "x_share_large": [0.5, 0.5, 1]},
    ),
]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("small", SMALL, ["fit_transform", "summary"], everywhere=["fit_transform", "summary"]),
        *agreements("pooled", POOLED),
        *agreements("codes", CODES, without(VERBS, "report")),
        *agreements("names_in_partitions", NAMES_IN_PARTITIONS),
        *KNOWN,
    ],
)
def test_right_values(built, claim):
    claim.check(built)


def hidden_from(name, is_hidden, **entry):
    spec = spec_of({"columns": ["alike"], "max_levels": 2} | entry)
    return no_leak(name, POOLED.train, ["alike"], spec, is_hidden)


@pytest.mark.parametrize(
    "tried",
    [
        *hidden_from("own_fold", same_fold(), method="out_of_fold", folds=3),
        *hidden_from("own_target", same_row, method="leave_one_out"),
    ],
)
def test_hidden_targets_reach_a_row_through_no_pool(built, tried):
    tried.check(built)


# No two counts tie: there scikit-learn keeps the later level.
PEER_TYPES = {"size": "text", "floor": "integer"}
PEER_TRAIN = [
    (size, floor)
    for size, floor, n in [("mid", 10, 5), ("low", -3, 2), ("high", 2, 4), ("big", -20, 1)]
    for _ in range(n)
]
PEER_TEST = [*sorted(set(PEER_TRAIN)), ("huge", 5), ("tiny", 100)]
ORDER = ["tiny", "low", "mid", "high", "big"]
# Each is our entry, and scikit-learn's options. It counts the pool among its categories.
PEERS = {
    "size_listed": (LABEL | {"levels": ORDER}, {"categories": [ORDER]}),
    "size_pooled": (LABEL | {"max_levels": 2}, {"max_categories": 3}),
    "floor_sorted": (BY_VALUE, {}),
    "floor_pooled": (BY_VALUE | {"max_levels": 2}, {"max_categories": 3}),
}
PEER_SPEC = {
    "encoders": [
        entry | {"columns": [column], "suffix": suffix}
        for name, (entry, _) in PEERS.items()
        for column, suffix in [name.split("_")]
    ]
}
PEER_FIT = macro("fit", numbered(PEER_TYPES, PEER_TRAIN), PEER_SPEC)


@pytest.mark.duckdb_only
@pytest.mark.parametrize("name", PEERS)
@given(model=macro("transform", numbered(PEER_TYPES, PEER_TEST), PEER_SPEC, fitted=PEER_FIT))
def test_equals_ordinal_encoder(built, model, name):
    column = [list(PEER_TYPES).index(name.split("_")[0])]
    train, test = (np.array(rows, dtype=object)[:, column] for rows in (PEER_TRAIN, PEER_TEST))
    peer = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1, **PEERS[name][1]).fit(train)
    assert built[model].column(name, order_by="id") == peer.transform(test).ravel().tolist()


GOOD = Table({"id": "integer", "x": "integer", "day": "date", "y": "double"}, [(1, 5, date(2024, 1, 1), 1.0)])
TEXT_BY_VALUE = small_spec(X, {"value": BY_VALUE})


def spec(method, **options):
    return small_spec(GOOD.types, {"value": {"method": method, **options}})


def wrong(name, wrong_spec, *words):
    return wrong_call(name, macro("fit_transform", GOOD, wrong_spec), *words)


def mismatched(name, method, fitted, served):
    model = macro("transform", GOOD, spec(method, **served), fitted=macro("fit", GOOD, spec(method, **fitted)))
    return wrong_data(f"fit of another {name}", model, "signature")


@pytest.mark.parametrize(
    "refusal",
    [
        wrong("max_levels 0", spec("count", max_levels=0), "max_levels"),
        wrong("half a level", spec("count", max_levels=2.5), "max_levels"),
        wrong("max_levels on past_only", spec("past_only", time="day", delay=0, max_levels=2), "max_levels"),
        wrong("levels and order", spec("label", levels=[1], order="value"), "levels", "order"),
        wrong("no levels", spec("label", levels=[]), "levels"),
        wrong("a level in two positions", spec("label", levels=["low", "high", "low"]), "levels", "low"),
        wrong("unknown order", spec("label", order="up"), "order", "value"),
        wrong("labelcount by value", spec("labelcount", order="value"), "order", "ascending"),
        wrong("include_self as text", spec("count", include_self="no"), "include_self", "false"),
        wrong("include_self on label", spec("label", include_self=False), "include_self"),
        wrong("empty mapping", spec("one_hot", levels={}), "levels"),
        wrong("mapping with one name twice", spec("one_hot", levels={"pos": 1, "POS": 2}), "x_value_pos"),
        wrong("position that clashes again", spec("one_hot", levels=["a+", "a-", "a__0"]), "x_value_a__0"),
        *(
            wrong_data(f"text by value, {verb}", macro(verb, numbered(X, ["b", "a"]), TEXT_BY_VALUE), "x is no number")
            for verb in ("fit", "fit_transform")
        ),
        mismatched("max_levels", "count", {"max_levels": 2}, {"max_levels": 3}),
        mismatched("include_self", "count", {}, {"include_self": False}),
        mismatched("order", "label", {}, {"order": "value"}),
        mismatched("list", "label", {"levels": [5, 6]}, {"levels": [6, 5]}),
        mismatched("mapping", "one_hot", {"levels": {"top": 5}}, {"levels": {"top": 6}}),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
