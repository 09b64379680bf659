"""A row that dwarfs its level, by weight or by target, takes no digits of the other rows with it when it leaves."""

import random
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import count

import pytest
import reference
from harness import Model, call, macro
from harness.claims import EVERY_ENGINE, Claim, known, numbered, on_each_plan, small_spec
from harness.plans import FIRST_PLAN
from harness.refusals import wrong_data

DBT_VARS = FIRST_PLAN


def under_each_plan(*cases):
    for case in cases:
        [claim] = case.values
        for plan, model in on_each_plan(claim.model).items():
            yield pytest.param(replace(claim, model=model), id=f"{case.id}-{plan}", marks=case.marks)


# As `group_by` or as `fold_column`, each of these is a fold of its own.
PARTS = [next(part for part in count() if reference.fold(part, 5) == fold) for fold in range(3)]
FOLDS = {"method": "out_of_fold", "smoothing": 0}
HELD_OUT = {
    "others": {"method": "leave_one_out"},
    "hashed": FOLDS | {"group_by": "part"},
    "given": FOLDS | {"fold_column": "part"},
}
COLUMNS = {"x": "text", "y": "double", "part": "integer", "w": "double"}
HEAVY = [0, 1, 250]
HUGE = [("a", y, part) for y, part in zip([1e22, 100000, 300000], PARTS, strict=True)]
WITHOUT_EACH = [200000, 5e21, 5e21]


def decayed():
    """Two years of rows whose weights halve every 14 days. Most levels have one row that outweighs the others."""
    rng = random.Random(14)
    ages = [0, 730, *(rng.randrange(731) for _ in range(88))]
    rows = [(f"level {n // 3}", rng.uniform(0, 100), PARTS[n % 3], 2 ** (-age / 14)) for n, age in enumerate(ages)]
    table, spec = numbered(COLUMNS, rows), small_spec(COLUMNS, HELD_OUT, weight="w")
    claim = Claim(macro("fit_transform", table, spec), cache(lambda: reference.fit_transform(table.rows, spec)))
    return pytest.param(claim, id="decay_weights_agree_with_exact_fractions", marks=EVERY_ENGINE)


TIMED = {"x": "text", "y": "double", "tick": "integer", "day": "date", "amount": "double"}
TIMED_ROWS = [("a", y, day, date(2024, 1, day), y) for y, day in [(1e22, 1), (100000, 11), (300000, 12), (5, 13)]]
WINDOWS = {
    "ticks": {"method": "past_only", "delay": 0, "time": "tick", "window": 5, "smoothing": 0},
    "days": {"method": "past_only", "delay": 0, "time": "day", "window": {"days": 5}, "smoothing": 2},
    "history": {"method": "history", "time": "day", "windows": [{"days": 5}], "statistics": [{"sum": "amount"}]},
}
IN_WINDOW = [None, None, 100000, 200000]


@pytest.mark.parametrize(
    "claim",
    list(
        under_each_plan(
            known(
                "a_row_of_weight_1_leaves_one_of_1e-15",
                COLUMNS,
                [row for y in HEAVY for row in [(f"is {y}", y, PARTS[0], 1), (f"is {y}", 0.3, PARTS[1], 1e-15)]],
                HELD_OUT,
                {f"x_{suffix}": [0.3, 0, 0.3, 1, 0.3, 250] for suffix in HELD_OUT},
                everywhere=True,
                weight="w",
            ),
            decayed(),
            known(
                "a_fold_of_1e22_leaves_the_others_whole",
                COLUMNS,
                HUGE,
                {suffix: HELD_OUT[suffix] for suffix in ("hashed", "given")},
                {"x_hashed": WITHOUT_EACH, "x_given": WITHOUT_EACH},
                everywhere=True,
            ),
            known(
                "a_weighted_row_of_1e22_leaves_the_others_whole",
                COLUMNS,
                [(*row, 1) for row in HUGE],
                HELD_OUT,
                {f"x_{suffix}": WITHOUT_EACH for suffix in HELD_OUT},
                weight="w",
            ),
            known(
                "1e22_leaves_a_window_without_a_trace",
                TIMED,
                TIMED_ROWS,
                WINDOWS,
                {"x_ticks": IN_WINDOW, "x_days": IN_WINDOW, "x_history_sum_amount_5d": [0, 0, 100000, 400000]},
                everywhere=True,
            ),
            known(
                "1e22_is_outside_the_window_of_a_fit",
                TIMED,
                TIMED_ROWS,
                {"ticks": WINDOWS["ticks"]},
                {"x_ticks": [200000, 200000]},
                scoring=["a", "new"],
                as_of=13,
            ),
            known(
                "leave_one_out_takes_the_target_once_it_is_divided",
                COLUMNS,
                [(x, y / 10000) for x, y, _ in HUGE],
                {"others": HELD_OUT["others"]},
                {"x_others": [20, 5e17, 5e17]},
            ),
        )
    ),
)
def test_values(built, claim):
    claim.check(built)


UNWEIGHTED = numbered(COLUMNS, HUGE)
CAUSE_AND_REMEDY = ("y holds values beyond 1e19", "Use out_of_fold")


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data(name, model, *CAUSE_AND_REMEDY, everywhere=True)
        for name, model in {
            "method": macro("fit_transform", UNWEIGHTED, small_spec(COLUMNS, {"others": HELD_OUT["others"]})),
            "expression": Model(f"select {call('leave_one_out', 'x', 'y')} as mean from {UNWEIGHTED}"),
        }.items()
    ],
)
def test_unweighted_leave_one_out_stops_at_1e22(built, refusal):
    refusal.check(built)
