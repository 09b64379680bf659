"""The method `group` beside other methods and options. test_every_statistic.py has each statistic under every verb."""

import pytest
import reference
from harness import macro
from harness.cases import DERIVE, DERIVED_FROM, Case, spec_of
from harness.claims import VERBS, Claim, agreements, known
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data

ALL = [{name: "income"} for name in ("mean", "std", "min", "max")]
TRAIN, TEST = (extended(table(81), 81, **DERIVED_FROM) for table in (training_table, scoring_table))


def group(columns="head", statistics=ALL, **options):
    return {"method": "group", "columns": columns, "statistics": statistics} | options


SPEC = spec_of(
    group(["alike", ["band", "head"]]),
    group(["third"], [{"mean": "clicks"}, {"max": "flag"}], max_levels=2, unseen=-1),
    {"method": "out_of_fold", "columns": ["alike"], "smoothing": 2},
    derive=DERIVE,
    partition_by="tenant",
    weight="copies",
)
SUMMED = spec_of(group(["alike"]), {"method": "out_of_fold", "columns": ["alike"]})
SUMS = macro("sums", TRAIN, SUMMED)
OF_V = {"g": {"method": "group", "statistics": [{"mean": "v"}, {"std": "v"}]}}
ROWS = [("a", 1e9 + 1), ("a", 1e9 + 3), ("b", None), ("c", 1e9 + 2), ("c", 1e9 + 2)]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("mixed", Case(SPEC, TRAIN, TEST), ["drift", *(verb for verb in VERBS if verb != "summary")]),
        known(
            "an_unseen_level_gets_the_figure_of_all_rows",
            {"x": "text", "v": "double"},
            ROWS,
            OF_V,
            {"x_g_mean_v": [1e9 + 2, None, 1e9 + 2], "x_g_std_v": [1.0, None, 0.5**0.5]},
            scoring=["a", "b", "new"],
            everywhere=True,
        ),
        pytest.param(
            Claim(
                macro("fit_transform", TRAIN, SUMMED, sums=SUMS), lambda: reference.fit_transform(TRAIN.rows, SUMMED)
            ),
            id="from_sums",
            marks=pytest.mark.duckdb_only,
        ),
    ],
)
def test_values(built, claim):
    claim.check(built)


def encoded(entry):
    return macro("fit_transform", TRAIN, spec_of(entry, derive=DERIVE))


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("the target", encoded(group(statistics=[{"mean": "Amount"}])), "statistics", "target", "leaks"),
        wrong_call("no statistics", encoded({"method": "group", "columns": "head"}), "needs", "statistics"),
        wrong_call("a count", encoded(group(statistics=["count"])), "a list of {mean", "max"),
        wrong_call("a sum", encoded(group(statistics=[{"sum": "income"}])), "a list of {mean"),
        wrong_call("tokens", encoded(group("tag")), "does not take the tokens"),
        wrong_data("text", encoded(group(statistics=[{"min": "tail"}])), "tail", "not a number"),
        wrong_data(
            "stale sums",
            macro("fit", extended(TRAIN, 1, income=DERIVED_FROM["income"]), SUMMED, sums=SUMS),
            "stale",
        ),
    ],
)
def test_refusals(built, refusal):
    refusal.check(built)
