"""`compare` and the test `stable_values`: cases by hand, the reference's values, and errors."""

import random
from math import log, nan

import numpy as np
import pytest
import reference
from harness import Model, Table, call, given, macro
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, Claim
from harness.refusals import wrong_call

COLUMNS = ["encoding", "psi", "null_share", "reference_null_share", "mean", "reference_mean"]


def spec_of(names):
    """Its outputs are `<name>_n`."""
    return {"encoders": [{"method": "count", "columns": list(names), "suffix": "n"}]}


def scored(columns, types=None):
    names = {f"{name}_n": (types or {}).get(name, "double") for name in columns}
    return Table(names, zip(*columns.values(), strict=True))


def term(a, e):
    return (a - e) * log(a / e)


def times(counts):
    return [value for value, n in counts.items() for _ in range(n)]


GONE = 0.0001
# The reference's 20 values, tonight's 20, and their psi.
BY_HAND = {
    "same": (range(20), range(20), 0),
    "cents": (range(1, 21), range(100, 2001, 100), term(1, 0.1) + 9 * term(GONE, 0.1)),
    "one_decile_up": (range(20), range(2, 22), term(0.2, 0.1) + term(GONE, 0.1)),
    "nulls": (range(20), [*range(0, 20, 2), *[None] * 10], term(0.5, GONE) + 10 * term(0.05, 0.1)),
    "rare_ones": (times({0: 19, 1: 1}), times({0: 10, 1: 10}), term(0.5, 0.95) + term(0.5, 0.05)),
    "rare_zeros": (times({0: 1, 1: 19}), times({0: 10, 1: 10}), term(0.5, 0.95) + term(0.5, 0.05)),
    "refit_moves_each_value_a_little": (times({0.2: 10, 0.3: 10}), times({0.201: 10, 0.299: 10}), 0),
    "a_week_of_refits": ([rate + day / 1000 for rate in (0.2, 0.4) for day in range(10)], [0.21, 0.399] * 10, 0),
    "constant_moves_a_little": ([3] * 20, [3.01] * 20, 0),
    "constant_stays": ([3] * 20, [3] * 20, 0),
    "constant_falls": ([3] * 20, times({3: 10, 2: 10}), term(0.5, 1) + term(0.5, GONE)),
    "constant_rises": ([3] * 20, times({3: 10, 4: 10}), term(0.5, 1) + term(0.5, GONE)),
    "years_become_the_last": ([*range(2020, 2025)] * 4, [2024] * 20, term(1, 0.2) + 4 * term(GONE, 0.2)),
    "close_counts_grow": (times({1000: 10, 1010: 10}), times({1020: 10, 1030: 10}), 0),
    "was_all_null": ([None] * 20, range(20), 2 * term(1, GONE)),
}
SPEC = spec_of(BY_HAND)
BEFORE, NOW = (scored({name: case[side] for name, case in BY_HAND.items()}) for side in (0, 1))


@QUICK_ENGINES
@given(model=macro("compare", NOW, SPEC, BEFORE))
def test_by_hand(built, model):
    rows = {row["encoding"]: row for row in built[model].rows}
    assert {name: row["psi"] for name, row in rows.items()} == {
        f"{name}_n": pytest.approx(case[2]) for name, case in BY_HAND.items()
    }
    assert [rows["nulls_n"][column] for column in COLUMNS[2:]] == [0.5, 0, 9, 9.5]


RNG = np.random.default_rng(19)


def random_rows(size, shift):
    columns = {
        "amount": RNG.lognormal(shift, size=size).tolist(),
        "visits": RNG.poisson(1 + shift, size).tolist(),
        "gaps": [[None, nan, -1.5, 0.25, 7.0][pick] for pick in RNG.integers(5, size=size)],
    }
    return scored(columns, {"visits": "bigint"})


RANDOM = spec_of(["amount", "visits", "gaps"])
WEEK, NIGHT = random_rows(73, 0), random_rows(41, 0.5)
EMPTY = Table(WEEK.types, [])


def agrees(name, rows, before, marks=QUICK_ENGINES):
    model = macro("compare", rows, RANDOM, before)
    claim = Claim(model, lambda: reference.compare(rows.rows, RANDOM, before.rows), ("encoding",), COLUMNS)
    return pytest.param(claim, id=name, marks=marks)


@pytest.mark.parametrize(
    "claim",
    [agrees("random", NIGHT, WEEK, EVERY_ENGINE), agrees("no_rows", EMPTY, WEEK), agrees("first_night", NIGHT, EMPTY)],
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


def stable_values(*limit):
    return Model(call("test_stable_values", NOW, SPEC, BEFORE, *limit))


@QUICK_ENGINES
@given(default=stable_values(), strict=stable_values(0), lax=stable_values(8))
def test_stable_values_gives_the_outputs_above_its_limit(built, default, strict, lax):
    for model, limit in [(default, 0.2), (strict, 0), (lax, 8)]:
        assert set(built[model].column("encoding")) == {f"{name}_n" for name in BY_HAND if BY_HAND[name][2] > limit}


@QUICK_ENGINES
@given(model=stable_values({"default": 8, "Nulls_n": 1, "cents_n": 9}), others=stable_values({"cents_n": 9}))
def test_a_limit_for_each_output(built, model, others):
    for tested, limit, more in [(model, 8, {"nulls_n"}), (others, 0.2, set())]:
        above = {f"{name}_n" for name in BY_HAND if BY_HAND[name][2] > limit}
        assert set(built[tested].column("encoding")) == above - {"cents_n"} | more


def mostly(usual, others):
    return [usual] * (300 - len(others)) + [*others]


IN_CENTS = term(1, 0.1) + 9 * term(GONE, 0.1)
SPARSE = {
    "zeros": (mostly(0, range(1, 21)), mostly(0, range(100, 2001, 100)), IN_CENTS),
    "nulls": (mostly(None, range(1, 21)), mostly(None, range(100, 2001, 100)), IN_CENTS),
    "prior_moves": (mostly(10.5, range(1, 21)), mostly(10.6, range(1, 21)), 0),
    "a_few_by_chance": (mostly(0, range(1, 5)), mostly(0, range(5, 9)), 0),
}


@QUICK_ENGINES
@given(
    model=macro(
        "compare",
        scored({name: case[1] for name, case in SPARSE.items()}),
        spec_of(SPARSE),
        scored({name: case[0] for name, case in SPARSE.items()}),
    )
)
def test_a_value_that_most_rows_share_hides_nothing(built, model):
    expected = {f"{name}_n": pytest.approx(case[2], abs=1e-9) for name, case in SPARSE.items()}
    assert {row["encoding"]: row["psi"] for row in built[model].rows} == expected


LATEST = {"time": "t", "encoders": [{"method": "history", "columns": ["x"], "statistics": [{"last": "year"}]}]}
YEARS = [Table({"x_history_last_year": "double"}, zip(years * 4)) for years in ([2025] * 5, [*range(2020, 2025)])]


@QUICK_ENGINES
@given(model=macro("compare", YEARS[0], LATEST, YEARS[1]))
def test_no_refit_explains_a_move_of_the_last_value(built, model):
    assert built[model].column("psi") == [pytest.approx(term(1, 0.2) + 4 * term(GONE, 0.2))]


def night(day, rng, is_broken=False):
    """Five categories whose means wander by a tenth, a total that grows, amounts, and an output that is added late."""
    rates, times_100 = rng.normal(0.62, 0.03, 5).round(3), 100 if is_broken else 1
    return {
        "rate": (rates[np.arange(50) % 5] * times_100).tolist(),
        "total": [(1000.0 + 10 * day) * times_100] * 50,
        "amount": ((np.arange(50, 0, -1) + day % 3) * np.where(np.arange(50) < 8, times_100, 1.0)).tolist(),
        "gaps": [None if is_broken and row < 25 else rates[row % 5].item() for row in range(50)],
        "added": [None if day < 6 else float(row) for row in range(50)],
    }


def nights(days, is_broken=False):
    tables = {day: scored(night(day, np.random.default_rng(day), is_broken)) for day in days}
    rows = [row | {"day": day} for day, table in tables.items() for row in table.rows]
    return Table(tables[days[0]].types | {"day": "integer"}, rows)


BY_DAY = spec_of(["rate", "total", "amount", "gaps", "added"])
BROKEN = {"rate_n", "total_n", "amount_n", "gaps_n"}


def judged(days, is_broken, expected, marks=QUICK_ENGINES):
    rows, before = nights([days], is_broken), nights(range(days))
    model = Model(call("test_stable_values", rows, BY_DAY, before, 0.5, period="day"))
    return pytest.param(model, rows, before, expected, id=f"{days}-{is_broken}", marks=marks)


@pytest.mark.parametrize(
    ("model", "rows", "before", "expected"),
    [
        *(judged(days, False, set()) for days in (1, 2, 7)),
        judged(1, True, BROKEN),
        judged(7, True, BROKEN, EVERY_ENGINE),
    ],
)
def test_an_output_may_move_as_much_as_between_periods(built, model, rows, before, expected):
    found = {row["encoding"]: row["psi"] for row in built[model].rows}
    assert found == pytest.approx(reference.unstable(rows.rows, BY_DAY, before.rows, 0.5, "day"))
    assert found.keys() == expected


@QUICK_ENGINES
@given(model=Model(call("test_stable_values", nights([7]), BY_DAY, nights(range(7)), 0.5)))
def test_without_periods_the_same_healthy_night_fails(built, model):
    assert "rate_n" in built[model].column("encoding")


def drawn(seed, day, times=1):
    rng = random.Random(seed)
    return Table({"x_n": "double", "day": "integer"}, [(times * rng.expovariate(1), day) for _ in range(90)])


@QUICK_ENGINES
@given(
    like=[Model(call("test_stable_values", drawn(n, 1), spec_of("x"), drawn(0, 0), period="day")) for n in range(1, 7)],
    plain=[Model(call("test_stable_values", drawn(n, 1), spec_of("x"), drawn(0, 0))) for n in range(1, 7)],
    tenfold=Model(call("test_stable_values", drawn(1, 1, 10), spec_of("x"), drawn(0, 0), period="day")),
)
def test_small_nights_that_differ_by_chance_pass(built, like, plain, tenfold):
    assert not any(built[model].rows for model in like)
    assert any(built[model].rows for model in plain)
    assert built[tenfold].column("encoding") == ["x_n"]


def refunds(days, in_cents=0):
    amounts = mostly(0, [amount * (100 if amount <= in_cents else 1) for amount in range(1, 21)])
    return Table({"x_n": "integer", "day": "integer"}, [(amount, day) for day in days for amount in amounts])


@QUICK_ENGINES
@pytest.mark.parametrize(
    ("count", "model"),
    [
        (n, Model(call("test_stable_values", refunds([3], n), spec_of("x"), refunds(range(3)), period="day")))
        for n in (2, 3)
    ],
)
def test_three_wild_values_among_a_few_are_no_chance(built, count, model):
    expected = reference.unstable(refunds([3], count).rows, spec_of("x"), refunds(range(3)).rows, 0.2, "day")
    assert built[model].column("psi") == pytest.approx(list(expected.values()))
    assert len(expected) == count - 2


CALENDAR = {
    "keep": ["day", "amount", "is_new", "id"],
    "derive": {"month": {"from": "sold_on", "part": "month"}},
    "encoders": [{"method": "label", "columns": ["month"], "suffix": "n"}, {"method": "number", "columns": ["day"]}],
}


def sales(days, unit=1):
    """The month turns on day 3."""
    types = dict.fromkeys(["day", "amount", "id", "month_n", "day_number"], "integer") | {"is_new": "boolean"}
    return Table(types, [(day, n * unit, 900 + 20 * day + n, day // 3, day, n < 5) for day in days for n in range(20)])


def of_sales(days, unit, *limit):
    return Model(call("test_stable_values", sales([3], unit), CALENDAR, sales(days), *limit, period="day"))


@QUICK_ENGINES
@pytest.mark.parametrize(
    ("model", "failing"),
    [
        *((of_sales(days, 1), []) for days in ([2], [0, 1, 2])),
        *((of_sales(days, 100), ["amount"]) for days in ([2], [0, 1, 2])),
        (of_sales([0, 1, 2], 1, {"month_n": 0.2}), ["month_n"]),
    ],
)
def test_kept_columns_are_watched_and_the_calendar_may_move_on(built, model, failing):
    assert built[model].column("encoding") == failing


ODD = {"quote": True, "encoders": [{"method": "count", "columns": ["Shop's Name"], "suffix": "n"}]}
ENCODED = macro("fit_transform", Table({"Shop's Name": "text"}, [("a",), ("a",), ("b",)]), ODD)


@QUICK_ENGINES
@given(model=macro("compare", ENCODED, ODD, ENCODED))
def test_reads_the_columns_that_the_other_macros_write(built, model):
    assert [*built[model].rows[0].values()] == ["Shop's Name_n", 0, 0, 0, pytest.approx(5 / 3), pytest.approx(5 / 3)]


@QUICK_ENGINES
@given(model=macro("compare", NIGHT, RANDOM, scored({"amount": [1.0], "visits": [1.0]})))
def test_a_table_that_lacks_an_output_is_an_error(built, model):
    assert "gaps_n" in built[model].error


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("no reference", macro("compare", NOW, SPEC), "reference"),
        wrong_call("negative limit", stable_values(-1), "max_psi"),
        wrong_call("no limit", stable_values(None), "max_psi"),
        wrong_call("negative limit of an output", stable_values({"cents_n": -1}), "max_psi"),
        wrong_call("limit of no output", stable_values({"cent_n": 1}), "cent_n, which is no output"),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
