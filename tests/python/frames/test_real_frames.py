"""Frames as they really are give the values of clean ones, or a message that names the column."""

import copy
import datetime as dt

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from dbt_encoders import FrameEncoder
from dbt_encoders.frames import fitted

pytestmark = pytest.mark.duckdb_only

SPEC = {"encoders": [{"method": "leave_one_out", "columns": ["city", "shop"], "suffix": "rate"}]}
X = pd.DataFrame({"city": ["Oslo", "Oslo", None, None, "Rome", "Rome"], "shop": [1, 1, 1, 2, 2, 2]})
Y = [1, 0, 1, 1, 0, 0]
NEW = pd.DataFrame({"city": ["Rome", None, "Lima"], "shop": [2, 9, 1]})
TRAINED = [[0, 0.5], [1, 1], [1, 0.5], [1, 0], [0, 0.5], [0, 0.5]]
SCORED = [[0, 1 / 3], [1, 0.5], [0.5, 2 / 3]]


@pytest.fixture(autouse=True, params=["looked_up", "queried"])
def way(request, monkeypatch):
    """A few rows are looked up in Python, and more are joined in SQL."""
    monkeypatch.setattr(fitted, "FEW_ROWS", 100 if request.param == "looked_up" else 0)


def values(frame):
    return np.array([frame["city_rate"], frame["shop_rate"]], dtype=float).T


CHANGES = {
    "shuffled_index": lambda frame: frame.set_axis(range(len(frame), 0, -1)),
    "repeated_index": lambda frame: frame.set_axis([7] * len(frame)),
    "two_level_index": lambda frame: frame.set_axis(pd.MultiIndex.from_tuples([("a", 1)] * len(frame))),
    "categories": lambda frame: frame.astype("category"),
    "nullable": lambda frame: frame.convert_dtypes(),
    "arrow_backed": lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
    "objects": lambda frame: frame.astype(object),
    "integers_as_floats": lambda frame: frame.astype({"shop": float}),
    "another_order": lambda frame: frame[["shop", "city"]],
    "another_case": lambda frame: frame.rename(columns=str.upper),
    "polars": pl.from_pandas,
    "polars_categories": lambda frame: pl.from_pandas(frame).cast({"city": pl.Categorical}),
    "arrow": pa.Table.from_pandas,
    "record_batch": pa.RecordBatch.from_pandas,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_same_values(change):
    train, new, encoder = change(X), change(NEW), FrameEncoder(SPEC)
    before = copy.deepcopy(train)
    trained = encoder.fit_transform(train, Y)
    np.testing.assert_allclose(values(trained), TRAINED)
    for scored in (encoder.transform(new), encoder.transform(NEW), FrameEncoder(SPEC).fit(X, Y).transform(new)):
        np.testing.assert_allclose(values(scored), SCORED)
    assert type(trained) is type(train)
    assert train.equals(before)
    assert not isinstance(train, pd.DataFrame) or trained.index.equals(train.index)


def test_one_row_no_rows_and_a_column_that_is_all_missing():
    encoder = FrameEncoder(SPEC).fit(X, Y)
    np.testing.assert_allclose(values(encoder.transform(NEW[:1])), SCORED[:1])
    assert encoder.transform(NEW[:0]).shape == (0, 2)
    for missing in (None, np.nan, pd.NA, pd.NaT):
        assert list(encoder.transform(NEW.assign(city=missing))["city_rate"]) == [1, 1, 1]


def test_names_that_are_numbers_or_hold_quotes():
    spec = {"encoders": [SPEC["encoders"][0] | {"columns": [0, 'it\'s "x"']}]}
    trained = FrameEncoder(spec).fit_transform(X.set_axis([0, 'it\'s "x"'], axis=1), Y)
    np.testing.assert_allclose(trained, TRAINED)


def test_an_array_gives_an_array():
    spec = {"encoders": [SPEC["encoders"][0] | {"columns": ["x0", "x1"]}]}
    np.testing.assert_allclose(FrameEncoder(spec).fit(X.to_numpy(), Y).transform(NEW.to_numpy()), SCORED)


def test_an_instant_is_the_same_in_every_zone():
    spec = {"derive": {"hour": {"from": "at", "part": "hour"}}, "encoders": [{"method": "label", "columns": ["hour"]}]}
    times = pd.DataFrame({"at": pd.to_datetime(["2024-06-01 23:30Z", "2024-06-02 04:00Z", None])})
    encoder = FrameEncoder(spec).fit(times[:1])
    for zone in ("Asia/Tokyo", None):
        assert list(encoder.transform(times.assign(at=times["at"].dt.tz_convert(zone))).iloc[:, 0]) == [23, 4, -1]


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (NEW.assign(shop=[1, "1", 2]), "'shop' cannot be read: it mixes int and str"),
        (NEW.assign(city=[dt.date(2024, 1, 1), dt.datetime(2024, 1, 1), None]), "'city' cannot be read"),
        (NEW.astype({"shop": str}), "family.*shop|shop.*family"),
        (NEW.drop(columns="shop"), "no column 'shop'"),
        (NEW.rename(columns={"shop": "SHOP"}).assign(Shop=1), "'shop' could be any of"),
        (pd.concat([NEW, NEW["shop"]], axis=1), "more than one column 'shop'"),
    ],
)
def test_a_message_names_the_column(new, cause):
    with pytest.raises(ValueError, match=cause):
        FrameEncoder(SPEC).fit(X, Y).transform(new)
