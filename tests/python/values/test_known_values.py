"""Inputs on which other encoders have given wrong numbers, each with its right value worked out by hand."""

from math import log, nan

import pytest
from harness.claims import known

pytestmark = [pytest.mark.engines("duckdb", "postgres"), pytest.mark.every_plan]


XY = {"x": "text", "y": "double"}
MEAN = {"method": "target_mean"}
OTHERS = {"method": "leave_one_out"}
FOLDS = {"method": "out_of_fold", "fold_column": "part"}
MISSING_TARGETS = [("a", 1), ("a", None), ("a", 0), ("b", nan), ("b", None), ("c", 5)]

KNOWN = [
    known(
        "missing_targets_are_counted_and_encoded_but_teach_nothing",
        XY,
        MISSING_TARGETS,
        {"count": {"method": "count"}, "mean": MEAN, "smooth": MEAN | {"smoothing": 2}, "others": OTHERS},
        {
            "x_count": [3, 3, 3, 2, 2, 1],
            "x_mean": [0.5, 0.5, 0.5, 2, 2, 5],
            "x_smooth": [1.25, 1.25, 1.25, 2, 2, 3],
            "x_others": [0, 0.5, 1, 2, 2, 0.5],
        },
    ),
    known(
        "level_with_only_missing_targets_is_not_unseen",
        XY,
        MISSING_TARGETS,
        {"mean": MEAN | {"unseen": -1}},
        {"x_mean": [0.5, 2, -1]},
        scoring=["a", "b", "new"],
    ),
    known(
        "level_missing_from_the_other_folds_gets_their_mean",
        XY | {"part": "integer"},
        [("a", 1, 0), ("b", 100, 0), ("a", 2, 1), ("c", 6, 1)],
        {"plain": FOLDS | {"smoothing": 0}, "smooth": FOLDS | {"smoothing": 1}},
        {"x_plain": [2, 4, 1, 50.5], "x_smooth": [3, 4, 25.75, 50.5]},
    ),
    known(
        "class_missing_from_the_other_folds_keeps_its_column",
        {"x": "text", "y": "text", "part": "integer"},
        [("a", "cat", 0), ("a", "owl", 0), ("a", "cat", 1), ("a", "dog", 1)],
        {"is": FOLDS | {"classes": ["cat", "dog", "owl"]}},
        {"x_is_cat": [0.5] * 4, "x_is_dog": [0.5, 0.5, 0, 0], "x_is_owl": [0, 0, 0.5, 0.5]},
    ),
    known(
        "very_steep_sigmoid_is_a_step",
        XY,
        [("a", 0), ("b", 3), ("b", 3), ("c", 8), ("c", 8), ("c", 8)],
        {"step": MEAN | {"smoothing": {"inflection": 2, "steepness": 1e-9}}},
        {"x_step": [5, 4, 4, 8, 8, 8]},
    ),
    known(
        "integer_target_is_neither_classes_nor_divided_whole_nor_overflowed",
        {"x": "text", "y": "integer"},
        [("a", 1), ("a", 2), ("a", 4), ("b", 2**31 - 1), ("b", 2**31 - 2)],
        {"mean": MEAN, "others": OTHERS},
        {"x_mean": [7 / 3] * 3 + [2**31 - 1.5] * 2, "x_others": [3, 2.5, 1.5, 2**31 - 2, 2**31 - 1]},
    ),
    known(
        "tied_ranks_follow_text_order",
        {"x": "text"},
        [("2",), ("10",), (None,), ("b",), ("b",), ("B",)],
        {
            "rank": {"method": "labelcount"},
            "reversed": {"method": "labelcount", "order": "ascending"},
            "shared": {"method": "labelcount", "ties": "share"},
        },
        {"x_rank": [2, 1, 4, 0, 0, 3], "x_reversed": [2, 3, 0, 4, 4, 1], "x_shared": [1, 1, 1, 0, 0, 1]},
    ),
    known(
        "weight_of_evidence_is_finite_where_a_level_is_all_alike",
        XY,
        [("a", 1), ("a", 1), ("b", 0), ("b", 0), ("b", 0)],
        {"woe": MEAN | {"statistic": "woe", "smoothing": "laplace"}},
        {"x_woe": [log((3 / 4) / (1 / 5))] * 2 + [log((1 / 4) / (4 / 5))] * 3},
    ),
    known(
        "separator_inside_a_crossed_value_merges_nothing",
        {"x": "text", "z": "text"},
        [
            pair
            for mark in ["|", "_", "__", ",", "~", ":", '","', ""]
            for pair in [(f"a{mark}b", "c"), ("a", f"b{mark}c")]
        ]
        + [(None, "a"), ("a", None), ("", "a"), ("a", ""), ("~n", "a"), ("null", "a")],
        {"count": {"method": "count", "columns": [["x", "z"]]}},
        {"x__z_count": [1] * 22},
    ),
    known(
        "rows_at_one_time_do_not_see_each_other",
        XY | {"tick": "integer"},
        [("a", 1, 1), ("a", 3, 1), ("a", 8, 2), ("b", 20, 2), ("a", 0, 3)],
        {"past": {"method": "past_only", "delay": 0, "time": "tick", "smoothing": 0}},
        {"x_past": [None, None, 2, 2, 4]},
    ),
    known(
        "constant_target_gives_that_constant",
        XY | {"part": "integer"},
        [(level, 0.1, number % 2) for number, level in enumerate("aaaabbbc")],
        {
            "auto": MEAN | {"smoothing": "auto"},
            "per_level": MEAN | {"smoothing": "per_level"},
            "auto_folds": FOLDS,
            "per_level_folds": FOLDS | {"smoothing": "per_level"},
        },
        dict.fromkeys(["x_auto", "x_per_level", "x_auto_folds", "x_per_level_folds"], [0.1] * 8),
    ),
    known(
        "constant_target_says_nothing_so_a_prior_stands",
        XY,
        [(level, 0.1) for level in "aaabbbbbbbc"],
        {"auto": MEAN | {"smoothing": "auto", "prior": 5}, "per_level": MEAN | {"smoothing": "per_level", "prior": 5}},
        {"x_auto": [5] * 11, "x_per_level": [5] * 11},
    ),
    # Less 1e9: MSW = 2, MSB = 16 and n0 = 2, so auto's m is 2/7. The variances are 1 and 5, so per_level's is 1/5.
    known(
        "small_differences_survive_beside_1e9",
        XY,
        [("a", 1e9), ("a", 1e9 + 2), ("b", 1e9 + 4), ("b", 1e9 + 6)],
        {"auto": MEAN | {"smoothing": "auto"}, "per_level": MEAN | {"smoothing": "per_level"}},
        {
            "x_auto": [1e9 + 1.25] * 2 + [1e9 + 4.75] * 2,
            "x_per_level": [1e9 + 13 / 11] * 2 + [1e9 + 53 / 11] * 2,
        },
    ),
    known(
        "every_row_its_own_level_gets_the_prior",
        XY | {"part": "integer"},
        [("a", 0, 0), ("b", 3, 0), ("c", 6, 1), ("d", 15, 1)],
        {"auto": MEAN | {"smoothing": "auto"}, "others": OTHERS, "folds": FOLDS},
        {"x_auto": [6] * 4, "x_others": [8, 7, 6, 3], "x_folds": [10.5, 10.5, 1.5, 1.5]},
    ),
    known(
        "only_row_sees_nothing",
        XY,
        [("a", 1)],
        {"others": OTHERS, "prior": OTHERS | {"prior": 0.25}, "woe": OTHERS | {"statistic": "woe"}},
        {"x_others": [None], "x_prior": [0.25], "x_woe": [0]},
    ),
]


@pytest.mark.parametrize("claim", KNOWN)
def test_right_value(built, claim):
    claim.check(built)
