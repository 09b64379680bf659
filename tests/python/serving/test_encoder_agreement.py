"""`Encoder` gives what the macro `transform` gives, on seeded random tables."""

import json
import math
import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from harness import Table, macro
from harness.agreement import is_same
from harness.cases import CROSS, KEEP, KEEP_AND_POOL, POOL, spec_of, unsupervised
from harness.claims import EVERY_ENGINE, QUICK_ENGINES
from harness.random_tables import GRADES, LEVELS, extended, scoring_table, training_table

from dbt_encoders import Encoder

FRACTIONS = [0.1, 0.7, 1 / 3, -2.5, 4.0, 1e-7, 1.5e22, 1e23, math.inf, None]
WORDS = ["Head", "head", "CHEF", "Café", "CAFÉ", "a_b", "x-1", "~n", "a|b", "\u00a0", "K", "\u212a"]
START = datetime(2024, 10, 27)
COLUMNS = {
    "tags": ("text", lambda rng, _: ", ,".join(rng.choices(["a", " a ", "A", "\tb", "~n", "|"], k=rng.randrange(4)))),
    "title": ("text", lambda rng, _: " ".join(rng.choices(WORDS, k=rng.randrange(4))) or None),
    "items": ("text[]", lambda rng, _: rng.choices(["a", "", None, "b|", " a"], k=rng.randrange(4)) or None),
    "codes": ("integer[]", lambda rng, _: rng.choices([1, -20, 3, None], k=rng.randrange(4))),
    "income": ("double", lambda rng, _: rng.choice([rng.randrange(-6, 6) / 3] * 9 + [None, math.nan, -math.inf])),
    "wide": ("double", lambda rng, _: rng.choice(FRACTIONS)),
    "narrow": ("real", lambda rng, _: rng.choice(FRACTIONS)),
    "tiny": ("decimal(18, 9)", lambda rng, _: rng.choice([Decimal("0.000000100"), Decimal("0.3"), Decimal(70), None])),
    "moment": ("timestamp", lambda rng, _: START + timedelta(milliseconds=250 * rng.randrange(20))),
    "zoned": ("timestamptz", lambda rng, _: START.replace(tzinfo=UTC) + timedelta(minutes=10 * rng.randrange(20))),
}
DERIVE = {
    "tag": {"from": "tags", "tokens": {"delimiter": ","}},
    "word": {"from": "title", "tokens": "words"},
    "item": {"from": "items", "tokens": "array"},
    "code": {"from": "codes", "tokens": "array"},
    "band": {"from": "income", "bins": [-1, 0, 1 / 3]},
    "income": {"from": "income", "bins": {"quantiles": 12}},
    "cost": {"from": "price", "bins": [0, 2.5]},
    **{f"{name}_bucket": {"from": name, "buckets": 5} for name in ("escaped", "script", "whole", "born", "flag")},
}
BUCKETS = [name for name in DERIVE if name.endswith("bucket")]
MEAN = {"method": "target_mean", "smoothing": 2}
SPECS = {
    "types": spec_of(
        MEAN | {"columns": [*LEVELS, "wide", "narrow", "tiny", "moment", "zoned", ["flag", "born", "price"]]},
        {"method": "label", "columns": ["wide", "price"], "levels": [-2.5, 0.1, 100, None]},
    ),
    "methods": spec_of(
        *unsupervised(["alike"], **POOL),
        {"method": "count", "columns": [CROSS], "include_self": False, "max_levels": 3} | KEEP_AND_POOL,
        {"method": "label", "columns": ["alike"], "levels": ["Null", "a", None, "absent"]},
        {"method": "one_hot", "columns": ["escaped"], "levels": ["~n", None]} | KEEP,
        {"method": "leave_one_out", "columns": [CROSS], "unseen": 0.5} | KEEP,
        {"method": "out_of_fold", "columns": ["alike"], "target": "grade", "classes": GRADES, "unseen": None},
        {"method": "group", "columns": ["alike"], "statistics": [{"std": "clicks"}, {"min": "clicks"}]} | POOL,
        MEAN | {"columns": ["head"], "statistic": "woe", "target": "won"},
        MEAN | {"columns": ["head"], "statistic": {"quantile": 0.3}},
        partition_by=["tenant", "flag"],
    ),
    "derived": spec_of(
        MEAN | {"columns": ["tag", ["head", "word"], "item", "code"], "aggregate": ["mean", "min", "max", "sum"]},
        {"method": "count", "columns": ["word", ["tag", "band"]], "unseen": None} | KEEP,
        {"method": "one_hot", "columns": ["tag"], "levels": ["a", None]},
        MEAN | {"columns": ["band", "income", "cost", *BUCKETS]},
        MEAN | {"columns": ["income"], "monotonic": "auto"},
        derive=DERIVE,
        partition_by="tenant",
    ),
    "parents_and_history": spec_of(
        MEAN | {"columns": ["alike"], "parent": ["head", "flag"]},
        MEAN | {"columns": [CROSS], "parent": "band", "unseen": -1} | KEEP,
        MEAN | {"columns": ["alike"], "parent": "head", "unseen": None},
        {"method": "past_only", "delay": 0, "columns": ["tail"], "parent": "flag", "half_life": 4},
        {"method": "past_only", "delay": 0, "columns": ["tag"], "window": 5},
        {
            "method": "history",
            "columns": ["alike"],
            "statistics": ["count", "since_last", {"sum": "clicks"}, {"mean": "clicks"}, {"distinct": "grade"}],
            "windows": [5, "all"],
        },
        time="tick",
        derive=DERIVE,
        partition_by="tenant",
    ),
}


def models(spec, train, live, as_of=None):
    fitted = macro("fit", train, spec, as_of=as_of)
    return live, macro("export", fitted, spec), macro("transform", live, spec, fitted)


def random_models(seed, spec):
    train, live = extended(training_table(seed), seed, **COLUMNS), scoring_table(seed, size=150)
    return models(spec, train, extended(live, -seed, **COLUMNS), 13 if "time" in spec else None)


def arrow_table(rows, live):
    kinds = {"real": pa.float32(), "timestamptz": pa.timestamp("us", "Europe/Oslo")}
    return pa.table({name: pa.array([row[name] for row in rows], kinds.get(kind)) for name, kind in live.types.items()})


def pandas_frame(rows, live):
    """Missing values become NaN and NaT, dates timestamps, and integers floats, but for those too large for that."""
    frame = arrow_table(rows, live).to_pandas(date_as_object=False)
    frame["whole"] = pd.array([row["whole"] for row in rows], "Int64")
    return frame.astype({"price": float, "tiny": float})


def by_column(columns):
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


FORMS = {
    "python": lambda rows, live: rows,
    "arrow": lambda rows, live: arrow_table(rows, live).to_pylist(),
    "arrow_scalars": lambda rows, live: by_column(dict(zip(live.types, arrow_table(rows, live).columns, strict=True))),
    "pandas_records": lambda rows, live: pandas_frame(rows, live).to_dict("records"),
    "pandas_series": lambda rows, live: [row for _, row in pandas_frame(rows, live).iterrows()],
    "pandas_arrow_types": lambda rows, live: by_column(
        dict(arrow_table(rows, live).to_pandas(types_mapper=pd.ArrowDtype).items())
    ),
    "numpy_scalars": lambda rows, live: by_column(
        {name: np.asarray(each, object if name == "whole" else None) for name, each in pandas_frame(rows, live).items()}
    ),
}


def assert_serves(encoder, given, scored, live):
    assert len(given) == len(live.rows)
    for row, encoded in zip(given, scored, strict=True):
        expected = {name: value for name, value in encoded.items() if name not in live.types}
        served = encoder.transform(row)
        assert {name: (served[name], v) for name, v in expected.items() if not is_same(served[name], v)} == {}, row
        assert [(name, type(value)) for name, value in served.items()] == [(n, type(v)) for n, v in expected.items()]


@QUICK_ENGINES
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", [random_models(seed, spec) for seed, spec in enumerate(SPECS.values(), 41)], ids=SPECS)
def test_encoder_equals_transform(built, case, form):
    live, export, model = case
    rows, scored = built[export].rows, built[model].sorted("id")
    encoder = Encoder.from_rows(random.Random(0).sample(rows, len(rows)))
    inputs = [{name: row[name] for name in live.types} for row in scored]
    assert_serves(encoder, FORMS[form](inputs, live), scored, live)


TYPES = {"id": "bigint", "shop": "text", "city": "text", "size": "double", "y": "double"}
SMALL = models(
    {
        "target": "y",
        "partition_by": "shop",
        "derive": {"half": {"from": "size", "bins": {"quantiles": 2}}},
        "encoders": [{"method": "count", "columns": ["city", "size"]}, MEAN | {"columns": [["city", "half"]]}],
    },
    Table(
        TYPES,
        [(1, "a", "it's \"|", 0.5, 1), (2, "a", "it's \"|", 1.5, 0), (3, "a", None, 1.5, 4), (4, None, "b", 2, 3)],
    ),
    Table(TYPES, [(1, "a", "it's \"|", 0.5, 0), (2, "a", None, 1.5, 0), (3, None, "c", 0.25, 0), (4, "z", "b", 2, 0)]),
)


@EVERY_ENGINE
@pytest.mark.parametrize("case", [SMALL], ids=["small"])
def test_an_export_of_every_engine_serves_from_json_lines(built, case, tmp_path):
    live, export, model = case
    assert list(built[export].types.items()) == [
        ("export_version", "bigint"),
        *dict.fromkeys(["row_kind", "name", "partition_key", "level_key"], "text").items(),
        ("value", "double"),
        ("detail", "text"),
        *dict.fromkeys(["target_n", "target_mean", "smoothing"], "double").items(),
        ("fit_id", "bigint"),
    ]
    (tmp_path / "export.jsonl").write_text("".join(json.dumps(row) + "\n" for row in built[export].rows))
    assert_serves(Encoder.load(tmp_path / "export.jsonl"), live.rows, built[model].sorted("id"), live)
