"""How a column of a file becomes numbers, times, classes, ids or levels."""

import functools
import re
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from harness import jobs
from harness.jobs import CLEAN, advice_in

from dbt_encoders.files.errors import JobError

pytestmark = pytest.mark.duckdb_only


@pytest.fixture
def read(tmp_path):
    return functools.partial(jobs.read, tmp_path)


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (["1.5", " -2e3 ", ""], {}, [1.5, -2000, None]),
        (["True", "FALSE"], {}, [True, False]),
        (["1", "NA"], {"nullstr": "NA"}, [1, None]),
        (["1.234"], {"decimal_separator": "."}, [1.234]),
        (["1.234", "1.234,5", "0,5"], {"decimal_separator": ",", "thousands": "."}, [1234, 1234.5, 0.5]),
        (["10,5", "3"], {}, [10.5, 3]),
        (["1,234", "10,5"], {}, [1.234, 10.5]),
        (["1.234", "10.5"], {}, [1.234, 10.5]),
        (["0,125", "\u22121,5"], {}, [0.125, -1.5]),
        (["1.234", "1.234,5"], {}, [1234, 1234.5]),
        (["1,234", "1,234.5"], {}, [1234, 1234.5]),
        (["1.234", "1.234.567"], {}, [1234, 1234567]),
        (["1 234,5"], {}, [1234.5]),
        (["1'234.5"], {}, [1234.5]),
        (["1\u00a0234,5"], {"decimal_separator": ",", "thousands": " "}, [1234.5]),
    ],
)
def test_numbers(read, values, options, expected):
    rows = read("zip_code;y\n" + "".join(f"a;{value}\n" for value in values), csv=options)
    assert [y for _, y in rows] == expected


def test_a_thousands_mark_stands_before_three_digits(read):
    with pytest.raises(JobError, match="'1,5'"):
        read("zip_code;y\na;1,5\n", csv={"thousands": ","})


TIMED = {"zip_code": "level", "y": "target", "at": "time"}


def times(*values):
    return "zip_code,y,at\n" + "".join(f'a,1,"{value}"\n' for value in values)


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (["2024-02-01"], {}, [date(2024, 2, 1)]),
        (["2024-02-01", "2024-02-01T10:30"], {}, [datetime(2024, 2, 1), datetime(2024, 2, 1, 10, 30)]),
        (["2024-02-01 10:30:00+02:00"], {}, [datetime(2024, 2, 1, 8, 30)]),
        (["01/02/2024"], {"dateformat": "%d/%m/%Y"}, [date(2024, 2, 1)]),
        (["01/02/2024 10:30"], {"timestampformat": "%m/%d/%Y %H:%M"}, [datetime(2024, 1, 2, 10, 30)]),
        (["10", "9"], {}, [10, 9]),
        (["20240130", "20240201"], {}, [20240130, 20240201]),
        (["201211", "201212"], {}, [201211, 201212]),
        (["2023.5", "2024.25"], {}, [2023.5, 2024.25]),
        (["1706572800", "45321"], {}, [1706572800, 45321]),
        (["30012024"], {"numbers": ["at"]}, [30012024]),
        (["30012024", "1022024"], {"dateformat": "%d%m%Y"}, [date(2024, 1, 30), date(2024, 2, 1)]),
        (["30/01/24"], {"dateformat": "%d/%m/%y"}, [date(2024, 1, 30)]),
        (["30/01/2024 18:05"], {"dateformat": "%d/%m/%Y %H:%M"}, [datetime(2024, 1, 30, 18, 5)]),
        (["30/01/2024 18:05 +0200"], {"dateformat": "%d/%m/%Y %H:%M %z"}, [datetime(2024, 1, 30, 16, 5)]),
        (
            ["01/02/2024", "01/02/2024 18:05"],
            {"dateformat": "%d/%m/%Y", "timestampformat": "%d/%m/%Y %H:%M"},
            [datetime(2024, 2, 1), datetime(2024, 2, 1, 18, 5)],
        ),
        (["01/01/2024"], {}, [date(2024, 1, 1)]),
        (["13.01.2024", "1.2.2024 9:05"], {}, [datetime(2024, 1, 13), datetime(2024, 2, 1, 9, 5)]),
        (
            ["1/13/2024 12:05 AM", "2/1/2024 1:05:09 pm"],
            {},
            [datetime(2024, 1, 13, 0, 5), datetime(2024, 2, 1, 13, 5, 9)],
        ),
        (
            ["Sat, 13 Jan 2024 10:00:00 +0200", "1 Feb 2024 10:00 GMT"],
            {},
            [datetime(2024, 1, 13, 8), datetime(2024, 2, 1, 10)],
        ),
        (["2024-02-01 10:30:00 +0200"], {}, [datetime(2024, 2, 1, 8, 30)]),
    ],
)
def test_times(read, values, options, expected):
    assert [row[2] for row in read(times(*values), roles=TIMED, csv=options)] == expected


@pytest.mark.parametrize("value", ["01/02/2024", "01-02-24", "2024-02-30", "2024-02-01 10:30Z"])
def test_a_doubtful_time_is_never_guessed(read, value):
    with pytest.raises(JobError, match=f"data row 3: '{value}'.*dateformat"):
        read(times("2024-01-01", "2024-01-02", value), roles=TIMED)


@pytest.mark.parametrize("mark", ["?", "unknown", ""])
def test_a_mark_in_a_test_files_target_is_no_label(read, mark):
    assert read(CLEAN, "y from test", test=f"zip_code,y\n7,{mark}\n8,1\n") == [(None,), (1,)]
    classes = {"roles": CLASSES, "csv": {"nullstr": []}, "test": f"zip_code,y\n7,{mark}\n8,NA\n"}
    assert read("zip_code,y\na,EU\nb,NA\n", "y from test", **classes) == [(None,), ("NA",)]


def test_a_test_files_time_must_be_clear_only_beside_labels(read):
    train = times("2024-01-01")
    assert read(train, '"at" from test', TIMED, test=times("TBD", "13.01.2024")) == [(None,), (date(2024, 1, 13),)]
    assert read(train, '"at" from test', TIMED, test="zip_code,at\na,01/02/2024\n") == [(None,)]
    with pytest.raises(JobError, match=r"test\.csv.*day or the month first"):
        read(train, roles=TIMED, test=times("01/02/2024"))


@pytest.mark.parametrize(("value", "readings"), [("1,234", {1.234, 1234}), ("1.234", {1.234, 1234})])
def test_a_number_with_two_readings_stops_and_each_is_offered(read, value, readings):
    text = f"zip_code;y\na;12\nb;{value}\n"
    with pytest.raises(JobError, match=f"data row 2: '{value}'") as refusal:
        read(text)
    assert {read(text, advice=advice)[1][1] for advice in advice_in(refusal.value)} == readings


def test_two_styles_of_number_in_a_column_stop(read):
    with pytest.raises(JobError, match=r"data row 3: '2\.5'"):
        read("zip_code;y\na;1,5\nb;0,5\nc;2.5\n")


@pytest.mark.parametrize(
    "values",
    [
        ["13 Jan 2024", "1 Feb 2024"],
        ["13-JAN-2024", "01-FEB-2024"],
        ["13jan2024", "01feb2024"],
        ["January 13th, 2024", "Feb. 1, 2024"],
        ["13.01.2024", "01.02.2024"],
        ["13-01-2024", "01-02-2024"],
        ["1/13/2024", "2/1/2024"],
        ["2024.01.13", "2024.02.01"],
    ],
)
def test_dates_with_one_reading(read, values):
    assert read(times(*values), '"at" from train', TIMED) == [(date(2024, 1, 13),), (date(2024, 2, 1),)]


@pytest.mark.parametrize(
    ("value", "readings"),
    [
        ("01/02/2024", [date(2024, 2, 1), date(2024, 1, 2)]),
        ("1.2.2024 3:04 PM", [datetime(2024, 2, 1, 15, 4), datetime(2024, 1, 2, 15, 4)]),
    ],
)
def test_a_date_with_two_readings_stops_and_each_is_offered(read, value, readings):
    with pytest.raises(JobError, match="day or the month first") as refusal:
        read(times(value), roles=TIMED)
    assert [read(times(value), roles=TIMED, advice=advice)[0][2] for advice in advice_in(refusal.value)] == readings


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["11.2023", "01.2024"], [date(2023, 11, 1), date(2024, 1, 1)]),
        (["11,2023", "1,2024"], [date(2023, 11, 1), date(2024, 1, 1)]),
        (["112023", "012024"], [date(2023, 11, 1), date(2024, 1, 1)]),
        (["11.23", "01.24"], [date(2023, 11, 1), date(2024, 1, 1)]),
        (["2023.9", "2023.10"], [date(2023, 9, 1), date(2023, 10, 1)]),
        (["30012024", "01022024"], [date(2024, 1, 30), date(2024, 2, 1)]),
        (["1302024", "2012024"], [date(2024, 1, 30), date(2024, 2, 1)]),
        (["300124", "010224"], [date(2024, 1, 30), date(2024, 2, 1)]),
        (["300120241805"], [datetime(2024, 1, 30, 18, 5)]),
    ],
)
def test_dates_that_also_read_as_numbers_stop(read, values, expected):
    with pytest.raises(JobError, match=r"looks like a date.*dateformat") as refusal:
        read(times(*values), roles=TIMED)
    as_dates, as_numbers = advice_in(refusal.value)
    assert [row[2] for row in read(times(*values), roles=TIMED, advice=as_dates)] == expected
    assert read(times(*values), roles=TIMED, advice=as_numbers)[0][2] == float(values[0].replace(",", "."))


def test_dates_stored_as_numbers_stop_too(read):
    table = pa.table({"zip_code": ["a", "b"], "y": [1, 0], "at": [30012024, 1022024]})
    with pytest.raises(JobError, match="looks like a date") as refusal:
        read(table, roles=TIMED)
    rows = read(table, roles=TIMED, advice=advice_in(refusal.value)[0])
    assert [row[2] for row in rows] == [date(2024, 1, 30), date(2024, 2, 1)]


def test_a_time_called_part(read):
    assert read("part\n13.01.2024\n", roles={"part": "time"}) == [(date(2024, 1, 13),)]


def test_a_counter_of_six_digits_is_no_date(read):
    assert read(times(*range(100100, 100200)), roles=TIMED)[-1][2] == 100199


@pytest.mark.parametrize(
    ("values", "form", "message"),
    [
        (["30/01/24"], "%d/%m/%Y", "'30/01/24'.*%y"),
        (["30/01/2024", "30/01/24"], "%d/%m/%Y", "data row 2"),
        (["30/01/2024", "epoch"], "%d/%m/%Y", "data row 2"),
        (["30/01/2024 18:05"], "%d/%m/%Y", "does not fit"),
        (["1/13/2024"], "%d/%m/%Y", "does not fit"),
        (["30012024", "99"], "%d%m%Y", "data row 2"),
        (["30/01/68", "30/01/69"], "%d/%m/%y", "century"),
        (["30/01"], "%d/%m", "no year"),
        (["2024-01-30"], "%Y-%M-%d", "no month"),
        (["2024-01-30 10:05"], "%Y-%m-%d %H:%m", "code twice"),
        (["2024-01-30 10:05"], "%Y-%m-%d %I:%M", "without %p"),
        (["30012024", "01022024", "0"], "", "looks like a date"),
        (["13/01/2024", "01/13/2024"], "", "data row 2"),
        (["13/01/24"], "", "dateformat"),
        (["1/13/2024 13:05 PM"], "", "dateformat"),
    ],
)
def test_a_time_that_would_be_misread_stops(read, values, form, message):
    with pytest.raises(JobError, match=message):
        read(times(*values), roles=TIMED, csv={"dateformat": form})


CLASSES = {"zip_code": "level", "y": "class"}


@pytest.mark.parametrize("mark", ["NA", "n/a", "#N/A", "NULL", "?", "\\N"])
@pytest.mark.parametrize("stored", [False, True])
def test_a_missing_mark_among_classes_stops_and_each_reading_is_offered(read, mark, stored):
    train = pa.table({"zip_code": ["a", "b"], "y": ["yes", mark]}) if stored else f"zip_code,y\na,yes\nb,{mark}\n"
    with pytest.raises(JobError, match=re.escape(f"data row 2: {mark!r} in the column 'y'")) as refusal:
        read(train, "y from train", CLASSES)
    readings = [read(train, "y from train", CLASSES, advice=advice)[1] for advice in advice_in(refusal.value)]
    assert readings == [(None,), (mark,)]


def test_a_mark_that_the_spec_names_is_a_class(read, caplog):
    read("zip_code,y\na,EU\nb,NA\n", roles=CLASSES, spec={"classes": ["EU", "NA"]})
    assert not caplog.text


@pytest.mark.parametrize("role", ["row_id", "fold"])
@pytest.mark.parametrize(("other", "text"), [("8.0", "8"), ("8", "8"), ("8.5", "8.5"), ("08.0", "08.0"), (" ", None)])
def test_an_id_does_not_depend_on_the_other_ids(read, role, other, text):
    assert read(f"id,n\n7.0,a\n{other},b\n", "id from train", {"id": role}) == [("7",), (text,)]


def test_a_number_that_transform_reads_is_typed_in_both_files(read):
    roles = {"income": "number"}
    assert read("income\n1.5\n", "income from test", roles, test="income;a\n2,5;x\n") == [(2.5,)]
    with pytest.raises(JobError, match=r"test\.csv, data row 1: 'x'"):
        read("income\n1.5\n", roles=roles, test="income\nx\n")


def test_an_array_in_text_is_json(read):
    assert read('tags\tn\n["a", "\\u00e9"]\tx\n\ty\n', "tags from train", {"tags": "array"}) == [(["a", "é"],), (None,)]
    with pytest.raises(JobError, match="'a,b' in the column 'tags' is not a JSON array"):
        read("tags\tn\na,b\tx\n", roles={"tags": "array"})


@pytest.mark.parametrize(
    ("stored", "written", "levels"),
    [
        ([1000, 7], ["1000", "7.0", "01000", "7.5", "x"], ["1000", "7", "01000", "7.5", "x"]),
        ([10.0, 0.5], ["10", "0.50", "100"], ["10", "0.5", "100"]),
        ([Decimal("10.00"), Decimal("0.50")], ["10", "0.5"], ["10", "0.5"]),
        ([True, False], ["True", "0"], ["true", "false"]),
        ([date(2024, 2, 1)], ["2024-02-01 00:00:00"], ["2024-02-01"]),
        ([datetime(2024, 2, 1, 10)], ["2024-02-01T10:00"], ["2024-02-01 10:00:00"]),
    ],
)
def test_parquet_and_csv_give_the_same_levels(read, stored, written, levels):
    files = {
        "train": pa.table({"zip_code": stored}),
        "test": "\n".join(["zip_code", *written]),
        "csv": {"totals": False},
    }
    for name, seen in [("train", levels[: len(stored)]), ("test", levels)]:
        assert read(**files, select=f"zip_code from {name}", roles={"zip_code": "level"}) == [(each,) for each in seen]


def test_levels_that_may_be_slips_are_pointed_out(read, caplog):
    assert read("zip_code,y\nOslo,1\noslo ,0\n", test="zip_code\nRome\n") == [("Oslo", 1), ("oslo ", 0)]
    assert "'Oslo' and 'oslo '" in caplog.text
    assert "such as 'Rome', occurs in the training file" in caplog.text
