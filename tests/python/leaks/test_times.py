"""`as_of` cuts every method, a date says nothing of its hour, and no rounding lets a row see itself."""

from datetime import date, datetime
from decimal import Decimal

import pytest
from harness import macro
from harness.claims import QUICK_ENGINES, known, numbered, small_spec
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served

COLUMNS = {"x": "text", "t": "integer", "y": "double"}
ROWS = [("a", 1, 1), ("a", 2, 0), ("b", 3, 0), ("a", 4, 9), ("c", 5, 9)]
UNTIMED = {"n": {"method": "count"}, "code": {"method": "label"}, "mean": {"method": "target_mean"}}
BEFORE_4 = {"x_n": [2, 1], "x_code": [0, -1], "x_mean": [0.5, 1 / 3]}
HISTORY = {"h": {"method": "history", "statistics": ["count", "since_last"]}}
PAST = {"method": "past_only", "smoothing": 0}
DAYS = {"x": "text", "t": "date"}
MORNINGS = [("a", datetime(2017, 3, 2, 0, 0, 1)), ("a", datetime(2017, 3, 3, 9))]


def decimals(kind, number):
    columns = {"x": "text", "t": kind, "y": "double"}
    yield known(
        f"refresh_of_a_tenth-{kind}",
        columns,
        [("a", number("1.6"), 0), ("a", number("1.7"), 1)],
        {"p": PAST | {"delay": 0, "refresh": 0.1}},
        {"x_p": [None, 0]},
        time="t",
    )
    yield known(
        f"delay_and_window_of_a_tenth-{kind}",
        columns,
        [("a", number(".7"), 1), ("a", number(".8"), 0)],
        {"d": {"method": "history", "delay": 0.1}, "w": {"method": "history", "windows": [0.1]}},
        {"x_d_count": [0, 0], "x_w_count_0_1": [0, 1]},
        time="t",
        everywhere=kind == "double",
    )


@pytest.mark.parametrize(
    "claim",
    [
        known(
            "as_of_cuts_by_the_time", COLUMNS, ROWS, UNTIMED, BEFORE_4, ["a", "c"], as_of=4, everywhere=True, time="t"
        ),
        known(
            "as_of_cuts_by_the_time_that_entries_share",
            COLUMNS,
            ROWS,
            {"n": {"method": "count"}, "h": {"method": "history", "time": "t", "unseen": -1}},
            {"x_n": [2, 1], "x_h_count": [2, -1]},
            ["a", "c"],
            as_of=4,
        ),
        known(
            "as_of_cuts_the_edges",
            {"x": "integer", "t": "integer"},
            [(1, 1), (2, 1), (8, 5), (9, 5), (10, 5), (11, 5)],
            {"code": {"method": "label", "columns": ["band"]}},
            {"band_code": [0, 1]},
            [1, 2],
            as_of=2,
            time="t",
            derive={"band": {"from": "x", "bins": {"quantiles": 2}}},
        ),
        known(
            "nothing_before_as_of",
            COLUMNS,
            ROWS,
            HISTORY,
            {"x_h_count": [0], "x_h_since_last": [None]},
            ["a"],
            as_of=0,
            time="t",
        ),
        known(
            "as_of_within_the_day_of_a_date",
            DAYS,
            [("a", date(2017, 3, 1)), ("a", date(2017, 3, 2))],
            HISTORY | {"n": {"method": "count"}},
            {"x_h_count": [1], "x_h_since_last": [86400], "x_n": [1]},
            ["a"],
            as_of="2017-03-02 18:00:00",
            everywhere=True,
            time="t",
        ),
        known(
            "known_at_is_a_date",
            {"x": "text", "t": "timestamp", "k": "date"},
            [(*row, date(2017, 3, 2 + day)) for day, row in enumerate(MORNINGS)],
            {"h": {"method": "history", "known_at": "k"}},
            {"x_h_count": [0, 1]},
            time="t",
        ),
        *decimals("double", float),
        *decimals("decimal", Decimal),
    ],
)
def test_right_value(built, claim):
    claim.check(built)


@pytest.mark.engines(..., "bigquery")
def test_a_timestamp_sees_no_event_that_has_the_date_of_its_own_day(built):
    rows, events = numbered(DAYS | {"t": "timestamp"}, MORNINGS), numbered(DAYS, [("a", date(2017, 3, 2))])
    scored = built[macro("point_in_time", rows, small_spec(DAYS, HISTORY, time="t"), events)]
    assert (scored.column("x_h_count", "id"), scored.column("x_h_since_last", "id")) == ([0, 1], [None, 86400])


TRAIN = numbered(COLUMNS | {"pair": "integer"}, [(*row, row[1] // 2 * 2) for row in ROWS])
TIMELESS = small_spec(COLUMNS, UNTIMED, codes="fresh")
SPEC = TIMELESS | {"time": "t"}


def from_summary(spec, period, as_of):
    return macro("fit_from_summary", macro("summarize", TRAIN, spec, period), spec, as_of=as_of)


@pytest.mark.parametrize("spec", [SPEC, pytest.param(TIMELESS, marks=QUICK_ENGINES)], ids=["by_time", "by_period"])
def test_later_periods_of_a_summary_are_left_out(built, spec):
    assert Served(spec, from_summary(spec, "pair", 4)).scores(built, numbered(COLUMNS, ["a", "c"])) == {
        name: pytest.approx(values) for name, values in BEFORE_4.items()
    }


def at_text(text):
    return macro(
        "fit", numbered(DAYS, [("a", date(2017, 3, 1))]), small_spec(DAYS, HISTORY, time="t"), as_of=f"'{text}'"
    )


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data("period_across_as_of", from_summary(SPEC, "pair", 3), "inside a period", "2"),
        wrong_data("period_that_is_no_time", from_summary(TIMELESS, "x", 3), "which periods", "time"),
        wrong_data("no_row_before_as_of", macro("fit", TRAIN, SPEC, as_of=1), "no row", "as_of"),
        wrong_data("named_zone", at_text("2025-03-02 00:00 America/New_York"), "as_of", "offset", everywhere=True),
        wrong_data("short_zone", at_text("2025-03-02 00:00:00 EST"), "as_of", "offset"),
        wrong_call("as_of_without_a_time", macro("fit", TRAIN, TIMELESS, as_of=3), "as_of", "time"),
        wrong_call(
            "unseen_in_point_in_time",
            macro(
                "point_in_time", TRAIN, small_spec(COLUMNS, {"h": {"method": "history", "unseen": 1}}, time="t"), TRAIN
            ),
            "unseen",
        ),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)
