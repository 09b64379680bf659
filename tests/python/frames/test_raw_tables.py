"""`FrameEncoder()` on tables as they come: every column reaches the model, and a service needs only the export."""

import datetime as dt
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from dbt_encoders import Encoder, FrameEncoder, RowError

pytestmark = [pytest.mark.duckdb_only, pytest.mark.filterwarnings("ignore:The column")]


def listings(size=900):
    """The price has a share from each of five columns, and a twentieth of its variance is noise."""
    rng = np.random.default_rng(0)
    rooms, power, days, town = (rng.integers(1, high, size) for high in (7, 300, 700, 41))
    colour = rng.choice(["red", "green", "blue"], size)
    sold = [dt.date(2020, 1, 1) + dt.timedelta(int(day)) for day in days]
    rows = {
        "ref": [f"{n * 7919 % 10007:x}z" for n in range(size)],
        "rooms": rooms,
        "power": ["?" if n % 100 == 5 else f"{each} bhp" for n, each in enumerate(power)],
        "sold": ["00/00/0000" if n == 3 else f"{day.month}/{day.day}/{day.year}" for n, day in enumerate(sold)],
        "town": [f"town{each}" for each in town],
        "colour": colour,
    }
    shares = [rooms, power, days, rng.normal(size=41)[town], colour == "green"]
    return pd.DataFrame(rows), sum(each / each.std() for each in shares) + rng.normal(0, 0.5, size)


X, Y = listings()


@pytest.fixture(scope="module")
def fitted():
    encoder = FrameEncoder()
    with pytest.warns(UserWarning, match="The column") as caught:
        features = encoder.fit_transform(X[:600], Y[:600])
    return encoder, features, [str(each.message) for each in caught]


def test_it_gives_the_kept_columns_and_then_the_outputs_and_names_what_it_lost(fitted):
    encoder, features, said = fitted
    assert list(features)[:3] == ["rooms", "power_number", "sold_number"]
    assert "holdout R²" in encoder.proposal_
    assert len(said) == 3
    assert said[0].startswith("The column 'ref' is left out")
    assert said[0].endswith("give propose={'kinds': {'ref': 'text'}}.")
    assert said[1].startswith("The column 'power' is read as numbers, and as NULL in 6 of its rows")
    assert said[2] == "The column 'sold' is read as times, and as NULL where it holds ['00/00/0000']."
    with pytest.warns(UserWarning, match="'power' is read as numbers, and as NULL in 1 of its rows.*'n/a'"):
        encoder.transform(X[600:602].assign(power=["n/a", " "]))


def test_its_spec_gives_the_same_columns_and_values():
    rows = X[:600].drop(columns="ref").assign(leak=Y[:600] * 2)
    first = FrameEncoder()
    features, again = first.fit_transform(rows, Y[:600]), FrameEncoder(first.spec_)
    pd.testing.assert_frame_equal(again.fit_transform(rows, Y[:600]), features)
    assert (again.spec_, "leak" in features) == (first.spec_, False)


@pytest.mark.parametrize(
    "model",
    [HistGradientBoostingRegressor(max_iter=60), make_pipeline(SimpleImputer(), StandardScaler(), Ridge())],
    ids=["trees", "linear"],
)
def test_a_service_needs_only_the_export_and_the_model(fitted, model, tmp_path):
    encoder, features, _ = fitted
    model.fit(features.to_numpy(float), Y[:600])
    encoder.export(tmp_path / "export.jsonl")
    service, requests = Encoder.load(tmp_path / "export.jsonl"), json.loads(X[600:].to_json(orient="records"))
    vectors = [service.vector(request) for request in requests]
    assert service.features == list(features)
    stored = pickle.loads(pickle.dumps(encoder))
    np.testing.assert_allclose(vectors, stored.transform(X[600:]).to_numpy(float), rtol=1e-12)
    assert model.score(vectors, Y[600:]) > 0.85


DAYS = pd.date_range("2021-01-13 15:04:05", periods=40, freq="D")


@pytest.mark.parametrize(
    "form", ["%m/%d/%Y", "%d.%m.%Y %H:%M", "%Y%m%dT%H%M%S", "%b %d, %Y %I:%M %p", "%Y-%m-%d", "%Y/%m/%d %H:%M:%S+02:00"]
)
def test_the_form_of_dates_is_settled_at_the_fit(form, tmp_path):
    spec = {"encoders": [{"method": "number", "columns": ["at"]}]}
    encoder = pickle.loads(pickle.dumps(FrameEncoder(spec).fit(pd.DataFrame({"at": DAYS.strftime(form)}))))
    encoder.export(tmp_path / "export.jsonl")
    service, text = Encoder.load(tmp_path / "export.jsonl"), dt.datetime(2022, 2, 3, 16, 30).strftime(form)
    read = dt.datetime.strptime(text, form.replace("+02:00", "%z"))
    days = read.replace(tzinfo=read.tzinfo or dt.UTC).timestamp() / 86400
    for given in (text, read.isoformat()):
        got = [encoder.transform(pd.DataFrame({"at": [given]})).iloc[0, 0], *service.vector({"at": given})]
        assert [*got, encoder.explain({"at": given})["at_number"]["value"]] == pytest.approx([days] * 3, abs=1e-9)
    with pytest.raises(ValueError, match="row 2: '3 Feb 2022' in the column 'at'"):
        encoder.transform(pd.DataFrame({"at": [None, "3 Feb 2022"]}))
    with pytest.raises(RowError, match="'at' holds '3 Feb 2022'"):
        service.vector({"at": "3 Feb 2022"})


@pytest.mark.parametrize(
    ("texts", "cause"),
    [(["1/2/2021", "3/4/2021"], "the day or the month first"), ([*DAYS.strftime("%F")[:19], "soon"], "row 20: 'soon'")],
)
def test_dates_in_doubt_are_named(texts, cause):
    rows = pd.DataFrame({"at": np.resize(texts, 40), "x": np.arange(40) / 3})
    with pytest.warns(UserWarning, match=cause):
        FrameEncoder().fit(rows, Y[:40])


MINUTES = np.random.default_rng(1).integers(0, 1440, 200)
HELD = {
    "duration": (pd.to_timedelta(MINUTES, "min"), 60),
    "time_of_day": ([dt.time(each // 60, each % 60) for each in MINUTES], 60),
    "time_as_text": ([f"{each // 60}:{each % 60:02}" for each in MINUTES], 60),
    "sparse": (pd.arrays.SparseArray(MINUTES), 1),
    "arrow_backed": (pd.array(MINUTES, "int64[pyarrow]"), 1),
    "arrow_duration": (pd.array(pd.to_timedelta(MINUTES, "min"), "duration[ns][pyarrow]"), 60),
    "numbers_among_text": (np.array([*map(str, MINUTES[:9]), *MINUTES[9:].tolist()], object), 1),
}


@pytest.mark.parametrize(("values", "unit"), HELD.values(), ids=HELD)
def test_any_column_of_amounts_becomes_plain_numbers(values, unit):
    rows, encoder = pd.DataFrame({"x": values}), FrameEncoder()
    for features in (encoder.fit_transform(rows, Y[:200]), encoder.transform(rows[::-1])[::-1]):
        assert isinstance(features.dtypes.iloc[0], np.dtype)
        np.testing.assert_array_equal(features, MINUTES[:, None] * unit)


@pytest.mark.parametrize("zone", ["Europe/Oslo", "CET", "+09:00"])
@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_midnight_on_friday_is_friday(kind, zone):
    zone = "Asia/Tokyo" if kind is pl.DataFrame and zone == "+09:00" else zone  # Polars has no fixed offsets
    rows = kind(pd.DataFrame({"at": pd.date_range("2024-01-05", periods=40, freq="7D", tz=zone)}))
    assert set(FrameEncoder().fit_transform(rows, Y[:40])["at_weekday_number"]) == {5}


def test_a_categorical_is_a_category_whatever_it_holds_and_keeps_its_order():
    sizes = pd.Categorical(np.resize(["low", "mid", "high"], 90), ["low", "mid", "high"], ordered=True)
    rows = pd.DataFrame({"code": np.resize([10, 2, 33, 4], 90), "day": np.resize(DAYS.strftime("%F")[:5], 90)})
    rows = rows.astype("category").assign(size=sizes)
    features = FrameEncoder().fit_transform(rows, Y[:90])
    assert not [name for name in features if name in rows or "number" in name]
    assert features[["code_code", "size_code"]][:3].to_numpy().T.tolist() == [[2, 0, 3], [0, 1, 2]]
    as_polars = pl.DataFrame({"x": np.resize(["1 kg", "2 kg", "3 kg"], 90)}).cast(pl.Categorical)
    assert "x_number" not in FrameEncoder().fit_transform(as_polars, Y[:90]).columns


def test_a_table_of_numbers_passes_through():
    numbers = np.random.default_rng(2).normal(size=(50, 3))
    np.testing.assert_array_equal(FrameEncoder().fit_transform(numbers, Y[:50]), numbers)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"propose": {"groupby": "town"}}, "no argument 'groupby'"),
        ({"propose": {"kinds": {"colour": "date"}}}, "in the column 'colour' is not a time"),
        ({"propose": {"time": "sold"}, "spec": {"keep": ["rooms"]}}, "only one of the two"),
    ],
)
def test_wrong_arguments_for_the_proposal_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        FrameEncoder(**arguments).fit(X[:50], Y[:50])
