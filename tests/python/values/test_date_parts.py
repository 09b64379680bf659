"""`part`: the year, month, day, weekday, hour or day of the year, as Python's calendar gives them."""

from datetime import date, datetime, timedelta

import pytest
from harness import Model, call, macro
from harness.cases import Case, spec_of
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, agreements, numbered
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served
from harness.warehouse import ZONE
from reference.derived import date_part

PARTS = ["year", "month", "day", "weekday", "hour", "day_of_year"]
# Around a new year, a leap day, and the hours that Oslo skips and repeats.
TIMES = [
    datetime(2023, 12, 31, 23, 59, 59, 999999),
    datetime(2024, 2, 29, 23, 30),
    datetime(2024, 3, 31, 1, 30),
    datetime(2024, 10, 27, 0, 30),
    datetime(2024, 10, 27, 1, 30),
    datetime(1969, 7, 20, 20, 17),
    None,
]


def labels(parts, **beside):
    derive = {f"t_{part}": {"from": "t", "part": part} | beside for part in parts}
    return {"derive": derive, "encoders": [{"method": "label", "columns": list(derive), "suffix": "n"}]}


def expected(values, parts, zone="UTC"):
    return {f"t_{part}_n": [date_part(value, part, zone) if value else -1 for value in values] for part in parts}


@pytest.mark.parametrize(
    "zone", [pytest.param("UTC", marks=QUICK_ENGINES), pytest.param("Europe/Oslo", marks=EVERY_ENGINE)]
)
def test_label_is_the_part_itself_seen_or_not(built, zone):
    table = numbered({"t": "timestamp"}, TIMES)
    served = Served.of(numbered({"t": "timestamp"}, TIMES[:2]), labels(PARTS, zone=zone))
    assert served.scores(built, table) == expected(TIMES, PARTS, zone)


@QUICK_ENGINES
def test_a_date_is_the_same_day_in_every_zone(built):
    days, parts = [date(2024, 1, 1), date(2024, 12, 29)], PARTS[:4]
    served = Served.of(numbered({"t": "date"}, days), labels(parts, zone="America/New_York"))
    assert served.scores(built, numbered({"t": "date"}, days)) == expected(days, parts)


@QUICK_ENGINES
def test_an_instant_is_read_in_utc_whatever_the_session(built):
    table = numbered({"t": "timestamptz"}, ["2024-01-01 01:00:00+03:00"])
    model = Model(call("fit_transform", table, labels(["day", "hour"])), settings={ZONE: "Asia/Tokyo"})
    assert built[Model(f"select t_day_n, t_hour_n from {model}")].rows == [{"t_day_n": 31, "t_hour_n": 22}]


def dated(table):
    return extended(table, 95, at=("timestamp", lambda rng, row: TIMES[1] + timedelta(hours=rng.randrange(900))))


SPEC = spec_of(
    {"method": "label", "columns": ["hour", ["hour", "flag"]]},
    {"method": "labelcount", "columns": ["hour"]},
    {"method": "out_of_fold", "columns": ["weekday", ["weekday", "head"]]},
    {"method": "one_hot", "columns": ["weekday"], "levels": [6, 7]},
    derive={
        "hour": {"from": "at", "part": "hour", "zone": "Asia/Kolkata"},
        "weekday": {"from": "at", "part": "weekday"},
    },
)


@pytest.mark.parametrize(
    "claim",
    list(
        agreements(
            "parts",
            Case(SPEC, dated(training_table(95)), dated(scoring_table(95))),
            ["fit_transform", "transform", "summary", "cross_validation"],
        )
    ),
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


def of(kind, value, part, **beside):
    return macro("fit_transform", numbered({"t": kind}, [value]), labels([part], **beside))


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("unknown_part", of("date", None, "week"), "part", "weekday"),
        wrong_call("short_zone", of("date", None, "day", zone="CET"), "zone", "Europe/Oslo"),
        wrong_call("zone_that_is_code", of("date", None, "day", zone="Europe/Oslo' --"), "zone"),
        wrong_data("text", of("text", "2024-01-01", "day"), "no date", "Cast"),
        wrong_data("hour_of_a_date", of("date", date(2024, 1, 1), "hour"), "no hour"),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)
