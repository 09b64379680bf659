"""A frame's text is read as a file's is, in the form that the fit found."""

import pickle

import pandas as pd
import pytest

from dbt_encoders import FrameEncoder

pytestmark = pytest.mark.duckdb_only

MONTH = {"derive": {"month": {"from": "at", "part": "month"}}, "encoders": [{"method": "label", "columns": ["month"]}]}
BAND = {"derive": {"band": {"from": "at", "bins": [30]}}, "encoders": [{"method": "count", "columns": ["band"]}]}


def encoded(encoder, *texts):
    return list(encoder.transform(pd.DataFrame({"at": texts})).iloc[:, -1])


def fitted(spec, *texts):
    return pickle.loads(pickle.dumps(FrameEncoder(spec).fit(pd.DataFrame({"at": texts}))))


@pytest.mark.parametrize(("trained", "month"), [("1/13/2024 9:00", 2), ("13/1/2024 9:00", 3)])
def test_the_fit_settles_whether_the_day_comes_first(trained, month):
    encoder = fitted(MONTH, trained, None)
    assert encoded(encoder, "2/3/2024", "2/3/2024 6:05 PM") == [month, month]
    assert encoded(encoder, "2024-07-01") == encoded(encoder, pd.Timestamp("2024-07-01")) == [7]


def test_a_value_of_another_form_stops():
    with pytest.raises(ValueError, match="data row 2: '13/2/2024' in the column 'at' is not a time"):
        encoded(fitted(MONTH, "1/13/2024"), "2/3/2024", "13/2/2024")


def test_what_the_fit_left_open_is_never_guessed():
    with pytest.raises(ValueError, match=r"'2/3/2024' in the column 'at' may have the day or the month first.* type"):
        encoded(fitted(MONTH, "1/1/2024"), "2/3/2024")


def test_numbers():
    encoder = fitted(BAND, "29,85", "30,5", "41", " ")
    assert encoder.transform(pd.DataFrame({"at": ["1,234", "31"]})).to_numpy().tolist() == [[1.234, 1], [31, 2]]
    with pytest.raises(ValueError, match="data row 1: 'x' in the column 'at' is not a number"):
        encoded(encoder, "x")
