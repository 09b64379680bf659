"""A wrong history stops with the cause: a wrong spec while compiling, and wrong data in the query."""

import math
from datetime import date

import pytest
from harness import Table, call, given, macro
from harness.refusals import wrong_call, wrong_data

TYPES = {"id": "integer", "city": "text", "shop": "text", "paid_on": "date", "settled": "date"}
TYPES |= {"amount": "double", "churned": "double"}
GOOD = Table(TYPES, [(n, "ab"[n % 2], "s", date(2024, 1, n), date(2024, 2, 1), n / 2, n % 2) for n in range(1, 7)])
DAY = {"days": 1}
AS_OF = "date '2024-01-05'"


def one_row(**values):
    return Table(TYPES, [GOOD.rows[0] | values, *GOOD.rows[1:]])


def all_rows(column, kind, value):
    return Table(TYPES | {column: kind}, [row | {column: value} for row in GOOD.rows])


def spec(method="history", **options):
    return {
        "target": "churned",
        "row_id": "id",
        "time": "paid_on",
        "encoders": [{"method": method, "columns": ["city"], **options}],
    }


def wrong(name, wrong_spec, *words):
    return wrong_call(name, macro("fit_transform", GOOD, wrong_spec), *words)


def beside(entry, whole):
    return whole | {"encoders": [*whole["encoders"], {"columns": ["shop"]} | entry]}


OF_AMOUNT = spec(statistics=[{"sum": "amount"}])
SIGMOID = {"inflection": 1, "steepness": 1}
NEED_AS_OF = {
    "a window": spec(windows=[DAY]),
    "a half-life": spec(half_life=DAY),
    "a half-life of past_only": spec("past_only", half_life=DAY, delay=0),
    "a delayed target": spec("past_only", delay=DAY),
    "since_last": spec(statistics=["since_last"]),
    "since_first": spec(statistics=["since_first"]),
}
WRONG_CALLS = [
    wrong("no time", {"encoders": spec()["encoders"]}, "time", "missing|needs"),
    wrong("target as the spec's time", spec() | {"time": "churned"}, "churned", "target"),
    wrong("past_only without a delay", spec("past_only"), "delay` or `known_at", "delay: 0"),
    wrong("time on count", spec("count", time="paid_on"), "time"),
    wrong("unknown statistic", spec(statistics=["median"]), "median", "since_last"),
    wrong("sum of no column", spec(statistics=["sum"]), "statistics", "sum"),
    wrong("count of a column", spec(statistics=[{"count": "amount"}]), "statistics", "count"),
    wrong("no statistics", spec(statistics=[]), "statistics"),
    wrong("a statistic twice", spec(statistics=["count", "count"]), "city_history_count"),
    *(
        wrong(f"{statistic} of the target", spec(statistics=[{statistic: "churned"}]), "churned", "target")
        for statistic in ("sum", "mean", "distinct")
    ),
    wrong(
        "sum of another entry's target",
        beside({"method": "past_only", "delay": 0, "target": "amount"}, OF_AMOUNT),
        "amount",
        "target",
    ),
    wrong("no windows", spec(windows=[]), "windows"),
    wrong("empty window", spec(windows=[0]), "windows"),
    wrong("window as text", spec(windows=["30d"]), "windows", "30d"),
    wrong("windows of two kinds", spec(windows=[7, DAY]), "windows"),
    wrong("window for windows", spec(window=DAY), "windows"),
    wrong("pooling", spec(min_count=2), "min_count"),
    wrong("smoothing", spec(smoothing=2), "smoothing"),
    wrong("delay and known_at", spec(delay=DAY, known_at="settled"), "delay", "known_at"),
    wrong("half_life and windows", spec(half_life=DAY, windows=[DAY]), "half_life", "windows"),
    wrong("half_life and window", spec("past_only", half_life=DAY, delay=0, window=DAY), "half_life", "window"),
    wrong("half_life of a max", spec(half_life=DAY, statistics=[{"max": "amount"}]), "half_life", "max"),
    wrong("half_life of distinct", spec(half_life=DAY, statistics=[{"distinct": "shop"}]), "half_life", "distinct"),
    wrong("half_life of since_last", spec(half_life=DAY, statistics=["since_last"]), "half_life", "since_last"),
    wrong("half_life of 0", spec(half_life={"days": 0}), "half_life"),
    wrong(
        "half_life without smoothing", spec("past_only", half_life=DAY, delay=0, smoothing=0), "half_life", "smoothing"
    ),
    wrong(
        "half_life with a sigmoid",
        spec("past_only", half_life=DAY, delay=0, smoothing=SIGMOID),
        "half_life",
        "smoothing",
    ),
    wrong("half_life on out_of_fold", spec("out_of_fold", half_life=DAY), "half_life"),
    wrong("refresh of 0", spec(refresh=0), "refresh"),
    wrong("refresh of another kind", spec(refresh=7, windows=[DAY]), "refresh"),
    wrong("refresh on count", spec("count", refresh=DAY), "refresh"),
    *(
        wrong_call(f"fit of {name} without as_of", macro("fit", GOOD, each), "as_of")
        for name, each in NEED_AS_OF.items()
    ),
    wrong_call("refit without as_of", macro("fit_from_summary", GOOD, NEED_AS_OF["since_last"]), "as_of"),
    wrong_call("refit of a delayed target", macro("fit_from_summary", GOOD, NEED_AS_OF["a delayed target"]), "as_of"),
    wrong_call("cross_validation", macro("cross_validation", GOOD, spec()), "history"),
    wrong_call(
        "point_in_time of a count",
        macro("point_in_time", GOOD, beside({"method": "count"}, spec()), GOOD),
        "count",
        "history",
    ),
    wrong_call("point_in_time without events", macro("point_in_time", GOOD, spec()), "events"),
]

NULL_TIME = one_row(paid_on=None)
TEXT_AMOUNT = all_rows("amount", "text", "1")
NUMBERED_CITY = all_rows("city", "integer", 1)
BY_SHOP = spec() | {"partition_by": "shop"}


def served(fitted_spec, new_spec, table=GOOD):
    return macro("transform", table, new_spec, fitted=macro("fit", GOOD, fitted_spec, as_of=AS_OF))


def refitted(summarized_spec, new_spec):
    return macro("fit_from_summary", macro("summarize", GOOD, summarized_spec, "paid_on"), new_spec, as_of=AS_OF)


def asked(rows=GOOD, events=GOOD, asked_spec=OF_AMOUNT):
    return macro("point_in_time", rows, asked_spec, events)


WRONG_DATA = [
    wrong_data(
        "NULL time, fit_transform", macro("fit_transform", NULL_TIME, spec()), "paid_on", "NULL", everywhere=True
    ),
    wrong_data("NULL time, fit", macro("fit", NULL_TIME, spec()), "paid_on", "NULL"),
    wrong_data("NULL time, summarize", macro("summarize", NULL_TIME, spec(), "shop"), "paid_on", "NULL"),
    wrong_data("NULL time of a row asked", asked(rows=NULL_TIME), "paid_on", "NULL"),
    wrong_data("NULL time of an event", asked(events=NULL_TIME), "paid_on", "NULL"),
    wrong_data(
        "text time", macro("fit_transform", all_rows("paid_on", "text", "2024-01-01"), spec()), "paid_on", "text"
    ),
    wrong_data("text time of a row asked", asked(rows=all_rows("paid_on", "text", "2024-01-01")), "paid_on", "text"),
    wrong_data("numeric time asked of dates", asked(rows=all_rows("paid_on", "integer", 3)), "paid_on", "number"),
    wrong_data("days on a numeric time", macro("fit_transform", GOOD, spec(time="id", windows=[DAY])), "id", "number"),
    wrong_data("a number as a date's half-life", macro("fit_transform", GOOD, spec(half_life=3)), "paid_on", "days"),
    wrong_data("a number as a date's refresh", macro("fit_transform", GOOD, spec(refresh=3)), "paid_on", "days"),
    wrong_data(
        "known before its time",
        macro("fit_transform", one_row(settled=date(2023, 1, 1)), spec(known_at="settled")),
        "settled",
        "before",
    ),
    wrong_data("sum of text", macro("fit_transform", TEXT_AMOUNT, OF_AMOUNT), "amount", "text|num", everywhere=True),
    wrong_data("sum of text, fit", macro("fit", TEXT_AMOUNT, OF_AMOUNT), "amount", "text|num"),
    wrong_data("sum of text, summarize", macro("summarize", TEXT_AMOUNT, OF_AMOUNT, "shop"), "amount", "text|num"),
    wrong_data("sum of text, point_in_time", asked(events=TEXT_AMOUNT), "amount", "text|num"),
    wrong_data(
        "mean of dates", macro("fit_transform", GOOD, spec(statistics=[{"mean": "settled"}])), "settled", "date|num"
    ),
    wrong_data(
        "infinite sum", macro("fit_transform", one_row(amount=math.inf), OF_AMOUNT), "amount", "infinite|finite"
    ),
    wrong_data("numbers asked of text", asked(rows=NUMBERED_CITY), "city", "text", "number", everywhere=True),
    wrong_data("text asked of numbers", asked(events=NUMBERED_CITY), "city", "text", "number"),
    wrong_data("partition of another family", asked(all_rows("shop", "integer", 1), GOOD, BY_SHOP), "shop", "number"),
    wrong_data("numbers served from text", served(spec(), spec(), NUMBERED_CITY), "city", "text", "number"),
    wrong_data("fit of another delay", served(spec(), spec(delay=DAY)), "signature"),
    wrong_data("fit of another time", served(spec(), spec(time="settled")), "signature"),
    wrong_data(
        "fit of another half-life",
        served(spec("past_only", half_life=DAY, delay=0), spec("past_only", half_life={"days": 2}, delay=0)),
        "signature",
    ),
    wrong_data("summary of another time", refitted(spec(), spec(time="settled")), "signature"),
    wrong_data("summary without the column", refitted(spec(), OF_AMOUNT), "city_history_sum_amount"),
]


@pytest.mark.parametrize("refusal", [*WRONG_CALLS, *WRONG_DATA])
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)


@pytest.mark.engines("duckdb", "postgres")
@given(model=asked(rows=Table({"id": "integer", "city": "text"}, [(1, "a")])))
def test_table_without_the_time_column_is_refused(built, model):
    assert "paid_on" in built[model].error


@pytest.mark.duckdb_only
def test_wrong_point_in_time_stops_parse(project):
    project.write({"models/features.sql": call("point_in_time", "asked", spec("count"), "events")})
    assert "dbt_encoders in `features`" in project.dbt("parse", check=False).error
