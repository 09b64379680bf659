"""Format 3, export 2 and the first pickles. DuckDB wrote them once, and the reference wrote the expected values."""

import datetime
import json
import pickle
from pathlib import Path

import pyarrow as pa
import pytest
import reference
from harness import Table, macro
from harness.agreement import assert_same_rows
from harness.claims import QUICK_ENGINES
from harness.messages import raised

from dbt_encoders import Encoder

FOLDER = Path(__file__).parents[1] / "frozen" / "release_0_2_0"
SPEC = json.loads((FOLDER / "spec.json").read_text("utf-8"))
TRAIN, LIVE, FITTED, SUMMARY, EXPECTED = (
    Table(**json.loads((FOLDER / f"{name}.json").read_text("utf-8")))
    for name in ("train", "live", "fitted", "summary", "expected_transform")
)


def with_dates(table):
    return [row | {"day": datetime.date.fromisoformat(str(row["day"]))} for row in table.rows]


def test_the_fitted_table_gives_its_values(built):
    assert_same_rows(built[macro("transform", LIVE, SPEC, FITTED)].rows, EXPECTED.rows)


@QUICK_ENGINES
def test_the_summary_gives_them_and_the_fit_its_codes(built):
    refit = macro("fit_from_summary", SUMMARY, SPEC, as_of="date '2024-01-04'", previous=FITTED)
    assert_same_rows(built[macro("transform", LIVE, SPEC, refit)].rows, EXPECTED.rows)


@pytest.mark.duckdb_only
def test_the_fitted_table_still_knows_its_training_rows(built):
    timeless = SPEC | {"encoders": SPEC["encoders"][:1]}
    assert "labelled training rows" in raised(built[macro("transform", TRAIN, timeless, FITTED)].error)


@pytest.mark.duckdb_only
def test_the_export_gives_them():
    encoder = Encoder.load(FOLDER / "export.jsonl")
    assert_same_rows([row | encoder.transform(row) for row in with_dates(LIVE)], EXPECTED.rows)
    assert (encoder.as_of, encoder.train_rows) == (datetime.date(2024, 1, 4), 16)


@pytest.mark.duckdb_only
def test_the_pickle_gives_them_and_knows_its_training_frame():
    encoder, train = pickle.loads((FOLDER / "encoder.pickle").read_bytes()), with_dates(TRAIN)
    assert_same_rows(encoder.transform(pa.Table.from_pylist(with_dates(LIVE))).to_pylist(), EXPECTED.rows)
    expected = [{name: row[name] for name in EXPECTED.types} for row in reference.fit_transform(train, SPEC)]
    assert_same_rows(encoder.transform(pa.Table.from_pylist(train)).to_pylist(), expected)
