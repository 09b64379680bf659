"""A level that is served is the level that was fitted, or the query stops."""

from math import nan

import pytest
from harness import Model, macro
from harness.claims import QUICK_ENGINES, known, numbered, small_spec
from harness.refusals import wrong_data
from harness.serving import Served

from dbt_encoders import RowError

COUNT = {"n": {"method": "count", "include_self": False}}
SPEC = small_spec({}, COUNT)
TAGS = small_spec({}, {"n": COUNT["n"] | {"columns": ["tag"]}}, derive={"tag": {"from": "x", "tokens": "array"}})
OF_TEXT = Served.of(numbered({"x": "text[]"}, [(["007"],)]), TAGS)


def from_elsewhere(kind, values):
    """As if another engine had fitted it."""
    table = numbered({"x": kind}, values)
    columns = "format_version, row_kind, encoding, section_count, partition_key, level_key, train_rows, value, fit_id"
    signature = "case when row_kind = 'engine' then 'another' else signature end as signature"
    return Served(SPEC, Model(f"select {columns}, {signature} from {macro('fit', table, SPEC)}")).transform(table)


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data("fractions", from_elsewhere("double", [0.00001]), "floats", "another", everywhere=True),
        wrong_data("nan", from_elsewhere("double", [1.0, nan]), "floats", "another", everywhere=True),
        wrong_data(
            "numbers_in_an_array",
            OF_TEXT.transform(numbered({"x": "integer[]"}, [([7],)])),
            "another family of type",
            everywhere=True,
        ),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)


@QUICK_ENGINES
def test_whole_floats_read_alike_on_every_engine(built):
    assert built[from_elsewhere("double", [2.0, 2.0])].column("x_n") == [2, 2]


@pytest.mark.engines("trino")
def test_reals_that_trino_writes_alike_stop(built):
    assert "six digits" in built[macro("fit_transform", numbered({"x": "real"}, [1.0000001, 1.0000002]), SPEC)].error


@pytest.mark.duckdb_only
def test_encoder_refuses_elements_of_another_family(built):
    with pytest.raises(RowError, match="another family of type"):
        OF_TEXT.encoder(built).transform({"x": [7]})


@QUICK_ENGINES
def test_encoder_gives_nan_its_level_unless_it_may_mean_null(built):
    table = numbered({"x": "double"}, [nan, nan, 1.5, None])
    served = Served.of(numbered({"x": "double"}, [nan, nan, 1.5]), SPEC)
    assert served.scores(built, table) == {"x_n": [2, 2, 1, 0]}
    with pytest.raises(RowError, match="both NaN and NULL"):
        Served.of(table, SPEC).encoder(built).transform({"x": nan})


TOWNS = {"x": "text", "region": "text", "y": "double"}
TRAIN = [("a", None, 1), ("b", "north", 0), (None, "north", 0)]
PARENT = {"mean": {"method": "target_mean", "parent": "region", "nulls": "keep", "smoothing": 1}}
# The prior is 1/3, the NULL region (1 + 1/3) / 2 and the north (1/3) / 3.
VALUES = {"x_mean": [5 / 6, 1 / 18, None]}


@pytest.mark.parametrize("claim", [known("trained", TOWNS, TRAIN, PARENT, VALUES)])
def test_a_null_parent_is_a_level_even_where_nulls_are_kept(built, claim):
    claim.check(built)
    served = Served.of(numbered(TOWNS, TRAIN), small_spec(TOWNS, PARENT))
    scores = served.scores(built, numbered(TOWNS, [*TRAIN, ("new", None, None)]))
    assert scores["x_mean"] == pytest.approx([*VALUES["x_mean"], 2 / 3])
