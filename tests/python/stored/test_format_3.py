"""Format 3, export 2 and pickle 1, as 0.2.0 and 0.3.0 wrote them on DuckDB. The reference wrote the expected values."""

import datetime
import json
import pickle
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pytest
import reference
from harness import Table, macro
from harness.agreement import assert_same_rows
from harness.claims import QUICK_ENGINES
from harness.messages import raised

from dbt_encoders import Encoder


def frozen(name, *tables):
    folder = Path(__file__).parents[1] / "frozen" / name
    read = {file.stem: json.loads(file.read_text("utf-8")) for file in folder.glob("*.json")}
    tables = {table: Table(**read[table]) for table in ("train", "live", "fitted", "expected_transform", *tables)}
    return SimpleNamespace(**read | tables, folder=folder, expected=tables["expected_transform"].rows)


FIRST, WITH_EVENTS = frozen("release_0_2_0", "summary"), frozen("release_0_3_0", "orders")
EACH = pytest.mark.parametrize("old", [FIRST, WITH_EVENTS], ids=["0.2.0", "0.3.0"])


def with_dates(table, name="day"):
    return [row | {name: datetime.date.fromisoformat(str(row[name]))} for row in table.rows]


def unpickled(old, name="encoder"):
    return pickle.loads((old.folder / f"{name}.pickle").read_bytes())


@EACH
def test_the_fitted_table_gives_its_values(built, old):
    assert_same_rows(built[macro("transform", old.live, old.spec, old.fitted)].rows, old.expected)


@QUICK_ENGINES
def test_the_summary_gives_them_and_the_fit_its_codes(built):
    refit = macro("fit_from_summary", FIRST.summary, FIRST.spec, as_of="date '2024-01-04'", previous=FIRST.fitted)
    assert_same_rows(built[macro("transform", FIRST.live, FIRST.spec, refit)].rows, FIRST.expected)


@pytest.mark.duckdb_only
def test_the_fitted_table_still_knows_its_training_rows(built):
    timeless = FIRST.spec | {"encoders": FIRST.spec["encoders"][:1]}
    assert "labelled training rows" in raised(built[macro("transform", FIRST.train, timeless, FIRST.fitted)].error)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(("old", "day", "rows"), [(FIRST, 4, 16), (WITH_EVENTS, 11, 20)], ids=["0.2.0", "0.3.0"])
def test_the_export_gives_them(old, day, rows):
    encoder = Encoder.load(old.folder / "export.jsonl")
    assert_same_rows([row | encoder.transform(row) for row in with_dates(old.live)], old.expected)
    assert (encoder.as_of, encoder.train_rows) == (datetime.date(2024, 1, day), rows)


@pytest.mark.duckdb_only
@EACH
def test_the_pickle_gives_them_and_knows_its_training_frame(old):
    encoder, train = unpickled(old), with_dates(old.train)
    live = pa.Table.from_pylist(with_dates(old.live)).select(old.train.types)
    assert_same_rows(encoder.transform(live).to_pylist(), old.expected)
    events = {"orders": with_dates(old.orders, "ordered_on")} if old is WITH_EVENTS else None
    held_out = reference.fit_transform(train, old.spec, events)
    expected = [{name: row[name] for name in old.expected_transform.types} for row in held_out]
    assert_same_rows(encoder.transform(pa.Table.from_pylist(train)).to_pylist(), expected)


@pytest.mark.duckdb_only
def test_the_pickle_of_a_proposed_spec_gives_the_same_columns_and_values():
    new, expected = WITH_EVENTS.proposed["new"], WITH_EVENTS.proposed["expected"]
    result = unpickled(WITH_EVENTS, "proposed").transform(pa.Table.from_pylist(new))
    assert result.column_names == list(expected[0])
    assert_same_rows(result.to_pylist(), expected, by=("age",))
