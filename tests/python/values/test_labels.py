"""`labels`: the rows and targets of a question about the future."""

import random
from datetime import date, datetime, timedelta

import pandas as pd
import polars as pl
import pytest
from harness import Table, macro
from harness.agreement import assert_same_rows
from harness.claims import EVERY_ENGINE, QUICK_ENGINES
from harness.refusals import wrong_call, wrong_data
from reference import questions
from reference.clock import instant

import dbt_encoders

START = datetime(2024, 3, 1)
TIMES = {"made_at": "timestamp", "day": "date", "step": "double"}
TYPES = {"user_id": "bigint", "shop": "text", "amount": "double"} | TIMES


def orders(seed):
    """Times are on a grid of 12 hours, so that events tie, and fall on cut-offs and on the ends of horizons."""
    rng = random.Random(seed)
    steps = [rng.randrange(60) for _ in range(60)]
    return [
        {"user_id": rng.choice([1, 1, 2, 3, 4, 5, None]), "shop": rng.choice(["a", "a", "A", None]), "step": step / 2}
        | {"made_at": (at := START + timedelta(hours=12 * step)), "day": at.date()}
        | {"amount": rng.choice([None, -2.5, 1.0, 7.25, 40.0])}
        for step in steps
    ]


ORDERS = Table(TYPES, orders(1))
TARGETS = {"back": "any_event", "gone": "no_event", "n": "count"} | {
    f"amount_{name}": {name: "amount"} for name in ("sum", "mean", "min", "max")
}
QUESTION = {
    "entity": "user_id",
    "time": "made_at",
    "cut_offs": {"first": "2024-02-28", "every": {"days": 3}},
    "active": {"days": 4},
    "horizon": {"days": 5},
    "targets": TARGETS,
}
AT_NOON = QUESTION | {"cut_offs": {"first": "2024-03-02 12:00:00", "every": {"hours": 36}}}
EVER = {key: value for key, value in QUESTION.items() if key != "active"}
QUESTIONS = {
    "dates_beside_timestamps": QUESTION,
    "timestamps": AT_NOON,
    "timestamps_beside_dates": AT_NOON | {"time": "day"},
    "ever_active": EVER | {"entity": ["shop", "user_id"], "until": "2024-03-20"},
    "listed": QUESTION | {"cut_offs": ["2024-03-09", "2024-03-09", "2024-03-04 00:00:00.000001", "2024-04-01"]},
    "where": QUESTION | {"where": {"shop": ["a", None]}},
    "numbers": QUESTION | {"time": "step", "cut_offs": {"first": -2, "every": 4}, "active": 3, "horizon": 5},
}


def on_the_clock(rows):
    return [row | {name: instant(row[name]) for name in ("cut_off", "known_at")} for row in rows]


def assert_as_the_reference(rows, events, question):
    expected = questions.labels(events, question)
    assert {row["back"] for row in expected} == {0, 1, None}
    assert_same_rows(on_the_clock(rows), expected, ("cut_off", *({"user_id", "shop"} & {*expected[0]})))


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=EVERY_ENGINE if name == "timestamps" else QUICK_ENGINES) for name in QUESTIONS]
)
def test_agrees_with_the_reference(built, name):
    assert_as_the_reference(built[macro("labels", ORDERS, QUESTIONS[name])].rows, ORDERS.rows, QUESTIONS[name])


@EVERY_ENGINE
def test_a_cut_off_is_sql_and_one_with_no_finished_horizon_gives_the_rows_to_score(built):
    question = EVER | {"cut_offs": ["current_date", "date '2024-03-26'"], "targets": {"n": "count"}}
    result = built[macro("labels", ORDERS, question)]
    assert result.types == {"user_id": "bigint", "cut_off": "date", "known_at": "date", "n": "bigint"}
    assert [(row["user_id"], row["n"]) for row in result.sorted("cut_off", "user_id")] == [
        (user, None) for user in [1, 2, 3, 4, 5] * 2
    ]


@pytest.mark.duckdb_only
@pytest.mark.parametrize("name", ["timestamps", "timestamps_beside_dates"])
def test_later_events_never_change_which_rows_a_cut_off_has(built, name):
    cut, question = datetime(2024, 3, 14, 12), QUESTIONS[name] | {"until": "2024-04-01"}
    changed = [row for row in orders(1) if row["made_at"] < cut] + [row for row in orders(2) if row["made_at"] >= cut]
    before, after = (
        {(row["cut_off"], row["user_id"]) for row in built[macro("labels", events, question)].rows}
        for events in (ORDERS, Table(TYPES, changed))
    )
    assert any(cut_off == cut for cut_off, _ in before)
    assert min(before ^ after)[0] > cut


@pytest.mark.duckdb_only
@pytest.mark.parametrize("time", ["made_at", "day"])
def test_each_event_counts_in_the_features_or_in_the_label_and_never_in_both(built, time):
    question = AT_NOON | {"time": time, "horizon": {"days": 40}, "until": "2024-05-05"}
    entry = {"method": "history", "events": "orders", "columns": ["user_id"]}
    spec = {"time": "cut_off", "events": {"orders": {"time": time}}, "encoders": [entry]}
    rows = built[macro("fit_transform", macro("labels", ORDERS, question), spec, events={"orders": ORDERS})].rows
    found = {(row["user_id"], row["n"] + row["user_id_orders_count"]) for row in rows if row["n"] is not None}
    users = [row["user_id"] for row in ORDERS.rows]
    assert found == {(user, users.count(user)) for user in range(1, 6)}


@QUICK_ENGINES
def test_no_events_give_no_rows(built):
    assert built[macro("labels", Table(TYPES, []), QUESTION)].rows == []


@pytest.mark.duckdb_only
def test_a_frame_gives_a_sorted_frame_of_its_kind_and_may_hold_its_dates_as_text():
    question = QUESTION | {"time": "day", "cut_offs": {"first": date(2024, 2, 28), "every": {"days": 3}}}
    frame = pl.DataFrame(ORDERS.rows)
    rows = dbt_encoders.labels(frame, question)
    assert_as_the_reference(rows.to_dicts(), ORDERS.rows, question)
    assert rows.equals(rows.sort("cut_off", "user_id"))
    typed = dbt_encoders.labels(frame.with_columns(pl.col("day").dt.strftime("%m/%d/%Y")).to_pandas(), question)
    pd.testing.assert_frame_equal(typed, rows.to_pandas(), check_dtype=False)


def asked(**changes):
    return macro("labels", ORDERS, {key: value for key, value in (QUESTION | changes).items() if value is not None})


def every(**duration):
    return {"first": "2024-03-02", "every": duration}


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("no_horizon", asked(horizon=None), "horizon: {days: 28}"),
        wrong_call("unknown_target", asked(targets={"y": {"std": "amount"}}), "no_event", "max: a column"),
        wrong_call("no_step", asked(cut_offs={"first": "2024-03-01"}), "every"),
        wrong_call("mixed_units", asked(active=4), "unit"),
        wrong_call("taken_name", asked(targets={"Known_At": "count"}), "two columns", "known_at"),
        wrong_data("late", asked(cut_offs=every(days=7) | {"first": "2025-01-01"}), "finished", "first: 2024-03-02"),
        wrong_data("long_horizon", asked(horizon={"days": 40}), "finished", "horizon: {days: 7}"),
        wrong_data("too_many", asked(cut_offs=every(minutes=3)), "over 10000", "every: {days: 1}"),
        wrong_data("text_time", asked(time="shop"), "shop is text"),
        wrong_data("numeric_time", asked(time="step"), "plain numbers"),
        wrong_data("bad_cut_off", asked(cut_offs=["2024-03-09", "7"]), "cut-off is NULL, or is not a date"),
        wrong_data("hours_of_dates", asked(time="day", horizon={"hours": 12}), "whole days"),
        wrong_data("text_amount", asked(targets={"y": {"sum": "shop"}}), "shop is not a number"),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)
