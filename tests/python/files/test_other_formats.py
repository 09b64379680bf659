"""Parquet by other names and in folders, and JSON Lines."""

import functools
import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import jobs
from harness.jobs import CLEAN, ROWS

from dbt_encoders.files.errors import JobError

pytestmark = pytest.mark.duckdb_only


@pytest.fixture
def read(tmp_path):
    return functools.partial(jobs.read, tmp_path)


TABLE = pa.table(list(zip(*ROWS, strict=True)), ["zip_code", "note", "y"])
LINES = "".join(json.dumps(row) + "\n" for row in TABLE.to_pylist())


def as_bytes(table):
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="gzip")
    return sink.getvalue().to_pybytes()


SAVED_AS = {
    "train.parquet.gzip": as_bytes(TABLE),
    "train.snappy.parquet": TABLE,
    "train.parquet.gz": gzip.compress(as_bytes(TABLE)),
    "000000_0": TABLE,
    "y=7/parts [1]": {"part.2.parquet": TABLE[:1], "part.10": TABLE[1:], "_SUCCESS": "", ".part.crc": "x"},
    "null_part": {"a.parquet": TABLE[:2], "b.parquet": pa.Table.from_pylist(TABLE[2:].to_pylist())},
    "train.jsonl": LINES,
    "train.ndjson": "\ufeff" + LINES.replace("\n", "\r\n\r\n").replace('"zip_code": null, ', ""),
    "train.jsonl.gz": gzip.compress(LINES.encode()),
    "lines.json": LINES,
    "array.json": json.dumps(TABLE.to_pylist(), indent=2),
}


@pytest.mark.parametrize("file", SAVED_AS.items(), ids=SAVED_AS)
def test_each_format_gives_the_same_rows(read, file):
    assert read(file) == ROWS


def test_subfolders_give_their_rows_a_column(read):
    names = ["01000", "a%2Fb", "__HIVE_DEFAULT_PARTITION__"]
    parts = {f"zip_code={name}/0.parquet": pa.table({"y": [at]}) for at, name in enumerate(names)}
    assert sorted(read(("day=1/it's [1]", parts))) == [(0, "01000"), (1, "a/b"), (2, None)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["1", "2.5"], [1.0, 2.5]),
        (["true", "null"], [True, None]),
        (['"2024-01-01"', '""'], ["2024-01-01", ""]),
        (["7", '"07"'], ["7", "07"]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["9007199254740993", "0.5"], ["9007199254740993", "0.5"]),
        (["123456789012345678901", "1"], ["123456789012345678901", "1"]),
    ],
)
def test_json_values_stay_exact(read, written, expected):
    lines = "".join(f'{{"a/b": {value}}}\n' for value in written)
    found = [value for (value,) in read(("train.jsonl", lines), roles={"a/b": "level"})]
    assert (found, list(map(type, found))) == (expected, list(map(type, expected)))


def test_a_key_and_a_type_that_first_come_late(read):
    lines = '{"zip_code": 1, "y": 0}\n' * 30_000 + '{"zip_code": "x", "y": 0.5, "late": true}\n'
    assert read(("train.jsonl", lines))[-2:] == [("1", 0, None), ("x", 0.5, True)]


REFUSED = {
    "empty folder": (("parts", {"_SUCCESS": ""}), "holds no Parquet file"),
    "csv among parts": (("parts", {"a.parquet": TABLE, "b.csv": CLEAN}), r"b\.csv is not Parquet"),
    "part lacks a column": (("parts", {"a": TABLE, "b": TABLE.drop(["note"])}), "Only one of .* 'note'"),
    "part of another type": (("parts", {"a": TABLE, "b": TABLE.set_column(0, "zip_code", [[1, 2, 3]])}), "one type"),
    "delta table": (("parts", {"a": TABLE, "_delta_log/0.json": "{}"}), "Delta table"),
    "broken line": (("train.jsonl", LINES + '{"y":\n'), "not JSON Lines.*line 4"),
    "no object": (("train.jsonl", LINES + "[1]\n"), "data row 4 is not a JSON object"),
    "columns as objects": (("train.json", '{"zip_code": {"0": "a"}, "y": {"0": 1}}'), "not a single value"),
    "no lines": (("train.jsonl", ""), "is empty"),
}


@pytest.mark.parametrize(("file", "message"), REFUSED.values(), ids=REFUSED)
def test_a_bad_input_is_refused_with_its_cause(read, file, message):
    with pytest.raises(JobError, match=message):
        read(file)
