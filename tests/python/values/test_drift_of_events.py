"""`drift`, `stable` and `unseen_share` of a spec with `events`."""

import pytest
import reference
from harness import Model, Table, call, given, macro
from harness.claims import QUICK_ENGINES, Claim

SPEC = {
    "time": "t",
    "events": {"moves": {}, "coupons": {}},
    "derive": {"home": {"from": "city", "latest": {"events": "moves", "columns": ["household"]}}},
    "encoders": [
        {"method": "count", "columns": ["home"]},
        {"method": "history", "events": "coupons", "columns": ["household"]},
        {"method": "past_only", "events": "coupons", "columns": ["household"], "target": "used", "delay": 0},
    ],
}
TYPES = {"household": "integer", "t": "integer"}
EVENTS = {
    "moves": Table(TYPES | {"city": "text"}, [(1, 0, "Oslo"), (2, 0, "Oslo"), (3, 0, "Bergen"), (2, 15, "Molde")]),
    "coupons": Table(TYPES | {"used": "integer"}, [(1, 5, 1), (1, 6, 0)]),
}
TRAIN, NOW = (
    Table(TYPES, [(household, time) for household in (1, 2, 3, last)]) for time, last in [(10, 4), (20, None)]
)
FITTED = macro("fit", TRAIN, SPEC, as_of=20, events=EVENTS)


@QUICK_ENGINES
@given(model=macro("drift", NOW, SPEC, FITTED, events=EVENTS))
def test_a_latest_level_is_found_and_an_entity_without_events_is_not_unseen(built, model):
    events = {name: table.rows for name, table in EVENTS.items()}
    Claim(model, lambda: reference.drift(NOW.rows, SPEC, TRAIN.rows, events), ("encoding",)).check(built)
    assert built[model].column("unseen_share", "encoding") == [0.25, 0, 0]


@QUICK_ENGINES
@pytest.mark.parametrize(
    ("model", "failing"),
    [
        (Model(call("test_unseen_share", NOW, SPEC, FITTED, 0.2, events=EVENTS)), 1),
        (Model(call("test_unseen_share", NOW, SPEC, FITTED, 0.25, events=EVENTS)), 0),
        (Model(call("test_unseen_share", NOW, SPEC, FITTED, 1, 0.2, events=EVENTS)), 3),
        (Model(call("test_stable", NOW, SPEC, FITTED, events=EVENTS)), 1),
        (Model(call("test_stable", NOW, SPEC, FITTED, {"home_count_encoded": 9}, events=EVENTS)), 0),
    ],
)
def test_the_tests_take_events(built, model, failing):
    assert len(built[model].rows) == failing


@QUICK_ENGINES
@given(model=macro("drift", NOW, SPEC, FITTED))
def test_without_events_a_latest_level_is_the_fits(built, model):
    assert built[model].column("unseen_share", "encoding") == [0.25, 0, 0]
