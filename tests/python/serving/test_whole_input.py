"""`keep`, `features` and `Encoder.vector`: the spec names all that a model reads."""

import math
from decimal import Decimal

import pytest
from harness import Model, Table, call, given, macro
from harness.claims import EVERY_ENGINE, QUICK_ENGINES
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served

from dbt_encoders import Compiler, RowError

TRAIN = Table(
    {"id": "integer", "town": "text", "rooms": "integer", "area": "double", "lift": "boolean", "price": "double"},
    [(1, "a", 2, 40.5, True, 1), (2, "a", 2, None, False, 2), (3, "b", None, 80, None, 6)],
)
ONLY_KEPT = {"target": "price", "row_id": "id", "partition_by": "town", "keep": ["rooms", "lift", "area"]}
SPEC = ONLY_KEPT | {"encoders": [{"method": "count", "columns": ["rooms"]}]}
ROW = {"town": "a", "rooms": 2, "lift": True, "area": Decimal("0.5")}


def vector_of(encoder, row):
    values = encoder.vector(row)
    assert {type(value) for value in values} == {float}
    return [None if math.isnan(value) else value for value in values]


@QUICK_ENGINES
@given(served=Served.of(TRAIN, SPEC))
def test_a_vector_is_the_kept_numbers_and_then_the_outputs(built, served):
    encoder = served.encoder(built)
    assert encoder.features == Compiler().features(SPEC) == ["rooms", "lift", "area", "rooms_count_encoded"]
    assert encoder.inputs == ["area", "lift", "rooms", "town"]
    assert vector_of(encoder, ROW) == [2, 1, 0.5, 2]
    assert vector_of(encoder, {"town": "z", "rooms": None, "LIFT": False, "area": math.nan}) == [None, 0, None, None]
    assert encoder.transform({"town": "a", "rooms": 2}) == {"rooms_count_encoded": 2}
    with pytest.raises(RowError, match="no column 'lift'"):
        encoder.vector({"town": "a", "rooms": 2})
    for area in ("40", 10**400):
        with pytest.raises(RowError, match="'area' holds"):
            encoder.vector(ROW | {"area": area})


@EVERY_ENGINE
@given(served=Served.of(TRAIN, ONLY_KEPT))
def test_a_spec_without_entries_is_served(built, served):
    encoder = served.encoder(built)
    assert (encoder.features, encoder.outputs, encoder.train_rows) == (ONLY_KEPT["keep"], [], 3)
    assert vector_of(encoder, ROW) == [2, 1, 0.5]


@QUICK_ENGINES
@pytest.mark.parametrize(
    "model",
    [
        macro("fit_transform", TRAIN, ONLY_KEPT | {"encoders": []}),
        Served.of(TRAIN, ONLY_KEPT).transform(TRAIN),
        Model(f"select * from ({call('cross_validation', TRAIN, ONLY_KEPT, 3)}) as folded where is_validation"),
    ],
    ids=["fit_transform", "transform", "cross_validation"],
)
def test_a_spec_without_entries_gives_the_rows_back(built, model):
    assert [{name: row[name] for name in TRAIN.types} for row in built[model].sorted("id")] == TRAIN.rows


def kept(*names, **settings):
    return macro("fit", TRAIN, SPEC | {"keep": list(names)} | settings)


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("the target", kept("PRICE"), "keep", "target", "leaks"),
        wrong_call("the target alone", kept("price", encoders=[]), "keep", "target", "leaks"),
        wrong_call("an output", kept("rooms_count_encoded"), "keep", "already"),
        wrong_call("twice", kept("area", "Area"), "keep", "already"),
        wrong_call("derived", kept("band", derive={"band": {"from": "area", "bins": [1]}}), "keep", "derived"),
        wrong_call("no list of entries", kept("area", encoders=1), "encoders"),
        wrong_data("text", kept("area", "town"), "town", "no number"),
        *(wrong_call(verb, macro(verb, TRAIN, ONLY_KEPT), "nothing to") for verb in ("mapping", "sums", "report")),
        *(wrong_call(verb, macro(verb, TRAIN, ONLY_KEPT, "t"), "nothing to") for verb in ("drift", "summarize")),
    ],
)
def test_refusals(built, refusal):
    refusal.check(built)
