"""Several tables of events, and `latest`."""

import random
from datetime import date, datetime, timedelta

import pytest
import reference
from harness import Model, Table, macro
from harness.agreement import assert_same_rows
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, as_sql, on_each_plan
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served

from dbt_encoders import RowError

START, AS_OF = datetime(2024, 3, 1), "2024-03-15 12:00:00"
CITIES = ["Oslo", "oslo", "Bergen", None]


def tables(seed):
    """Times tie, user 0 has no events, amounts are 1e12 and a few cents, and some orders are known late or never."""
    rng = random.Random(seed)

    def at():
        return START + timedelta(hours=12 * rng.randrange(40))

    def order(time):
        amount = rng.choice([None, *(1e12 + cents / 128 for cents in range(9))])
        paid = rng.choice([None, time, time, time + timedelta(days=3)])
        status = rng.choice(["sent", "returned", None])
        return rng.choice([1, 1, 2, 3, None]), time, paid, amount, status, rng.random() < 0.4, rng.choice("ab")

    rows = [(number, rng.choice([0, 1, 2, 3, None]), at(), rng.choice("ab"), rng.random()) for number in range(40)]
    orders = {"customer_id": "integer", "ordered_at": "timestamp", "paid_at": "timestamp", "amount": "double"}
    return Table(
        {"id": "integer", "user_id": "bigint", "asked_at": "timestamp", "shop": "text", "y": "double"}, rows
    ), {
        "orders": Table(
            orders | {"status": "text", "late": "boolean", "shop": "text"}, [order(at()) for _ in range(70)]
        ),
        "moves": Table(
            {"user_id": "integer", "moved_at": "timestamp", "city": "text", "shop": "text"},
            [(rng.randrange(1, 4), at(), rng.choice(CITIES), rng.choice("ab")) for _ in range(30)],
        ),
        "outages": Table(
            {"city": "text", "began_on": "date", "shop": "text"},
            [(rng.choice(CITIES), at().date(), rng.choice("ab")) for _ in range(30)],
        ),
    }


def of_orders(**options):
    return {"method": "history", "events": "orders", "columns": ["user_id"]} | options


OF_AMOUNT = [{name: "amount"} for name in ("last", "first", "min", "max", "std")]
SPEC = {
    "time": "asked_at",
    "events": {
        "orders": {"time": "ordered_at", "keys": {"user_id": "customer_id"}},
        "moves": {"time": "moved_at"},
        "outages": {"time": "began_on", "keys": {"home": "city"}},
    },
    "derive": {"home": {"from": "city", "latest": {"events": "moves", "columns": ["user_id"]}}},
    "encoders": [
        of_orders(statistics=["count", "since_last", *OF_AMOUNT], windows=[{"days": 4}, {"rows": 3}]),
        of_orders(where={"status": ["returned", None]}, suffix="returns"),
        {"method": "history", "events": "outages", "columns": ["home"], "windows": [{"days": 7}]},
    ],
}
WIDER = SPEC | {
    "partition_by": "shop",
    "encoders": [
        of_orders(statistics=["count", {"std": "amount"}, {"distinct": "status"}], known_at="paid_at"),
        of_orders(statistics=[{"mean": "late"}], half_life={"days": 2}, suffix="faded"),
        of_orders(method="past_only", target="late", delay={"days": 1}),
        {"method": "history", "events": "moves", "columns": ["user_id"], "statistics": ["since_first"]},
        {"method": "history", "events": "outages", "columns": ["home"], "nulls": "keep"},
    ],
}
MIXED = SPEC | {
    "target": "y",
    "row_id": "id",
    "encoders": [
        {"method": "out_of_fold", "columns": ["home", "shop"], "smoothing": 2},
        of_orders(statistics=["count", {"last": "amount"}]),
        {"method": "count", "columns": ["user_id"]},
        {"method": "history", "columns": ["user_id"]},
        {"method": "history", "events": "outages", "columns": ["home"]},
    ],
}
LATE_EVENTS = {
    "time": "asked_at",
    "events": {
        "orders": SPEC["events"]["orders"] | {"known_at": "paid_at"},
        "moves": SPEC["events"]["moves"] | {"delay": {"days": 2}},
        "outages": SPEC["events"]["outages"],
    },
    "derive": SPEC["derive"] | {"state": {"from": "status", "latest": {"events": "orders", "columns": ["user_id"]}}},
    "encoders": [
        of_orders(where={"amount": {"above": 1e12, "below": 1e12 + 5 / 128}}),
        of_orders(where={"amount": {"below": 1e12 + 5 / 128}, "status": ["sent"]}, delay=0, suffix="at_once"),
        {"method": "history", "events": "moves", "columns": ["user_id"], "windows": [{"days": 3}]},
        {"method": "history", "events": "outages", "columns": ["home"]},
        {"method": "one_hot", "columns": ["state"], "levels": ["sent", "returned"]},
    ],
}
HOME_ALONE = SPEC | {
    "encoders": [{"method": "one_hot", "columns": ["home"], "levels": {"a": "Oslo", "b": "oslo", "c": "Bergen"}}]
}
ROWS, EVENTS = tables(1)
SPECS = {"design": SPEC, "wider": WIDER, "mixed": MIXED}


def as_rows(events):
    return {name: table.rows for name, table in events.items()}


def at_as_of(spec):
    """Rows to score at the time of the fit, with their homes as they were then."""
    rows = [row | {"asked_at": datetime.fromisoformat(AS_OF), "y": None} for row in ROWS.rows]
    rows = reference.events.with_latest(rows, spec, as_rows(EVENTS))
    return Table(ROWS.types, rows), Table(ROWS.types | {"home": "text"}, rows)


def planned(name, spec, marks):
    models = on_each_plan(macro("fit_transform", ROWS, spec, events=EVENTS))
    return [pytest.param(spec, model, id=f"{name}-{plan}", marks=marks) for plan, model in models.items()]


@pytest.mark.parametrize(
    ("spec", "model"),
    [
        *planned("design", SPEC, EVERY_ENGINE),
        *planned("wider", WIDER, QUICK_ENGINES),
        *planned("late", LATE_EVENTS, QUICK_ENGINES),
        *planned("mixed", MIXED, QUICK_ENGINES),
    ],
)
def test_training_rows_agree_with_the_reference(built, spec, model):
    assert built[model].columns == [*ROWS.types, *reference.output_names(spec)]
    assert_same_rows(built[model].rows, reference.fit_transform(ROWS.rows, spec, as_rows(EVENTS)))


@pytest.mark.engines("trino")
def test_three_tables_and_63_outputs_fit_the_default_limit_of_stages(built):
    statistics = ["count", "since_last", {"sum": "amount"}, {"mean": "amount"}, *OF_AMOUNT]
    names = ["orders", "tickets", "logins"]
    entries = [
        of_orders(events=name, statistics=statistics, windows=[{"days": 7}, {"rows": 5}, "all"]) for name in names
    ]
    spec = {"time": "asked_at", "events": dict.fromkeys(names, SPEC["events"]["orders"]), "encoders": entries}
    events = dict.fromkeys(names, EVENTS["orders"])
    assert len(reference.outputs(spec)) == 63
    rows = built[macro("fit_transform", ROWS, spec, events=events)].rows
    assert_same_rows(rows, reference.fit_transform(ROWS.rows, spec, as_rows(events)))


@QUICK_ENGINES
@pytest.mark.parametrize("name", ["design", "wider"])
def test_a_fit_serves_what_a_row_at_its_time_gets_live(built, name):
    (asking, with_home), spec = at_as_of(SPECS[name]), SPECS[name]
    expected = reference.point_in_time(asking.rows, spec, as_rows(EVENTS))
    scores = Served.of(ROWS, spec, AS_OF, events=EVENTS).scores(built, with_home)
    served = [{"id": number} | {name: values[number] for name, values in scores.items()} for number in range(40)]
    assert_same_rows(expected, served)


@pytest.mark.parametrize(
    "spec",
    [
        pytest.param(HOME_ALONE, marks=EVERY_ENGINE, id="alone"),
        pytest.param(WIDER, marks=QUICK_ENGINES, id="wider"),
        pytest.param(LATE_EVENTS, marks=QUICK_ENGINES, id="late"),
    ],
)
def test_a_fit_keeps_each_keys_latest_level_so_a_row_needs_only_its_key(built, spec):
    asking = at_as_of(spec)[0]
    live = reference.fit_transform(asking.rows, spec, as_rows(EVENTS))
    keys = Table({"id": "integer", "user_id": "bigint", "shop": "text"}, asking.rows)
    served = Served.of(ROWS, spec, AS_OF, events=EVENTS)
    assert served.scores(built, keys) == {
        name: pytest.approx([row[name] for row in live]) for name in reference.output_names(spec)
    }
    assert built[served.transform(keys)].columns == [*keys.types, *reference.output_names(spec)]


@QUICK_ENGINES
def test_a_row_that_holds_a_latest_level_wins_even_with_null_and_needs_no_key(built):
    rows = Table({"id": "integer", "home": "text"}, [(0, "Bergen"), (1, None)])
    with_key = Table(rows.types | {"user_id": "integer"}, [row | {"user_id": 1} for row in rows.rows])
    for table in (rows, with_key):
        scores = Served.of(ROWS, HOME_ALONE, AS_OF, events=EVENTS).scores(built, table)
        assert list(scores.values()) == [[0, 0], [0, 0], [1, 0]]


@pytest.mark.duckdb_only
def test_encoder_asks_for_the_key_and_refuses_a_row_before_the_stored_level(built):
    encoder = Served.of(ROWS, HOME_ALONE, AS_OF, events=EVENTS).encoder(built)
    assert encoder.inputs == ["user_id"]
    with pytest.raises(RowError, match="before_fit"):
        encoder.transform({"user_id": 1, "asked_at": "2024-03-02 00:00"})


@QUICK_ENGINES
def test_transform_reads_events_that_are_passed_and_the_fit_for_the_rest(built):
    rows = Table(ROWS.types, [row | {"y": None} for row in tables(2)[0].rows])
    known = reference.events.with_latest(rows.rows, MIXED, as_rows(EVENTS))
    expected = reference.transform(known, MIXED, ROWS.rows, AS_OF, as_rows(EVENTS))
    live = reference.fit_transform(rows.rows, MIXED | {"encoders": MIXED["encoders"][1::3]}, as_rows(EVENTS))
    scored = built[Served.of(ROWS, MIXED, AS_OF, events=EVENTS).transform(rows, events=EVENTS, allow_leak=True)]
    assert_same_rows(scored.rows, [_less_home(one) | other for one, other in zip(expected, live, strict=True)])


def _less_home(row):
    return {name: value for name, value in row.items() if name != "home"}


@QUICK_ENGINES
@pytest.mark.parametrize("spec", [SPEC, WIDER], ids=["design", "wider"])
def test_events_at_or_after_a_row_never_change_it(built, spec):
    cut, others = START + timedelta(days=10), tables(3)[1]

    def is_early(name, row):
        return reference.clock.instant(row[spec["events"][name]["time"]]) < reference.clock.instant(cut)

    def changed(name, row):
        return row | ({"amount": -1e15} if name == "orders" else {})

    late = {name: [changed(name, row) for row in others[name].rows if not is_early(name, row)] for name in EVENTS}
    events = {
        name: Table(table.types, [row for row in table.rows if is_early(name, row)] + late[name])
        for name, table in EVENTS.items()
    }
    before, after = (built[macro("point_in_time", ROWS, spec, each)].sorted("id") for each in (EVENTS, events))
    assert_same_rows(*([row for row in rows if row["asked_at"] <= cut] for rows in (after, before)))
    assert before != after


@QUICK_ENGINES
def test_a_table_with_no_rows_gives_nothing_to_see(built):
    events = {name: Table(table.types, []) for name, table in EVENTS.items()}
    expected = reference.point_in_time(ROWS.rows, SPEC, as_rows(events))
    assert {row["user_id_orders_count_4d"] for row in expected} == {0}
    assert_same_rows(built[macro("point_in_time", ROWS, SPEC, events)].rows, expected)
    scores = Served.of(ROWS, SPEC, AS_OF, events=events).scores(built, at_as_of(SPEC)[1])
    assert {name: set(values) for name, values in scores.items()} == {name: {expected[0][name]} for name in scores}


@QUICK_ENGINES
def test_derived_columns_are_made_in_the_events_too(built):
    rows = Table(
        {"id": "integer", "t": "integer", "tags": "text", "size": "double"}, [(0, 5, "a,b", 1), (1, 9, "c", 7)]
    )
    events = Table(
        {"t": "integer", "labels": "text", "size": "integer", "won": "boolean"},
        [(1, "a", 2, True), (2, "b,c", 9, False), (7, "c", 8, True)],
    )
    spec = {
        "time": "t",
        "events": {"bids": {"keys": {"tags": "labels"}}},
        "derive": {"tag": {"from": "tags", "tokens": {"delimiter": ","}}, "band": {"from": "size", "bins": [5.1]}},
        "encoders": [
            {"method": "past_only", "events": "bids", "columns": ["tag"], "target": "won", "delay": 0, "smoothing": 0},
            {"method": "history", "events": "bids", "columns": ["band"]},
        ],
    }
    expected = [
        {"id": 0, "tag_past_only_encoded_mean": 0.5, "band_bids_count": 1},
        {"id": 1, "tag_past_only_encoded_mean": 0.5, "band_bids_count": 2},
    ]
    assert_same_rows(built[macro("point_in_time", rows, spec, {"bids": events})].rows, expected)


@QUICK_ENGINES
def test_a_missing_column_is_reported_with_its_table(built):
    error = built[macro("fit_transform", ROWS, SPEC, events=EVENTS | {"orders": EVENTS["moves"]})].error
    assert "orders" in error.split("LINE")[0]
    assert "_enc_source" not in error.split("LINE")[0]


def with_orders(**changes):
    """The first order, with columns of another (type, value)."""
    types = EVENTS["orders"].types | {name: kind for name, (kind, _) in changes.items()}
    row = EVENTS["orders"].rows[0] | {name: value for name, (_, value) in changes.items()}
    return macro("fit_transform", ROWS, SPEC, events=EVENTS | {"orders": Table(types, [row])})


def entry(**options):
    return macro("fit_transform", ROWS, SPEC | {"target": "y", "encoders": [of_orders(**options)]}, events=EVENTS)


def recalled(types, row, spec=HOME_ALONE, kept="true"):
    fitted = Served.of(ROWS, HOME_ALONE, AS_OF, events=EVENTS).fitted
    return macro("transform", Table(types, [row]), spec, Model(f"select * from {fitted} where {kept}"))


KEY = {"user_id": "integer"}
DELAYED = HOME_ALONE | {"events": LATE_EVENTS["events"]}
LATE = Table(at_as_of(SPEC)[1].types, [(0, 1, datetime(2024, 3, 2), "a", None, "Oslo")])


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("not_passed", macro("fit", ROWS, SPEC, as_of=as_sql(AS_OF)), "orders", "not passed"),
        wrong_call("not_named", macro("fit_transform", ROWS, SPEC, events=EVENTS | {"x": ROWS}), "x", "do not name"),
        wrong_call("one_relation", macro("point_in_time", ROWS, SPEC, ROWS), "map each"),
        wrong_call("unknown_table", entry(events="order"), "order", "orders, moves"),
        wrong_call("where_on_a_target", entry(where={"y": [1]}), "where", "target"),
        wrong_call("no_number_between", entry(where={"amount": {"above": 2, "below": 1}}), "between"),
        wrong_data("bounds_on_text", entry(where={"status": {"above": 2}}), "orders.status", "not a number"),
        wrong_call("unseen", entry(unseen=0), "unseen"),
        wrong_call("distinct_of_rows", entry(statistics=[{"distinct": "status"}], windows=[{"rows": 2}]), "rows"),
        wrong_call("no_rows", entry(windows=[{"rows": 0}]), "whole number"),
        wrong_call("summary", macro("summarize", ROWS, SPEC, "id"), "events"),
        wrong_call("cross_validation", macro("cross_validation", ROWS, MIXED), "events"),
        wrong_data("text_key", with_orders(customer_id=("text", "1")), "orders.customer_id", "family", "user_id"),
        wrong_data("numeric_time", with_orders(ordered_at=("integer", 1)), "orders.ordered_at", "number"),
        wrong_data("null_time", with_orders(ordered_at=("date", None)), "orders.ordered_at", "NULL"),
        wrong_data("text_amount", with_orders(amount=("text", "1")), "orders.amount", "not a number"),
        wrong_data("no_key", recalled({"id": "integer"}, (1,)), "neither home nor user_id"),
        wrong_data("key_as_text", recalled({"user_id": "text"}, ("1",)), "user_id", "family"),
        wrong_data("before_its_level", recalled(KEY | {"asked_at": "date"}, (1, START.date())), "before_fit"),
        wrong_data("other_rule", recalled(KEY, (1,), DELAYED), "no latest home", "fit again"),
        wrong_data("older_fit", recalled(KEY, (1,), kept="row_kind not like 'latest%'"), "no latest home"),
        wrong_data("lost_levels", recalled(KEY, (1,), kept="row_kind <> 'latest'"), "missing rows"),
        wrong_data("row_before_the_fit", Served.of(ROWS, SPEC, AS_OF, events=EVENTS).transform(LATE), "future"),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)


@pytest.mark.duckdb_only
def test_equals_pandas(built):
    import pandas as pd

    rng = random.Random(5)
    days = sorted(rng.sample(range(300), 60))
    rows = [(n, rng.choice("ab"), date(2024, 1, 1) + timedelta(day), rng.random()) for n, day in enumerate(days)]
    table = Table({"id": "integer", "x": "text", "day": "date", "v": "double"}, rows)
    statistics = [{name: "v"} for name in ("min", "max", "std", "last")]
    spec = {"time": "day", "encoders": [{"method": "history", "columns": ["x"], "statistics": statistics}]}
    spec["encoders"][0]["windows"] = [{"days": 20}, {"rows": 4}]
    ours = pd.DataFrame(built[macro("fit_transform", table, spec)].sorted("id")).astype({"x_history_last_v": float})

    frame = pd.DataFrame(table.rows).assign(day=lambda each: pd.to_datetime(each["day"]))
    last = pd.merge_asof(frame, frame, on="day", by="x", allow_exact_matches=False)["v_y"]
    pd.testing.assert_series_equal(ours["x_history_last_v"], last, check_names=False)
    for _, own in frame.groupby("x"):
        by_time = own.set_index("day")["v"].rolling("20D", closed="left")
        for name, window in {"20d": by_time, "4r": own["v"].shift().rolling(4, min_periods=1)}.items():
            for statistic, values in {"min": window.min(), "max": window.max(), "std": window.std(ddof=0)}.items():
                got = ours.loc[own.index, f"x_history_{statistic}_v_{name}"].astype(float)
                assert list(got) == pytest.approx(list(values), nan_ok=True, abs=1e-7)
