"""Where the definitions coincide, histories equal pandas' `rolling` and `ewm` to 1e-9."""

import numpy as np
import pandas as pd
import pytest
from harness import Table, given, macro

pytestmark = pytest.mark.duckdb_only

TYPES = {"id": "integer", "card": "text", "paid_at": "timestamp", "turn": "integer"}
TYPES |= {"amount": "double", "country": "integer", "y": "double"}


def payments(size=240):
    """Distinct whole hours, so that rows fall on the edges of windows. `turn` counts a card's rows."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            "id": np.arange(size),
            "card": rng.choice(list("abc"), size, p=[0.6, 0.3, 0.1]),
            "paid_at": pd.Timestamp("2024-01-01") + pd.to_timedelta(np.sort(rng.choice(400, size, False)), unit="h"),
            "amount": np.where(rng.random(size) < 0.1, np.nan, rng.normal(50, 20, size)),
            "country": rng.integers(6, size=size),
            "y": rng.normal(size=size),
        }
    )
    return rows.assign(turn=rows.groupby("card").cumcount())


ROWS = payments()
HISTORY = {"method": "history", "columns": ["card"]}
DECAYED = HISTORY | {"statistics": ["count", {"sum": "country"}]}
SPEC = {
    "target": "y",
    "time": "paid_at",
    "encoders": [
        HISTORY
        | {
            "statistics": ["count", {"sum": "amount"}, {"mean": "amount"}, {"distinct": "country"}, "since_last"],
            "windows": [{"hours": 5}, {"days": 2}, "all"],
        },
        DECAYED | {"half_life": {"days": 2}},
        DECAYED | {"half_life": 3, "time": "turn"},
        # With next to no smoothing, the value is the level's own decayed mean.
        {
            "method": "past_only",
            "delay": 0,
            "columns": ["card"],
            "half_life": {"days": 2},
            "smoothing": 1e-13,
            "suffix": "rate",
        },
    ],
}
MODEL = macro("fit_transform", Table(TYPES, ROWS.to_dict("records")), SPEC)


def for_each_card(compute):
    """`compute` takes a card's rows, indexed by time."""
    cards = [own.set_index("paid_at") for _, own in ROWS.groupby("card")]
    return pd.concat([pd.Series(np.asarray(compute(own), float), own["id"]) for own in cards]).sort_index()


def rolling(window):
    def before(rows, column):
        return rows[column].rolling(window, closed="left")

    return {
        "count": lambda rows: before(rows, "id").count().fillna(0),
        "sum_amount": lambda rows: before(rows, "amount").sum().fillna(0),
        "mean_amount": lambda rows: before(rows, "amount").mean(),
        "distinct_country": lambda rows: before(rows, "country").apply(lambda values: values.nunique()).fillna(0),
    }


def earlier_mean(column):
    """`ewm` includes the row itself. A mean stays as it is while all its weights decay, so it is moved on by a row."""
    return lambda rows: rows[column].ewm(halflife="2D", times=rows.index).mean().shift()


PANDAS = {
    **{
        f"card_history_{statistic}{ending}": compute
        for ending, window in {"_5h": "5h", "_2d": "2D", "": "1000D"}.items()
        for statistic, compute in rolling(window).items()
    },
    "card_history_since_last": lambda rows: rows.index.to_series().diff().dt.total_seconds(),
    "card_history_sum_country_hl3": lambda rows: (
        rows["country"].ewm(halflife=3).sum().shift(fill_value=0) / 2 ** (1 / 3)
    ),
}


def ours(result):
    return pd.DataFrame(result.sorted("id"))


@pytest.mark.parametrize("name", PANDAS)
@given(model=MODEL)
def test_equals_pandas(built, model, name):
    np.testing.assert_allclose(ours(built[model])[name].astype(float), for_each_card(PANDAS[name]), rtol=0, atol=1e-9)


@given(model=MODEL)
def test_decayed_means_equal_ewm(built, model):
    rows = ours(built[model])[ROWS["turn"] > 0]
    means = {
        "country": rows["card_history_sum_country_hl2d"] / rows["card_history_count_hl2d"],
        "y": rows["card_rate"],
    }
    for column, mean in means.items():
        np.testing.assert_allclose(
            mean, for_each_card(earlier_mean(column))[rows.index], rtol=0, atol=1e-9, equal_nan=False
        )
