"""Where a number falls: edges in a column's own precision, learned edges, and special values."""

import struct
from decimal import Decimal

import pytest
from harness import macro
from harness.cases import Case, spec_of
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, VERBS, agreements, known, numbered, small_spec, without
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call
from harness.serving import Served

CODE, MEAN = {"code": {"method": "label", "columns": ["band"]}}, {"method": "target_mean", "columns": ["band"]}
TENTHS = [0.1, 0.3, 0.6, 0.7]
LONG = 1735689600000000000


def band(bins, **beside):
    return {"band": {"from": "x", "bins": bins} | beside}


def codes(name, kind, values, bins, expected, **options):
    return known(name, {"x": kind}, values, CODE, {"band_code": expected}, derive=band(bins), **options)


@pytest.mark.parametrize(
    "claim",
    [
        codes(
            "mostly_the_largest", "integer", [0] * 2 + [1] * 10, {"quantiles": 3}, [0] * 2 + [1] * 10, everywhere=True
        ),
        codes("mostly_the_least", "integer", [0] * 10 + [1] * 2, {"quantiles": 3}, [0] * 10 + [1] * 2),
        codes("the_edge_moves_one_value_down", "integer", [1, 2, 3, 3, 3, 3], {"quantiles": 2}, [0, 0, 1, 1, 1, 1]),
        codes("one_value", "integer", [5, 5], {"quantiles": 4}, [0, 0]),
        known(
            "weights_count_as_rows",
            {"x": "integer", "y": "integer", "w": "integer"},
            [(1, 1, 7), (2, 0, 1), (3, 0, 1), (4, 0, 1)],
            {"mean": MEAN},
            {"band_mean": [1, 0, 0, 0]},
            everywhere=True,
            weight="w",
            derive=band({"quantiles": 2}),
        ),
        codes(
            "long_integers",
            "bigint",
            [-LONG - 1, -LONG + 1, LONG, LONG + 1],
            [-LONG, LONG],
            [0, 1, 1, 2],
            everywhere=True,
        ),
        codes("long_decimals", "decimal(25, 2)", [Decimal(LONG), LONG + Decimal(".01")], [LONG], [0, 1]),
        codes("a_64_bit_float_keeps_its_digits", "double", [0.1, 0.10000000149011612], [0.1], [0, 1]),
    ],
)
def test_right_value(built, claim):
    claim.check(built)


def narrowed(number):
    return struct.unpack("f", struct.pack("f", number))[0]


@pytest.mark.parametrize(
    "bins", [TENTHS, pytest.param({"quantiles": 4}, marks=QUICK_ENGINES)], ids=["listed", "learned"]
)
def test_a_32_bit_value_lies_on_its_edge(built, bins):
    """`Encoder` is given the 64-bit numbers that were written."""
    table, spec = numbered({"x": "real"}, TENTHS), small_spec({}, CODE, derive=band(bins))
    assert built[macro("fit_transform", table, spec)].column("band_code", "id") == [0, 1, 2, 3]
    served = Served.of(table, spec)
    assert served.scores(built, table) == {"band_code": [0, 1, 2, 3]}
    assert served.scores(built, numbered({"x": "double"}, map(narrowed, TENTHS))) == {"band_code": [0, 1, 2, 3]}


@QUICK_ENGINES
def test_encoder_tells_long_integers_apart(built):
    table = numbered({"x": "bigint"}, [LONG - 1, LONG, LONG + 1])
    assert Served.of(table, small_spec({}, CODE, derive=band([LONG]))).scores(built, table) == {"band_code": [0, 0, 1]}


CREDIT = {"x": "integer", "y": "integer"}
RATES = numbered(CREDIT, [(x, int(n < bad)) for x, bad in {-9: 1, 10: 12, 20: 8, 30: 4}.items() for n in range(20)])
WOE = {"woe": MEAN | {"statistic": "woe", "smoothing": 0, "monotonic": "auto"}}


@pytest.mark.parametrize(
    ("beside", "expected"),
    [
        pytest.param({}, [-2.156, 0.383, 0.383, 0.383], marks=QUICK_ENGINES),
        pytest.param({"special": [-9]}, [-2.156, 1.194, 0.383, -0.598], marks=EVERY_ENGINE),
    ],
)
def test_a_special_value_stands_outside_the_order_of_bins(built, beside, expected):
    """logit(rate) - logit(25 / 80), with the rates 5%, 60%, 40% and 20%."""
    served = Served.of(RATES, small_spec(CREDIT, WOE, derive=band([0, 10, 20], **beside)))
    assert served.scores(built, numbered(CREDIT, [-9, 10, 20, 30]))["band_woe"] == pytest.approx(expected, abs=0.005)


@QUICK_ENGINES
def test_a_special_value_is_shown_as_itself(built):
    served = Served.of(RATES, small_spec(CREDIT, CODE, derive=band({"quantiles": 3}, special=[-9, 0.5])))
    rows = built[macro("mapping", served.fitted, served.spec)].sorted("value")
    assert [row["level"] for row in rows] == [None, "(-inf, 10]", "(10, 20]", "(20, inf)", "-9"]
    assert served.encoder(built).explain({"x": -9})["band_code"]["level"] == "-9"


def with_scores(table):
    return extended(table, 91, score=("double", lambda rng, row: rng.choice([None, -9.0, 999.0, *range(20)])))


def scored(bins, **settings):
    spec = spec_of(
        {"method": "label", "columns": ["band", ["band", "flag"]]},
        {"method": "out_of_fold", "columns": ["band"], "monotonic": "auto", "smoothing": 1},
        derive={"band": {"from": "score", "bins": bins, "special": [999, -9]}},
        codes="fresh",
        **settings,
    )
    return Case(spec, with_scores(training_table(91)), with_scores(scoring_table(91)))


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("listed", scored([3, 8.5, 12]), without(VERBS, "report", "cross_validation")),
        *agreements("learned", scored({"quantiles": 11}, weight="copies", partition_by="tenant"), VERBS[:3]),
    ],
)
def test_special_values_agree_with_the_reference(built, claim):
    claim.check(built)


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call(
            name, macro("fit", RATES, small_spec(CREDIT, CODE, derive={"band": {"from": "x"} | rule})), "special"
        )
        for name, rule in {
            "text": {"bins": [1], "special": ["none"]},
            "twice": {"bins": [1], "special": [1, 1]},
            "without_bins": {"buckets": 2, "special": [1]},
        }.items()
    ],
)
def test_refused(built, refusal):
    refusal.check(built)
