"""The key `combine`, in the verbs and in `Encoder`. The operations come from the macros' own table."""

import itertools
import math

import pytest
import reference
from harness import Table, given, macro
from harness.cases import DERIVE, DERIVED_FROM, Case
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, VERBS, agreements, numbered
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served
from reference.numbers import combined

from dbt_encoders import Compiler, RowError
from dbt_encoders.compiler.host import Host

OPERATIONS = sorted(Host("duckdb").macros._operations())
EXTREMES = [0.0, -0.1, 3.0, 1e-200, 1e200, 1e308, -1e308, math.inf, math.nan, None]
PAIRS = numbered({"a": "double", "b": "double"}, itertools.product(EXTREMES, repeat=2))
EACH = {"combine": {f"a_{operation}": {operation: ["a", "b"]} for operation in OPERATIONS}}


@EVERY_ENGINE
@given(served=Served.of(PAIRS, EACH))
def test_every_operation_on_extreme_numbers(built, served):
    expected = [tuple(combined(operation, row["a"], row["b"]) for operation in OPERATIONS) for row in PAIRS.rows]
    assert served.exact_scores(built, PAIRS) == expected


TIME = ("integer", lambda rng, row: rng.randrange(20))
TRAIN, TEST = (extended(each(95), 95, tick=TIME, **DERIVED_FROM) for each in (training_table, scoring_table))
SPEC = {
    "target": "amount",
    "row_id": "id",
    "partition_by": "tenant",
    "derive": {"income": DERIVE["band"]},
    "keep": ["income"],
    "encoders": [
        {"method": "count", "columns": ["head"]},
        {"method": "number", "columns": ["born"]},
        {"method": "group", "columns": ["head"], "statistics": [{"mean": "income"}, {"max": "tick"}]},
        {"method": "out_of_fold", "columns": ["income"], "smoothing": 2},
    ],
    "combine": {
        "over": {"difference": ["income", "head_group_mean_income"]},
        "whole_ratio": {"ratio": ["tick", "head_count_encoded"]},
        "scaled": {"ratio": ["over", "head_group_max_tick"]},
        "flagged": {"product": ["flag", "born_number"]},
        "priced": {"sum": ["price", "income_out_of_fold_encoded"]},
    },
}
ENTRIES = [entry for entry in SPEC["encoders"] if entry["method"] != "number"]
SUMMARISED = SPEC | {"encoders": ENTRIES, "combine": {"over": SPEC["combine"]["over"]}}
PAST = {
    "time": "tick",
    "encoders": [{"method": "history", "columns": ["head"], "windows": [4, 13]}],
    "combine": {"pace": {"ratio": ["head_history_count_4", "head_history_count_13"]}},
}


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("mixed", Case(SPEC, TRAIN, TEST), [*(v for v in VERBS if v != "summary"), "drift"]),
        *agreements("summarised", Case(SUMMARISED, TRAIN, TEST), ["summary"]),
        *agreements("past", Case(PAST, TRAIN, TEST), ["point_in_time"]),
    ],
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


@QUICK_ENGINES
@given(served=Served.of(TRAIN, SPEC))
def test_encoder_gives_the_same_bits_and_explains_them(built, served):
    served.exact_scores(built, TEST)
    encoder, row = served.encoder(built), TRAIN.rows[0] | {"tick": 6}
    assert encoder.features == Compiler().features(SPEC) == ["income", *reference.output_names(SPEC)]
    count = encoder.transform(row)["head_count_encoded"]
    operands = {"tick": 6, "head_count_encoded": count}
    assert encoder.explain(row)["whole_ratio"] == {
        "value": 6 / count,
        "level": None,
        "rule": "ratio",
        "operands": operands,
    }
    with pytest.raises(RowError, match="'tick' holds '6'"):
        encoder.transform(row | {"tick": "6"})


ORDERS = Table({"head": "text", "tick": "integer"}, [("a", 1), ("a", 8), ("a", 9), ("b", 1)])
ASKED = numbered({"head": "text", "tick": "integer"}, [("a", 10), ("b", 10), ("c", 10)])
OF_ORDERS = PAST | {
    "events": {"orders": {}},
    "encoders": [PAST["encoders"][0] | {"events": "orders", "suffix": "history"}],
}
EVENTS = {"orders": ORDERS}
WITH_NUMBER = OF_ORDERS | {"encoders": [*OF_ORDERS["encoders"], {"method": "number", "columns": ["tick"]}]}
FITS = [Served.of(ASKED, spec, as_of=10, events=EVENTS) for spec in (OF_ORDERS, WITH_NUMBER)]


@QUICK_ENGINES
@pytest.mark.parametrize(
    "model",
    [
        macro("fit_transform", ASKED, OF_ORDERS, EVENTS),
        FITS[0].transform(ASKED),
        *(each.transform(ASKED, events=EVENTS) for each in FITS),
    ],
    ids=["training", "served", "live", "live beside a number"],
)
def test_outputs_of_events_are_operands(built, model):
    assert built[model].column("pace", "id") == [2 / 3, 0, None]


@pytest.mark.duckdb_only
@given(model=macro("compare", macro("fit_transform", PAIRS, EACH), EACH, macro("fit_transform", PAIRS, EACH)))
def test_compare_and_outputs_take_them(built, model):
    assert built[model].column("encoding", "encoding") == sorted(EACH["combine"])
    assert Compiler().outputs(EACH)[2]["description"] == "The value of a divided by b."


@pytest.mark.duckdb_only
def test_the_order_does_not_depend_on_that_of_the_mapping():
    backwards = SPEC | {"combine": dict(reversed(SPEC["combine"].items()))}
    names = ["flagged", "over", "priced", "whole_ratio", "scaled"]
    assert Compiler().features(SPEC)[-5:] == Compiler().features(backwards)[-5:] == names


def combining(**rules):
    return macro("fit_transform", TRAIN, SPEC | {"derive": DERIVE, "combine": rules})


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("the target", combining(x={"ratio": ["tick", "Amount"]}), "combine", "target", "leaks"),
        wrong_call("derived", combining(x={"sum": ["tick", "band"]}), "combine", "derived"),
        wrong_call("itself", combining(x={"sum": ["tick", "x"]}), "read itself"),
        wrong_call("each other", combining(x={"sum": ["z", "z"]}, z={"sum": ["tick", "x"]}), "x, z", "read itself"),
        wrong_call("an output's name", combining(born_number={"sum": ["tick", "tick"]}), "already made"),
        wrong_call("a kept name", combining(income={"sum": ["tick", "tick"]}), "keep", "already"),
        wrong_call("one operand", combining(x={"sum": ["tick"]}), "for x", "two columns"),
        wrong_call("a constant", combining(x={"sum": ["tick", 1]}), "for x", "two columns"),
        wrong_call("another operation", combining(x={"power": ["tick", "tick"]}), "one of sum"),
        wrong_call("too many", combining(**{f"x{n}": {"sum": ["tick", "tick"]} for n in range(500)}), "at most 500"),
        wrong_data("text", combining(x={"sum": ["tick", "tail"]}), "tail", "no number"),
    ],
)
def test_refusals(built, refusal):
    refusal.check(built)


@pytest.mark.duckdb_only
@given(model=combining(clicks={"sum": ["tick", "tick"]}))
def test_the_name_of_an_input_column_is_not_quietly_changed(built, model):
    assert "clicks" in built[model].error
