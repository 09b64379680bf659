"""`transform` stops on the rows that would leak, and on no others."""

import random
from datetime import date, datetime, timedelta, timezone

import pytest
from harness import Model, Table, macro
from harness.claims import EVERY_ENGINE, QUICK_ENGINES
from harness.refusals import wrong_data
from harness.serving import Served

from dbt_encoders import Encoder, RowError

TYPES = {"id": "integer", "shop": "text", "y": "integer", "day": "date"}
MARCH, APRIL = date(2024, 3, 1), date(2024, 4, 1)


def customers(seed, first=1, size=1000, day=MARCH, rate=0.3):
    """A customer's shop never changes."""
    rng = random.Random(seed)
    return [(id, f"s{id % 7}", int(rng.random() < rate), day) for id in range(first, first + size)]


def table(*parts, without=()):
    rows = [dict(zip(TYPES, row, strict=True)) for part in parts for row in part]
    return Table({name: kind for name, kind in TYPES.items() if name not in without}, rows)


def spec(method="out_of_fold", top=None, **options):
    return {"target": "y", "row_id": "id", "encoders": [{"method": method, "columns": ["shop"]} | options]} | (
        top or {}
    )


OLD, NEW = customers(1), customers(2, first=5001, day=APRIL)
TRAIN = table(OLD)
FOLDS, TIMED = Served.of(TRAIN, spec()), Served.of(TRAIN, spec(top={"time": "day"}))
ANONYMOUS = Served.of(TRAIN, {"target": "y", "encoders": [{"method": "leave_one_out", "columns": ["shop"]}]})
SUMMED = Served(spec(), macro("fit_from_summary", macro("summarize", TRAIN, spec(), "shop"), spec()))
UNLABELLED = [(id, shop, None, day) for id, shop, _, day in NEW]
# The same count of each shop and label, under other ids.
PANEL = [(id + 7000, shop, y, day) for id, shop, y, day in OLD]
PAST = Served.of(TRAIN, spec("past_only", {"time": "day"}, delay={"days": 2}), "2024-03-10 00:00:00")
HISTORY = Served.of(TRAIN, {"time": "day", "encoders": [{"method": "history", "columns": ["shop"]}]})
ORDERS = spec("history", {"time": "day", "events": {"orders": {"time": "day"}}}, events="orders")
EVENTS = Served.of(TRAIN, ORDERS, "2024-04-01 00:00:00", events={"orders": TRAIN})


def as_text(time):
    return Table({"shop": "text", "day": "text"}, [("s1", time)])


def at(time, y=1):
    return Table(TYPES | {"day": "timestamp" if isinstance(time, datetime) else "date"}, [(9000, "s1", y, time)])


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data(name, model, "leak", "allow_leak", everywhere=name in ("a_tenth", "at_the_last_k"))
        for name, model in {
            "training_rows": FOLDS.transform(TRAIN),
            "under_another_name": FOLDS.transform(Model(f"select y, shop, id from {TRAIN} order by y")),
            "without_their_ids": FOLDS.transform(table(OLD, without=["id"])),
            "among_unlabelled_rows": ANONYMOUS.transform(table(OLD, UNLABELLED)),
            "among_labelled_rows": FOLDS.transform(table(OLD, NEW)),
            "among_ids_that_start_again": FOLDS.transform(table(OLD, customers(3))),
            "a_tenth": FOLDS.transform(table(OLD[::10], NEW[:50])),
            "fitted_from_a_summary": SUMMED.transform(TRAIN),
            "three_rows": Served.of(table(OLD[:3]), spec()).transform(table(OLD[:3])),
            "classes": Served.of(TRAIN, spec(top={"classes": [0, 1]})).transform(TRAIN),
            "at_the_last_k": PAST.transform(at(date(2024, 3, 3))),
            "early_but_unlabelled": PAST.transform(at(MARCH, None)),
            "early_without_the_target": PAST.transform(table(OLD[:1], without=["y"])),
            "one_early_row_among_new_ones": PAST.transform(table(UNLABELLED, [(1, "s1", None, MARCH)])),
            "early_as_text": HISTORY.transform(as_text("2024-03-01 23:00:00")),
            "a_past_cut_off_of_events": EVENTS.transform(at(date(2024, 1, 15), None)),
            "later_on_the_day_of_a_date": HISTORY.transform(at(datetime(2024, 3, 1, 23), None)),
        }.items()
    ],
)
def test_stops(built, refusal):
    refusal.check(built)


PASSING = {
    "new_rows": FOLDS.transform(table(NEW)),
    "no_target_column": FOLDS.transform(table(OLD[:5], without=["y", "id"])),
    "all_rows_with_no_target": FOLDS.transform(table(OLD, without=["y", "id"])),
    "allowed": FOLDS.transform(TRAIN, allow_leak=True),
    "ids_start_again": FOLDS.transform(table(customers(3))),
    "rare_target_a_month_on": Served.of(table(customers(4, rate=0.01)), spec()).transform(
        table(customers(5, rate=0.01))
    ),
    "those_who_stayed": FOLDS.transform(table([row for row in OLD if not row[2]])),
    "the_same_labels_a_month_on": TIMED.transform(table(customers(1, day=APRIL))),
    "balanced_panel": FOLDS.transform(table(PANEL)),
    "balanced_panel_from_a_summary": SUMMED.transform(table(PANEL)),
    "target_mean": Served.of(TRAIN, spec("target_mean")).transform(TRAIN),
    "after_the_last_k": PAST.transform(at(date(2024, 3, 4))),
    "after_the_last_k_unlabelled": PAST.transform(at(date(2024, 3, 4), None)),
    "early_but_allowed": PAST.transform(at(MARCH, None), allow_leak=True),
    "no_time_in_the_row": PAST.transform(at(None, None)),
    "later_as_text": HISTORY.transform(as_text("2024-03-02")),
    "text_that_is_no_time": HISTORY.transform(as_text("soon")),
    "early_with_live_events": EVENTS.transform(at(date(2024, 1, 15), None), events={"orders": TRAIN}),
    "early_with_no_past": TIMED.transform(at(date(2024, 1, 15), None)),
    "no_time_column": HISTORY.transform(table(OLD, without=["day"])),
    "time_of_another_kind": HISTORY.transform(Table({"shop": "text", "day": "integer"}, [("s1", 3)])),
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=EVERY_ENGINE if name == "no_target_column" else QUICK_ENGINES) for name in PASSING],
)
def test_goes_on(built, name):
    assert built[PASSING[name]].rows


@pytest.mark.duckdb_only
@pytest.mark.parametrize("size", [2_000, 200_000])
def test_any_tenth_stops_and_the_fitted_table_stays_small(built, size):
    def rows(first, seed):
        columns = f"id, 's' || id % 7 as shop, (hash(id, {seed}) % 5 = 0)::int as y"
        return f"select {columns} from range({first}, {first + size}) as t(id)"

    served = Served.of(Model(rows(0, 1)), spec())
    assert len(built[served.fitted].rows) < 2100
    for part in range(0, 10, 3):
        mixed = Model(f"{rows(0, 1)} where id % 10 = {part} union all {rows(size, 2)}")
        assert "leak" in built[served.transform(mixed)].error
        assert built[served.transform(Model(rows(0, part + 2)))].error is None


@QUICK_ENGINES
def test_rows_after_as_of_are_new_to_the_fit(built):
    served = Served.of(table(OLD, NEW), TIMED.spec, "2024-04-01 00:00:00")
    assert built[served.transform(table(NEW))].rows
    assert "leak" in built[served.transform(TRAIN)].error


TICKS = spec("history", {"time": "id", "row_id": "day"})
TWO_DELAYS = {
    "time": "day",
    "encoders": [HISTORY.spec["encoders"][0] | {"delay": {"days": n}, "suffix": f"d{n}"} for n in (1, 3)],
}
EAST = timezone(timedelta(hours=2))


@pytest.mark.parametrize(
    ("served", "name", "early", "later"),
    [
        pytest.param(PAST, "day", [MARCH, date(2024, 3, 3), "2024-03-03"], [date(2024, 3, 4)], marks=EVERY_ENGINE),
        *(
            pytest.param(*case, marks=QUICK_ENGINES)
            for case in [
                (HISTORY, "DAY", [datetime(2024, 3, 2, 1, tzinfo=EAST)], [datetime(2024, 3, 2), None, 3, "soon"]),
                (EVENTS, "day", [date(2024, 1, 15)], [APRIL, date(2024, 3, 2)]),
                (Served.of(TRAIN, TICKS), "id", [1000, 0.5], [1000.5, MARCH, float("nan")]),
                (Served.of(TRAIN, TWO_DELAYS), "day", [date(2024, 3, 4)], [date(2024, 3, 5)]),
            ]
        ),
    ],
)
def test_the_encoder_stops_on_rows_before_the_fit_and_on_no_others(built, served, name, early, later):
    rows = built[macro("export", served.fitted, served.spec)].rows
    encoder, lenient = Encoder.from_rows(rows), Encoder.from_rows(rows, allow_leak=True)
    timeless = encoder.transform({"shop": "s1"})
    for time in early:
        assert lenient.transform({"shop": "s1", name: time}) == timeless
        for method in (encoder.transform, encoder.explain, encoder.vector):
            with pytest.raises(RowError, match=r"code: before_fit.*allow_leak=True"):
                method({"shop": "s1", name: time})
    assert encoder.transform_many([{"shop": "s1", name: time} for time in later]) == [timeless] * len(later)
