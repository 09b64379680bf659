"""No later row reaches an earlier one, and training, nightly fits and `point_in_time` tell the same history."""

import random
from datetime import timedelta

import pytest
from harness import Table, given, macro
from harness.agreement import assert_same_rows
from harness.cases import CROSS, KEEP, spec_of
from harness.claims import QUICK_ENGINES, as_sql
from harness.leaks import new_target, no_leak, not_earlier
from harness.plans import FIRST_PLAN
from harness.random_tables import START, extended, training_table

pytestmark = QUICK_ENGINES
DBT_VARS = FIRST_PLAN

SUMS = ["count", {"sum": "clicks"}]
EVERY_STATISTIC = [*SUMS, {"mean": "clicks"}, {"distinct": "escaped"}, "since_last", "since_first"]


def entries(columns, span, **options):
    """Every kind of output, with this duration as the window or half-life."""
    kinds = [
        {"method": "history", "statistics": EVERY_STATISTIC, "windows": [span, "all"]},
        {"method": "history", "statistics": SUMS, "half_life": span},
        {"method": "past_only", "window": span},
        {"method": "past_only", "half_life": span, "smoothing": 2},
    ]
    return [kind | {"columns": columns} | ({} if "known_at" in options else {"delay": 0}) | options for kind in kinds]


def table_of(rows):
    return Table(TRAIN.types, rows)


# Four days, with rows at each midnight.
TRAIN = extended(
    training_table(51, size=40),
    51,
    seen_at=("timestamp", lambda rng, row: START + timedelta(hours=6 * rng.randrange(16))),
    seen_on=("date", lambda rng, row: row["seen_at"].date()),
    settled_at=(
        "timestamp",
        lambda rng, row: rng.choice([None, *(row["seen_at"] + timedelta(hours=h) for h in (0, 6, 30))]),
    ),
)
READ = ["head", "clicks", "escaped"]
BY_TICK = spec_of(*entries(["head"], 6), *entries(["head"], 6, delay=1, refresh=4), time="tick")


def is_another_row_not_earlier(row, other):
    return other["id"] != row["id"] and not_earlier(row, other)


def rewritten(row):
    return new_target(1e15)(row) | {"clicks": 2**31 - 1, "escaped": f"new {row['id']}"}


OTHER_FUTURES = {
    "dropped": (TRAIN.rows, lambda row: None if row["id"] % 3 else row),
    "moved": (TRAIN.rows, lambda row: rewritten(row) | {"head": "a|b", "tick": row["tick"] + 10**6 * (row["id"] % 2)}),
}
# Values alone leave counts and times as they are.
OF_VALUES = spec_of(
    {"method": "history", "columns": ["head"], "statistics": EVERY_STATISTIC[1:4], "windows": [6, "all"]},
    {"method": "history", "columns": ["head"], "statistics": SUMS[1:], "half_life": 6},
    {"method": "past_only", "delay": 0, "columns": ["head"], "half_life": 6},
    time="tick",
)


@pytest.mark.parametrize(
    "tried",
    [
        *no_leak("other_rows", TRAIN, READ, BY_TICK, is_another_row_not_earlier, OTHER_FUTURES),
        *no_leak("own_values", TRAIN, READ, OF_VALUES, not_earlier, {"rewritten": (TRAIN.rows, rewritten)}),
    ],
)
def test_present_and_future_change_nothing(built, tried):
    tried.check(built)


LIVE = spec_of(
    *entries(["head"], {"hours": 30}),
    *entries([CROSS], {"days": 1}, known_at="settled_at", refresh={"hours": 12}, **KEEP),
    time="seen_at",
    weight="copies",
    partition_by="tenant",
)
TRAINED = macro("fit_transform", TRAIN, LIVE)


@given(trained=TRAINED, asked=macro("point_in_time", TRAIN, LIVE, TRAIN))
def test_point_in_time_of_the_events_themselves_is_fit_transform(built, trained, asked):
    assert list(built[asked].types.items()) == list(built[trained].types.items())
    assert_same_rows(built[asked].rows, built[trained].rows)


@given(trained=TRAINED, shuffled=macro("fit_transform", table_of(random.Random(0).sample(TRAIN.rows, 40)), LIVE))
def test_row_order_changes_nothing(built, trained, shuffled):
    assert_same_rows(built[shuffled].rows, built[trained].rows)


NIGHTLY = spec_of(
    *entries(["head"], {"hours": 30}, refresh={"days": 1}),
    *entries(["alike"], {"days": 1}, refresh={"days": 1}, known_at="settled_at"),
    time="seen_at",
)


def served(day, source):
    """The day's rows, encoded with the fit of the midnight before."""
    midnight = START + timedelta(days=day)
    if source == "rows":
        fitted = macro("fit", TRAIN, NIGHTLY, as_of=as_sql(str(midnight)))
    else:
        # As a real night's job: it starts late, and has only the rows so far.
        summary = macro(
            "summarize", table_of(row for row in TRAIN.rows if row["seen_at"] < midnight), NIGHTLY, "seen_on"
        )
        fitted = macro("fit_from_summary", summary, NIGHTLY, as_of=as_sql(str(midnight + timedelta(hours=2))))
    arrivals = table_of(row for row in TRAIN.rows if row["seen_on"] == midnight.date())
    return pytest.param(midnight.date(), macro("transform", arrivals, NIGHTLY, fitted=fitted), id=f"{day}-{source}")


@given(trained=macro("fit_transform", TRAIN, NIGHTLY))
@pytest.mark.parametrize(
    ("day", "model"), [*(served(day, "rows") for day in range(4)), *(served(day, "summary") for day in range(1, 4))]
)
def test_daily_refresh_trains_on_what_the_nightly_fit_serves(built, trained, day, model):
    assert_same_rows(built[model].rows, [row for row in built[trained].rows if row["seen_on"] == day])
