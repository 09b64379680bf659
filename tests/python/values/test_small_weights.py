"""Weights that average less than 1 are scaled to average 1 for smoothing."""

import pytest
from harness import macro
from harness.agreement import assert_same_rows
from harness.cases import Case, each, spec_of
from harness.claims import QUICK_ENGINES, agreements, numbered, small_spec
from harness.random_tables import extended, scoring_table, training_table

FADED = extended(training_table(81), 81, copies=("double", lambda rng, row: rng.choice([0, 0.5 ** rng.randrange(9)])))
PAST = each("past_only", ["alike"], time="tick", delay=0)
SPEC = spec_of(
    *(entry for method in ("target_mean", "leave_one_out", "out_of_fold") for entry in each(method, ["alike"])),
    *PAST,
    {"method": "target_mean", "columns": ["head"], "statistic": "std"},
    weight="copies",
)
SMALL = spec_of({"method": "out_of_fold", "columns": ["alike"]}, PAST[0], weight="copies")


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("every_rule", Case(SPEC, FADED, scoring_table(81)), ["fit_transform", "transform", "summary"]),
        *agreements("small", Case(SMALL, FADED, scoring_table(81)), ["fit_transform"], ["fit_transform"]),
    ],
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


@QUICK_ENGINES
def test_equal_small_weights_give_what_weights_of_one_do(built):
    columns = {"x": "text", "y": "double", "w": "double"}
    spec = small_spec(columns, {"folds": {"method": "out_of_fold"}}, weight="w")
    small, whole = (
        built[
            macro("fit_transform", numbered(columns, [("ab"[n % 2], n % 2 + n % 3 / 10, w) for n in range(300)]), spec)
        ]
        for w in (0.001, 1)
    )
    assert whole.column("x_folds", "id")[:2] == pytest.approx([0.1, 1.1], abs=0.02)
    assert_same_rows(small.rows, [{"id": row["id"], "x_folds": row["x_folds"]} for row in whole.rows])
