"""One spec gives the same numbers on a frame, in dbt and from the export."""

import datetime as dt
import random

import pyarrow as pa
import pytest
from harness import Jinja, Table, call

from dbt_encoders import Encoder, FrameEncoder
from dbt_encoders.compiler.host import Host
from dbt_encoders.frames import fitted

pytestmark = pytest.mark.duckdb_only

START, AS_OF = dt.datetime(2024, 1, 1), dt.datetime(2024, 2, 1)
TYPES = {"id": "bigint", "city": "text", "note": "text", "price": "double", "paid": "timestamp", "y": "double"}
DERIVE = {
    "band": {"from": "price", "bins": {"quantiles": 3}, "special": [-9]},
    "bucket": {"from": "city", "buckets": 3},
    "word": {"from": "note", "tokens": "words"},
    "gram": {"from": "note", "tokens": {"grams": 3}},
    "hour": {"from": "paid", "part": "hour", "zone": "Europe/Oslo"},
}
OPTIONS = {
    "one_hot": {"top": 2},
    "group": {"statistics": [{"std": "price"}]},
    "number": {"columns": ["paid"]},
    "past_only": {"delay": {"days": 1}},
    "history": {"statistics": ["count", {"max": "price"}], "windows": [{"days": 9}, {"rows": 2}]},
}
METHODS = [{"method": name, "columns": ["city"]} | OPTIONS.get(name, {}) for name in Host("duckdb").macros._methods()]
SPEC = {
    "target": "y",
    "row_id": "id",
    "time": "paid",
    "derive": DERIVE,
    "encoders": [*METHODS, {"method": "out_of_fold", "columns": list(DERIVE)}],
}


def rows(first, start):
    rng = random.Random(first)
    notes, prices = ["Good café", "bad CAFÉ", "好吃", None], [1.5, 2.5, 7.0, 9.0, -9.0, None]
    values = [(rng.choice(["a", "b", "c", str(first), None]), rng.choice(notes), rng.choice(prices)) for _ in range(60)]
    times = [start + dt.timedelta(hours=rng.randrange(600)) for _ in values]
    return Table(TYPES, [(first + n, *values[n], times[n], rng.random()) for n in range(60)])


def assert_same_bits(these, those):
    """So a model that splits on the last digit predicts alike from both."""
    these, those = (
        {(row["id"], name): row[name] for row in rows for name in row if name != "y"} for rows in (these, those)
    )
    assert these == those


def test_every_method_and_derived_column(project, tmp_path, monkeypatch):
    monkeypatch.setattr(fitted, "FEW_ROWS", 0)
    train, test = rows(1, START), rows(100, AS_OF)
    source = project.load(train, "train")
    models = {
        "fitted": call("fit", source, SPEC, as_of=f"timestamp '{AS_OF}'"),
        "trained": call("fit_transform", source, SPEC),
        "scored": call("transform", project.load(test, "test"), SPEC, Jinja("ref('fitted')")),
    }
    project.write({f"models/{name}.sql": sql for name, sql in models.items()})
    project.dbt("run")

    encoder = FrameEncoder(SPEC, keep="all", as_of=AS_OF)
    assert_same_bits(project.read("trained").rows, encoder.fit_transform(pa.Table.from_pylist(train.rows)).to_pylist())
    scored = project.read("scored").rows
    assert_same_bits(scored, encoder.transform(pa.Table.from_pylist(test.rows)).to_pylist())
    encoder.export(tmp_path / "export.jsonl")
    served = Encoder.load(tmp_path / "export.jsonl").transform_many(test.rows)
    assert_same_bits(scored, [row | values for row, values in zip(test.rows, served, strict=True)])
