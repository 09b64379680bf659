"""What `Encoder` takes and what it refuses, on the frozen export of version 1. Its folder shows the training rows."""

import enum
import json
import math
import pickle
import subprocess
import sys
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from harness import ROOT

from dbt_encoders import Encoder, ExportError, RowError

pytestmark = pytest.mark.duckdb_only

FILE = ROOT / "tests/python/frozen/export_1/export.jsonl"
TEXT = FILE.read_text("utf-8")
ROWS = [json.loads(line) for line in TEXT.splitlines()]
ROW = {"shop": "a", "city": "Oslo", "land": "N", "tags": "y| x |new", "age": 20, "user": 7, "price": Decimal("2.50")}
ROW |= {"ratio": 0.1, "day": date(2024, 1, 1), "at": datetime(2024, 1, 1, 10), "flag": True}
COUNTED = ["user", "price", "ratio", "day", "at", "flag", "half"]
# Two of the shop's three rows have y = 1, so the land N has the rate (2 + 2/3) / 3.
ENCODED = {f"{name}_n": 2 for name in COUNTED} | {"band_n": 2, "bucket_n": 2, "tag_n_sum": 3.0}
ENCODED |= {"city_rate": pytest.approx((2 + 8 / 9) / 3), "city_code": 1}


def edited(*pairs):
    """The export with some of its texts replaced."""
    text = TEXT
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return [json.loads(line) for line in text.splitlines()]


def test_the_frozen_export_opens_and_serves():
    encoder = Encoder.load(FILE)
    assert list(encoder.transform(ROW | {"other": object()}).items()) == list(ENCODED.items())
    new = encoder.transform(ROW | {"city": "Lima", "age": 21})
    assert (new["city_rate"], new["city_code"], new["half_n"]) == (pytest.approx(8 / 9), 0, 1)
    assert encoder.transform(ROW | {"city": None})["city_code"] is None
    assert encoder.transform(ROW | {"shop": "new"}) == dict.fromkeys(ENCODED, 0) | {
        "city_rate": None,
        "city_code": None,
    }
    assert pickle.loads(pickle.dumps(encoder)).transform(ROW) == ENCODED


def test_it_needs_only_the_standard_library():
    code = "import sys, dbt_encoders; dbt_encoders.Encoder.load(sys.argv[1])"
    subprocess.run([sys.executable, "-S", "-c", code, FILE], cwd=ROOT / "python", check=True)


class City(str, enum.Enum):  # noqa: UP042 (its text is City.OSLO)
    OSLO = "Oslo"


@pytest.mark.parametrize(
    "values",
    [
        {"user": 7.0, "price": 2.5, "ratio": Decimal("0.10"), "age": 19.5, "city": City.OSLO},
        {"user": np.uint8(7), "price": np.float32(2.5), "city": np.str_("Oslo"), "flag": np.True_},
        {"user": Decimal("7.00"), "day": np.datetime64("2024-01-01"), "at": np.datetime64("2024-01-01T10", "ns")},
        {"day": "2024-01-01", "at": "2024-01-01T10:00:00"},
        {"day": pd.Timestamp("2024-01-01"), "at": pd.Timestamp("2024-01-01 10:00")},
    ],
)
def test_equal_values_of_other_types(values):
    assert Encoder.from_rows(ROWS).transform(ROW | values) == ENCODED


@pytest.mark.parametrize(
    "missing",
    [None, math.nan, np.float32("nan"), Decimal("NaN"), pd.NA, pd.NaT, np.datetime64("NaT", "s"), np.ma.masked],
)
def test_missing_values_are_null(missing):
    encoded = Encoder.from_rows(ROWS).transform(dict.fromkeys(ROW, missing) | {"shop": "a"})
    assert encoded == dict.fromkeys(ENCODED, 0) | {"tag_n_sum": 1, "city_rate": pytest.approx(2 / 3), "city_code": None}


@pytest.mark.parametrize(
    ("column", "value", "count"),
    [
        ("user", 2**53 + 1, 1),
        ("user", 2**53, 0),
        ("price", Decimal("0.12345678901234567891"), 1),
        ("price", Decimal("0.12345678901234567892"), 0),
        ("ratio", math.nextafter(0.1, 1), 0),
        ("at", pd.Timestamp("2024-01-01 10:00:00.000000001"), 0),
    ],
)
def test_neighbours_stay_apart(column, value, count):
    assert Encoder.from_rows(ROWS).transform(ROW | {column: value})[f"{column}_n"] == count


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("user", "7", "another family of type than in training, where it was number"),
        ("user", True, "another family"),
        ("flag", 1, "Pass a bool"),
        ("city", 7, "Pass a str"),
        ("city", b"Oslo", "Pass a str"),
        ("shop", 1.5, "another family"),
        ("age", "20", "another family"),
        ("tags", ["x"], "another family"),
        ("day", "1/1/2024", "Pass a date"),
        ("day", "2024-01-01T10:00", "Pass a date"),
        ("day", datetime(2024, 1, 1, 10), "Pass a date"),
        ("at", date(2024, 1, 1), "Pass a datetime"),
        ("at", datetime(2024, 1, 1, 10, tzinfo=UTC), "cannot be told for sure: it has a time zone"),
        ("user", float(2**53 + 1), "stands for several whole numbers"),
        ("price", 0.12345678901234567891, "lost digits as a float"),
        ("ratio", np.float32(0.1), "it is a 32-bit float"),
        ("age", 10**400, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_value_is_refused_by_its_column_and_cause(column, value, cause):
    with pytest.raises(RowError, match=f"The column '{column}' holds .*{cause}"):
        Encoder.from_rows(ROWS).transform(ROW | {column: value})


@pytest.mark.parametrize(
    ("edits", "values"),
    [
        ([('|","level_key":"0.1|', '|","level_key":"1.0E-1|')], {}),
        ([(":00:00|", ":00:00.000000000|")], {}),
        ([(":00:00|", ":00:00.000 UTC|")], {"at": datetime.fromisoformat("2024-01-01 11:00+01")}),
        ([(":00:00|", ":00:00+05:30|")], {"at": datetime(2024, 1, 1, 4, 30, tzinfo=UTC)}),
        ([("64-bit float", "32-bit float")], {"ratio": 0.10000000149011612}),
    ],
)
def test_floats_and_timestamps_as_other_warehouses_write_them(edits, values):
    assert Encoder.from_rows(edited(*edits)).transform(ROW | values) == ENCODED


@pytest.mark.parametrize(
    ("edits", "values", "cause"),
    [
        ([(":00:00|", ":00:00+00|")], {}, "it has no time zone"),
        ([("2024-01-01 10:00:00", "01.01.2024 10:00:00")], {}, "written like '01.01.2024 10:00:00'"),
        (
            [("10:00:00|", "10:00:00+00|"), ("2024-01-02 11:00:00|", "2024-01-01 11:00:00+01|")],
            {"at": datetime(2024, 1, 1, 10, tzinfo=UTC)},
            "several zones",
        ),
        ([("2024-01-02|", "infinity|")], {"day": date.max}, "infinite time"),
        ([("2024-01-02 11:00:00|", "infinity|")], {"at": datetime.max}, "infinite time"),
        ([('"64-bit float"', "null")], {"ratio": 0.10000000149011612}, "lost digits"),
        ([('from\\": \\"land', 'from\\": \\"ratio')], {}, "depends on the warehouse"),
        ([('from\\": \\"land', 'from\\": \\"price')], {"price": 2.5}, "in its own way"),
        ([('"level","name":"ratio_n"', '"listed","name":"ratio_n"'), ('"0.1|', '"0.10|')], {}, "the spec lists it"),
    ],
)
def test_a_level_that_depends_on_the_warehouse_is_refused(edits, values, cause):
    with pytest.raises(RowError, match=f"cannot be told for sure: .*{cause}"):
        Encoder.from_rows(edited(*edits)).transform(ROW | values)


def test_a_missing_column_and_letter_case():
    upper = {name.upper(): value for name, value in ROW.items()}
    with pytest.raises(RowError, match="no column 'age'"):
        Encoder.from_rows(ROWS).transform(upper)
    unquoted = Encoder.from_rows(edited(('quote\\": true', 'quote\\": false')))
    assert unquoted.transform(upper) == ENCODED
    with pytest.raises(RowError, match=r"'age' could be any of \['AGE', 'Age'\]"):
        unquoted.transform(upper | {"Age": 1})
    with pytest.raises(RowError, match="no column 'land'"):
        unquoted.transform({name: value for name, value in ROW.items() if name != "land"})


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(pd.DataFrame(ROWS).to_dict("records"), id="pandas"),
        pytest.param([{name.upper(): value for name, value in row.items()} for row in ROWS], id="upper_case"),
        pytest.param([{name: str(v) for name, v in row.items() if v is not None} for row in ROWS], id="text_no_nulls"),
    ],
)
def test_rows_as_other_tools_give_them(rows):
    assert Encoder.from_rows(iter(rows)).transform(ROW) == ENCODED


def test_any_row_that_is_lost_or_doubled_shows():
    for at, row in enumerate(ROWS):
        with pytest.raises(ExportError, match="incomplete"):
            Encoder.from_rows(ROWS[:at] + ROWS[at + 1 :])
        with pytest.raises(ExportError, match="twice"):
            Encoder.from_rows([row if other == (at - 1) % len(ROWS) else each for other, each in enumerate(ROWS)])


@pytest.mark.parametrize("column", ROWS[0])
def test_any_column_that_is_lost_shows(column):
    with pytest.raises(ExportError, match=r"incomplete|export_version"):
        Encoder.from_rows([{name: value for name, value in row.items() if name != column} for row in ROWS])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "incomplete"),
        ([tuple(row.values()) for row in ROWS], "Row 1 is not a dict"),
        ([{"encoding": "city_count_encoded", "value": 1.0}], "Pass the rows of the macro `export`"),
        ([row | {"export_version": 4} for row in ROWS], "version 4.*Upgrade"),
        ([*ROWS, ROWS[-1] | {"partition_key": "stale|"}], "holds rows of another"),
        (json.loads(pd.DataFrame(ROWS).to_json(orient="records")), "rounded"),
    ],
)
def test_other_rows_are_refused(rows, cause):
    with pytest.raises(ExportError, match=cause):
        Encoder.from_rows(rows)


def test_a_file_that_is_cut_short(tmp_path):
    (tmp_path / "export.jsonl").write_text(TEXT[:-20], "utf-8")
    with pytest.raises(ExportError, match=f"Line {len(ROWS)} .* incomplete"):
        Encoder.load(tmp_path / "export.jsonl")
