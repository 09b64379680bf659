"""The method `number`, in the verbs and in `Encoder`."""

from datetime import date, datetime, time, timedelta

import numpy as np
import pandas as pd
import pytest
from harness import ENGINE, Model, Table, given, macro
from harness.cases import Case, spec_of
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, VERBS, agreements, numbered, without
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served

from dbt_encoders import RowError

# Each text, with its number under a decimal point and under a decimal comma.
TEXTS = {
    "$1,200.50": (1200.5, None),
    "1.200,50 €": (None, 1200.5),
    "1,200": (1200, 1.2),
    "74 bhp": (74, 74),
    " 23.4 km/l\r\n": (23.4, None),
    "-12.5%": (-12.5, None),
    "-£3": (-3, -3),
    "US$ -0.1": (-0.1, None),
    "+7": (7, 7),
    "\u22128 °C": (-8, -8),
    "Rs. 1,20,000": (120_000, None),
    "1\u00a0234\u202f567": (1_234_567, 1_234_567),
    "1'234": (1234, 1234),
    "80m2": (80, 80),
    "1500円": (1500, 1500),
    ".5": (0.5, None),
    "5.": (5, None),
    "007": (7, 7),
    "1e-05": (1e-5, 1e-5),
    "0.30000000000000004": (0.30000000000000004, None),
    "0,123": (None, 0.123),
    **dict.fromkeys(["", "?", "bhp", "-", "--5", "nan", "inf", "1e999", "9" * 400, "0x1F", "1_000"], (None, None)),
    **dict.fromkeys(["A12", "3-4", "5 ft 11", "10+", "1.2.3", "1½", "1|", "2024-01-31", "13:00", None], (None, None)),
}
WRITTEN = numbered({"x": "text"}, list(TEXTS))
BOTH = {
    "encoders": [
        {"method": "number", "columns": ["x"]},
        {"method": "number", "columns": ["x"], "decimal": ",", "suffix": "comma"},
    ]
}


@EVERY_ENGINE
@given(served=Served.of(WRITTEN, BOTH))
def test_texts(built, served):
    assert dict(zip(TEXTS, served.exact_scores(built, WRITTEN), strict=True)) == TEXTS


def numbers_of(*columns):
    return {"encoders": [{"method": "number", "columns": list(columns)}]}


TYPED = numbered(
    {"born": "date", "seen": "timestamp", "size": "double", "flag": "boolean"},
    [
        (date(1970, 1, 3), datetime(1969, 12, 31, 18), 1.5, True),
        (None, datetime(2024, 2, 29, 1, 2, 3, 4000), np.nan, None),
    ],
)
OF_TYPES = Served.of(TYPED, numbers_of("born", "seen", "size", "flag"))


@QUICK_ENGINES
@given(served=OF_TYPES)
def test_dates_are_days_and_numbers_stay(built, served):
    assert served.exact_scores(built, TYPED) == [(2, -0.25, 1.5, 1), (None, 1709168523004 / 86400000, None, None)]


@pytest.mark.duckdb_only
@given(served=OF_TYPES)
def test_a_request_holds_iso_text_and_anything_else_stops(built, served):
    encoder, row = served.encoder(built), {"born": "1970-01-03", "seen": "1970-01-01T08:00+02:00", "size": 1, "flag": 0}
    assert encoder.vector(row) == [2, 0.25, 1, 0]
    assert encoder.explain(row)["born_number"] == {"value": 2, "level": "1970-01-03", "rule": "number"}
    for wrong in ({"born": "1/3/1970"}, {"born": 2}, {"seen": time(6)}, {"size": date(1970, 1, 3)}):
        with pytest.raises(RowError, match=f"{next(iter(wrong))!r} holds .* Pass a"):
            encoder.transform(row | wrong)


SPAN = {"spark": "interval '-1 02:00:00.5' day to second", "trino": "interval '-1 02:00:00.5' day to second"}.get(
    ENGINE, "cast('0-0 -1 -2:0:0.5' as interval)" if ENGINE == "bigquery" else "interval '-26:00:00.5'"
)
# Spark has no time of day.
CLOCK = "interval '0 13:05:00.25' day to second" if ENGINE == "spark" else "time '13:05:00.25'"
TIMES = Model(
    f"select id, case when id = 0 then {SPAN} end as span, case when id = 0 then {CLOCK} end as clock from {TYPED}"
)


@EVERY_ENGINE
@given(served=Served.of(TIMES, numbers_of("span", "clock")))
def test_durations_and_times_of_day_are_seconds(built, served):
    scored = Model(f"select id, span_number, clock_number from {served.transform(TIMES)}")
    assert [list(row.values()) for row in built[scored].sorted("id")] == [[0, -93600.5, 47100.25], [1, None, None]]
    encoder, span = served.encoder(built), timedelta(seconds=-93600.5)
    for each in (span, pd.Timedelta(span), np.timedelta64(span).astype("m8[ns]"), "-P1DT2H0.5S"):
        for clock in (time(13, 5, 0, 250000), "13:05:00.25"):
            assert encoder.vector({"span": each, "clock": clock}) == [-93600.5, 47100.25]
    with pytest.raises(RowError, match="Pass a timedelta"):
        encoder.vector({"span": "26 hours", "clock": None})


ODD = Model(
    "select interval '1 year 1 month' as span, cast('infinity' as date) as never, "
    "cast('13:00:00+01' as timetz) as clock, cast('1970-01-01 07:00:00+01' as timestamptz) as zoned"
)


@QUICK_ENGINES
@given(model=macro("fit_transform", ODD, numbers_of("span", "never", "clock", "zoned")))
def test_months_infinity_and_zones(built, model):
    outputs = Model(f"select span_number, never_number, clock_number, zoned_number from {model}")
    assert list(built[outputs].rows[0].values()) == [390 * 86400, None, 13 * 3600, 0.25]


def engine(rng, row):
    number = rng.choice(["{:,.2f}", "{:.0f}", "{:,.0f}", "{:.1f}.1"]).format(rng.uniform(0, 10 ** rng.randrange(8)))
    return rng.choice(["", "", "$", "-€", "£-", "no "]) + number + rng.choice(["", "", " cc", "%", " x2", "!"])


def with_numbers(table):
    moment = ("timestamp", lambda rng, row: datetime(2024, 1, 1) + timedelta(seconds=rng.randrange(10**8)))
    return extended(table, 91, engine=("text", engine), moment=moment)


TRAIN, TEST = with_numbers(training_table(91)), with_numbers(scoring_table(91))
NUMBERS = {"method": "number", "columns": ["engine", "born", "price"]}
MIXED = spec_of(
    NUMBERS,
    {"method": "out_of_fold", "columns": ["head", "born"]},
    {"method": "number", "columns": ["engine", "moment"], "decimal": ","},
    {"method": "count", "columns": ["tail"]},
    partition_by="tenant",
    keep=["price"],
)
PAST = spec_of({"method": "history", "columns": ["head"]}, NUMBERS, time="moment")


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("mixed", Case(MIXED, TRAIN, TEST), [*without(VERBS, "summary"), "drift"]),
        *agreements("alone", Case(spec_of(NUMBERS), TRAIN, TEST), ["fit_transform", "cross_validation", "report"]),
        *agreements("past", Case(PAST, TRAIN, TEST), ["point_in_time"]),
    ],
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


def encoded(**entry):
    derive = {"year": {"from": "born", "part": "year"}}
    return macro("fit_transform", TRAIN, spec_of(NUMBERS | entry, derive=derive))


AS_TEXT = Table(TYPED.types | {"born": "text"}, [(0, "1970-01-03", datetime(2024, 1, 1), 1, True)])


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("the target", encoded(columns=["amount"]), "target", "leaks"),
        wrong_call("a cross", encoded(columns=[["head", "tail"]]), "does not take", "cross"),
        wrong_call("derived", encoded(columns=["year"]), "does not take year"),
        wrong_call("another decimal", encoded(decimal=";"), "decimal", "in quotes"),
        wrong_call("an option of levels", encoded(nulls="keep"), "does not take", "nulls"),
        wrong_call("a summary", macro("summarize", TRAIN, MIXED, "own_fold"), "number", "summary"),
        wrong_data("a date that became text", OF_TYPES.transform(AS_TEXT), "born", "days, now plain"),
    ],
)
def test_refusals(built, refusal):
    refusal.check(built)
