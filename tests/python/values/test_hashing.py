"""Splits, folds and noise follow the documented hash on every engine. These values may never change."""

from datetime import date
from decimal import Decimal
from itertools import combinations
from statistics import mean

import pytest
import reference
from harness import Model, Table, call, given, macro
from harness.agreement import assert_same_rows
from harness.random_tables import training_table
from scipy.stats import chi2_contingency, chisquare, kstest
from scipy.stats.contingency import crosstab

KEYS = Table(
    {"id": "bigint", "word": "text", "rounded": "double", "price": "decimal", "flag": "boolean", "born": "date"},
    [
        (position - 3, word, 10.0**position, Decimal(position) / 4, position % 3 == 0, date(2020, 2, position + 1))
        for position, word in enumerate(
            ["a", "A", "a ", "", "null", "|", "~", "~p", "~t", "~|", "it's", "\\", "\n", "\u00e9", "\U0001f600"]
        )
    ],
)
BY = [*([column] for column in KEYS.types), ["word", "id"], ["id", "word"]]
PARTS = {"train": 0.5, "it's held out": 0.3, "test": 0.2}

MANY = Table(
    {"id": "integer", "shop": "text", "number": "integer", "zero": "integer"}, [(n, "a", n, 0) for n in range(600)]
)
# With one level and a copy of the id as target, an out-of-fold value is the mean id of the other folds. A mean of 0
# plus noise of 1 is the normal draw itself.
NOISE = {"method": "target_mean", "columns": ["shop"], "target": "zero", "noise": 1, "noise_type": "additive"}
STREAMS_SPEC = {
    "target": "number",
    "row_id": "id",
    "encoders": [
        {"method": "out_of_fold", "columns": ["shop"], "suffix": "others"},
        NOISE | {"suffix": "z"},
        NOISE | {"suffix": "z2"},
    ],
}
FIFTHS = dict.fromkeys("abcde", 0.2)
STREAMS = Model(f"""
    with encoded as ({call("fit_transform", MANY, STREAMS_SPEC)})
    select *, {call("fold", "id")} as fold, {call("split", "id", FIFTHS)} as part from encoded
""")


def hashed(expressions):
    selected = ", ".join(f"{expression} as by_{position}" for position, expression in enumerate(expressions))
    return Model(f"select id, {selected} from {KEYS}")


def expected_by_key(function):
    return [
        {"id": row["id"]} | {f"by_{position}": function([row[name] for name in by]) for position, by in enumerate(BY)}
        for row in KEYS.rows
    ]


@given(model=STREAMS)
def test_pinned_values(built, model):
    """From `printf 'fold|0|7|' | md5sum`, and likewise `split|0|7|` and `noise|0|7|shop_z`."""
    row = built[model].sorted("id")[7]
    assert row["fold"] == 0x0AC0C0C7 % 5
    assert row["part"] == "abcde"[0xF212758C * 5 // 2**32]
    assert row["shop_z"] == pytest.approx(0.650462200402568, abs=1e-12)


@pytest.mark.engines(..., "bigquery")
@given(model=hashed(call("fold", by, folds=1000, seed=42) for by in BY))
def test_fold_hashes_the_text_of_any_key(built, model):
    assert_same_rows(built[model].rows, expected_by_key(lambda key: reference.fold(key, 1000, seed=42)))


@pytest.mark.engines(..., "bigquery")
@given(model=hashed(call("split", by, PARTS, seed=-1) for by in BY))
def test_split_lays_out_the_parts_in_the_order_written(built, model):
    assert_same_rows(built[model].rows, expected_by_key(lambda key: reference.split(key, PARTS, seed=-1)))


@given(model=STREAMS)
def test_each_stream_has_its_own_hash(built, model):
    folds = [reference.fold(number, stream="out_of_fold") for number in range(600)]
    others = {own: float(mean(number for number, fold in enumerate(folds) if fold != own)) for own in range(5)}
    expected = [
        {
            "id": number,
            "fold": reference.fold(number),
            "part": reference.split(number, FIFTHS),
            "shop_others": others[folds[number]],
            "shop_z": reference.normal(number, "shop_z"),
            "shop_z2": reference.normal(number, "shop_z2"),
        }
        for number in range(600)
    ]
    assert_same_rows(built[model].rows, expected)


@given(model=STREAMS)
def test_streams_are_even_and_independent(built, model):
    draws = {name: built[model].column(name) for name in ("fold", "part")}
    draws["inner_fold"] = [round(value, 6) for value in built[model].column("shop_others")]
    for values in draws.values():
        assert len(set(values)) == 5
        assert chisquare(crosstab(values).count).pvalue > 0.001
    for name in ("shop_z", "shop_z2"):
        assert kstest(built[model].column(name), "norm").pvalue > 0.001
        draws[name] = [(z > 0) + (abs(z) > 0.67) * 2 for z in built[model].column(name)]
    for one, other in combinations(draws, 2):
        assert chi2_contingency(crosstab(draws[one], draws[other]).count).pvalue > 0.001, (one, other)


TRAIN = training_table(21)
PAIRS = [("alike", "amount"), ("escaped", "won"), ("rounded", "clicks")]
LEAVE_ONE_OUT = {
    "encoders": [{"method": "leave_one_out", "columns": [column], "target": target} for column, target in PAIRS]
}
WINDOWS = ", ".join(f"{call('leave_one_out', *pair)} as {pair[0]}_leave_one_out_encoded" for pair in PAIRS)


@pytest.mark.engines(..., "bigquery")
@given(window=Model(f"select *, {WINDOWS} from {TRAIN}"), method=macro("fit_transform", TRAIN, LEAVE_ONE_OUT))
def test_leave_one_out_expression_equals_the_method(built, window, method):
    assert built[window].types == built[method].types
    assert_same_rows(built[window].rows, built[method].rows)
    assert_same_rows(built[window].rows, reference.fit_transform(TRAIN.rows, LEAVE_ONE_OUT))
