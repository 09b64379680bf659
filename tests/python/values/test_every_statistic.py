"""Every statistic, by every way of seeing, through every verb. The cases come from the macros' own tables, so a new row
is tested without being named here. What the macros refuse is left out, and the last tests say that little is."""

import functools
import itertools

import pytest
from harness.cases import Case, spec_of
from harness.claims import agreements
from harness.plans import PLANS
from harness.random_tables import extended, scoring_table, training_table

from dbt_encoders import SpecError
from dbt_encoders.compiler.host import Host

MACROS = Host("duckdb").macros
HISTORY, TARGET = MACROS._options()["statistics"], MACROS._options()["statistic"]
OF_HISTORY = [*HISTORY["choices"], *({name: "amount"} for name in HISTORY["of_column"])]
OF_GROUP = [{name: "amount"} for name in MACROS._options()["figures"]["of_column"]]
OF_TARGET = [*TARGET["choices"], {"quantile": 0.3}]

# Each is an entry's options, and together they reach every sight.
PAST = {
    "all": {"time": "seen_at"},
    "duration": {"time": "seen_at", "windows": [{"hours": 30}], "known_at": "settled_at"},
    "fraction": {"time": "tick", "windows": [5.5], "delay": 1},
    "rows": {"time": "seen_at", "windows": [{"rows": 3}]},
    "late_rows": {"time": "seen_on", "windows": [{"rows": 2}], "known_at": "settled_at", "where": {"flag": [True]}},
    "half_life": {"time": "seen_at", "half_life": {"hours": 20}, "delay": {"hours": 6}},
}
HOLDOUTS = {
    "nothing": {"method": "target_mean"},
    "row": {"method": "leave_one_out"},
    "few_folds": {"method": "out_of_fold"},
    "many_folds": {"method": "out_of_fold", "folds": 12},
    "fixed_smoothing": {"method": "out_of_fold", "folds": 12, "smoothing": 2},
    "future": {"method": "past_only", "time": "seen_at", "delay": 0},
}
GROUPS = {
    "group": {"columns": ["alike", "whole"]},
    "pooled_group": {"columns": [["head", "tail"]], "min_count": 3, "nulls": "keep"},
}
TIMES = {
    name: (kind, lambda rng, row, name=name: rng.choice(TRAIN.rows)[name])
    for name, kind in {"seen_at": "timestamp", "seen_on": "date", "tick": "integer"}.items()
}
TRAIN = training_table(71)
TEST = extended(scoring_table(71), 71, **TIMES)
VERBS = ["fit_transform", "transform", "summary", "point_in_time", "mapping", "cross_validation"]
MACRO_OF = {"summary": "summarize", "transform": "fit", "mapping": "fit"}


def takes(verb, spec):
    arguments = {"summary": {"period": "day"}, "point_in_time": {"events": "events"}}.get(verb, {})
    arguments |= {"as_of": 1} if MACRO_OF.get(verb) == "fit" and "time" in spec["encoders"][0] else {}
    try:
        getattr(MACROS, MACRO_OF.get(verb, verb))("rows", spec, **arguments)
    except SpecError:
        return False
    return True


def entries_of(way):
    if way in PAST:
        return [{"method": "history", "columns": ["head"], "statistics": [each]} | PAST[way] for each in OF_HISTORY]
    if way in GROUPS:
        return [{"method": "group", "statistics": [each]} | GROUPS[way] for each in OF_GROUP]
    return [{"columns": ["head"], "statistic": each} | HOLDOUTS[way] for each in OF_TARGET]


@functools.cache
def taken(way, verb):
    """Each statistic is tried alone, and those that are taken share a spec. The fitted verbs take the same ones."""
    if verb == "mapping":
        return taken(way, "transform")
    return [entry for entry in entries_of(way) if takes(verb, spec_of(entry, target="won"))]


def claims():
    for way, verb in itertools.product(PAST | HOLDOUTS | GROUPS, VERBS):
        if entries := taken(way, verb):
            as_of = {"seen_at": "2024-03-03 09:00:00", "seen_on": "2024-03-03 09:00:00", "tick": 14}
            case = Case(spec_of(*entries, target="won"), TRAIN, TEST, as_of.get(entries[0].get("time")))
            everywhere = [verb] if (way, verb) in EVERYWHERE else []
            yield from agreements(way, case, [verb], everywhere)


# test_events.py runs the other sights on every engine.
EVERYWHERE = {("half_life", "fit_transform"), ("rows", "transform")}


@pytest.mark.parametrize("claim", list(claims()))
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


@pytest.mark.duckdb_only
def test_every_sight_is_reached():
    reached = set()
    for way, (plan, variables) in itertools.product(PAST | HOLDOUTS, PLANS.items()):
        macros = Host("trino" if plan == "spans" else "duckdb", variables).macros
        for entry in taken(way, "fit_transform"):
            lookups = macros._plan(macros._read_spec(spec_of(entry, target="won")), "fit_transform")["lookups"]
            reached |= {lookup["view"]["sight"] for lookup in lookups}
    assert reached == set(MACROS._sight_sql())


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("verb", "step"), [("_fit_transform", "_see_carried"), ("_fit", "_seen_as_of")], ids=["training", "fit"]
)
def test_a_step_refuses_a_need_that_only_the_tables_know(verb, step):
    entry = {"method": "history", "columns": ["head"], "statistics": [{"last": "amount"}], "time": "tick"}
    spec = MACROS._read_spec({"encoders": [entry]})
    for measure in ("last_n", "last_s"):
        spec["tables"]["measures"][measure]["needs"] = "second"
    spec["tables"]["sights"]["as_of"]["also"].append("second")
    spec["tables"]["sights"]["carried"]["only"].append("second")
    with pytest.raises(SpecError, match=f"{step} has no case for second"):
        getattr(MACROS, verb)("rows", spec)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("method", "option"),
    [
        ("count", "scale"),
        ("labelcount", "ties"),
        ("labelcount", "order"),
        ("label", "sort"),
        ("past_only", "statistic"),
    ],
)
def test_a_choice_without_a_row_is_refused(method, option):
    with pytest.raises(SpecError, match="no statistic"):
        MACROS._recipe({"method": method, option: "new"}, MACROS._tables())


@pytest.mark.duckdb_only
def test_what_is_refused():
    def refused(way, verb):
        named = [
            entry.get("statistic") or entry["statistics"][0]
            for entry in entries_of(way)
            if entry not in taken(way, verb)
        ]
        return {each if isinstance(each, str) else next(iter(each)) for each in named}

    assert {way: refused(way, "fit_transform") for way in PAST | HOLDOUTS if refused(way, "fit_transform")} == {
        "rows": {"distinct"},
        "late_rows": {"distinct"},
        "half_life": {"distinct", "since_first", "since_last", "min", "max", "std", "last", "first"},
        "row": {"std", "quantile"},
        "future": {"std", "quantile"},
    }
    assert refused("duration", "summary") == set()
    assert [verb for verb in VERBS for way in GROUPS if refused(way, verb)] == ["point_in_time"] * 2
    assert refused("nothing", "summary") == {"quantile"}
