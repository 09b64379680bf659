"""Whole jobs."""

import csv
import hashlib
import os
import shutil
import signal
import statistics
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import ROOT
from harness.jobs import CLEAN, MEAN, write_job

from dbt_encoders import Encoder
from dbt_encoders.__main__ import main
from dbt_encoders.runner import progress

pytestmark = pytest.mark.duckdb_only

PAST = {"target": "y", "encoders": [{"method": "past_only", "columns": ["zip_code"], "time": "at", "delay": 0}]}
RECENT = PAST["encoders"][0] | {"window": {"days": 2}}
BY_FOLD = {"method": "out_of_fold", "columns": ["zip_code"], "folds": 2, "smoothing": 0}
# For eight rows of one level, whose ids and targets are 1 to 8.
FOLDS = {n: int(hashlib.md5(f"out_of_fold|0|{n}|".encode()).hexdigest()[:8], 16) % 2 for n in range(1, 9)}
OTHER_FOLD_MEANS = [statistics.mean(other for other in FOLDS if FOLDS[other] != FOLDS[n]) for n in FOLDS]


def test_the_sample_job(tmp_path):
    job = shutil.copytree(ROOT / "examples", tmp_path / "examples") / "churn.yml"
    assert main(["encode", str(job)]) == 0
    written = {path.name: path.read_text().splitlines() for path in (tmp_path / "build/churn").iterdir()}
    assert sorted(written) == ["export.jsonl", "mapping.csv", "test_features.csv", "train_features.csv"]
    source = (ROOT / "examples/churn_train.csv").read_text().splitlines()
    assert [line.rsplit(",", 3)[0] for line in written["train_features.csv"]] == source
    # 5 of 12 rows churned: 1 of 4 in 1000, 3 of 4 in 01000, and 75001 is unseen.
    rows = list(csv.DictReader(written["test_features.csv"]))
    expected = [(1 + 5 * 5 / 12) / 9, (3 + 5 * 5 / 12) / 9, 5 / 12]
    assert [float(row["zip_out_of_fold_encoded"]) for row in rows] == pytest.approx(expected)
    assert [row["zip_count_encoded"] for row in rows] == ["4", "4", "1"]
    encoder = Encoder.load(tmp_path / "build/churn/export.jsonl")
    assert [encoder.transform(row)["zip_out_of_fold_encoded"] for row in rows] == pytest.approx(expected)


def test_awkward_names_many_rows_and_two_formats(tmp_path):
    name, level = '{{ 1/0 }} it\'s "x" {% y', "{# '}} é\\"
    ids = [(n * 7919) % 150_001 for n in range(150_000)]  # more than one DuckDB row group, in no order
    train = pa.table({"rowid": ids, "order": [n % 3 for n in ids], name: [level if n % 2 else "b" for n in ids]})
    test = 'ORDER;"' + name.replace('"', '""') + f'"\n2.0;b\n02;{level}\n'
    one_hot = {"method": "one_hot", "columns": [name], "levels": [level]}
    spec = {"encoders": [{"method": "label", "columns": ["order"]}, one_hot]}
    output = "it's {{ out }} [*]"
    assert main(["encode", str(write_job(tmp_path, train, test, spec, output=output))]) == 0
    trained, tested = (pq.ParquetFile(tmp_path / output / f"{n}_features.parquet").read() for n in ("train", "test"))
    assert trained.columns[:3] == train.columns
    assert trained.column_names[:3] == train.column_names
    assert [column.to_pylist() for column in trained.columns[3:]] == [[n % 3 for n in ids], [n % 2 for n in ids]]
    assert [column.to_pylist() for column in tested.columns] == [["2.0", "02"], ["b", level], [2, -1], [0, 1]]


def test_folds_and_times_from_text(tmp_path):
    train = "id,zip_code,y,at\n" + "".join(f"{n}{'.0' * (n < 8)},a,{n},2024-01-{n:02}\n" for n in range(1, 9))
    spec = {"target": "y", "row_id": "id", "encoders": [BY_FOLD, RECENT]}
    assert main(["encode", str(write_job(tmp_path, train, "zip_code\na\n", spec, as_of="2024-01-08"))]) == 0
    trained = pq.read_table(tmp_path / "out/train_features.parquet").to_pydict()
    assert trained["zip_code_out_of_fold_encoded"] == pytest.approx(OTHER_FOLD_MEANS)
    assert trained["id"][0] == "1.0"
    tested = pq.read_table(tmp_path / "out/test_features.parquet").to_pydict()
    assert tested["zip_code_past_only_encoded"] == pytest.approx([6.5])


@pytest.mark.parametrize(
    ("job", "message"),
    [
        ({"train": CLEAN, "test": CLEAN, "spec": PAST | {"encoders": [RECENT]}}, "write `as_of: 2024-01-31`"),
        ({"train": "zip_code,y\n7,inf\n"}, "finite"),
        ({"train": CLEAN, "spec": MEAN | {"encoders": [BY_FOLD]}}, "`number_rows: true`"),
        (
            {"train": "id,zip_code,y\n1,a,1\n,a,0\n5,b,1\n", "spec": MEAN | {"row_id": "id", "encoders": [BY_FOLD]}},
            "data row 2 has no value in the column 'id'",
        ),
        ({"train": CLEAN, "test": "zip_code,zip_code_target_mean_encoded\n7,1\n"}, "already has the column"),
    ],
)
def test_a_failure_is_one_message_and_keeps_earlier_outputs(tmp_path, capfd, job, message):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/train_features.parquet").write_text("earlier")
    assert main(["encode", str(write_job(tmp_path, **job))]) == 1
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("Error")) == ("", 1)
    assert message in printed.err
    assert {path.name: path.read_text() for path in (tmp_path / "out").iterdir()} == {
        "train_features.parquet": "earlier"
    }


def test_numbered_rows_with_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    train = ("train.jsonl", "".join(f'{{"zip_code": "a", "y": {n}}}\n' for n in FOLDS))
    job = write_job(tmp_path, train, spec=MEAN | {"encoders": [BY_FOLD]}, number_rows=True)
    assert main(["encode", str(job)]) == 0
    assert pq.read_table(tmp_path / "out/train_features.parquet").to_pydict() == {
        "zip_code": ["a"] * 8,
        "y": list(FOLDS),
        "zip_code_out_of_fold_encoded": pytest.approx(OTHER_FOLD_MEANS),
    }
    assert "step 5 of 5: writing export.jsonl" in capsys.readouterr().err


def test_the_macros_say_how_each_column_is_read(tmp_path):
    """A summed column is read as numbers, and a test file needs neither it nor the counted one."""
    train = "zip_code;at;2024;shop\na;13.01.2024;1,5;x\na;14.01.2024;2,25;y\na;15.01.2024;7;y\n"
    entry = {"method": "history", "columns": ["zip_code"], "statistics": [{"sum": 2024}, {"distinct": "shop"}]}
    job = write_job(tmp_path, train, "zip_code\na\n", {"time": "at", "encoders": [entry]})
    assert main(["encode", str(job)]) == 0
    trained, tested = (pq.read_table(tmp_path / f"out/{name}_features.parquet") for name in ("train", "test"))
    assert trained["zip_code_history_sum_2024"].to_pylist() == [0, 1.5, 3.75]
    assert tested.to_pylist() == [
        {"zip_code": "a", "zip_code_history_sum_2024": 10.75, "zip_code_history_distinct_shop": 2}
    ]


def test_derived_columns_parents_and_history_reach_the_features_and_the_export(tmp_path):
    train = "town,land,tags,age,at,y\na,N,x|y,9,1,1\na,N,x,20,2,1\nb,N,,100,3,0\nc,S,y|z,,4,0\n"
    test = "town,land,tags,age\na,N,z|x|new,21\nnew,S,,9\n"
    derive = {
        "tag": {"from": "tags", "tokens": {"delimiter": "|"}},
        "band": {"from": "age", "bins": [10]},
        "half": {"from": "age", "bins": {"quantiles": 2}},
    }
    encoders = [
        {"method": "count", "columns": ["tag", "band", "half"], "suffix": "n", "aggregate": ["sum"]},
        {"method": "target_mean", "columns": ["town"], "suffix": "rate", "parent": "land", "smoothing": 1},
        {"method": "history", "columns": ["land"], "statistics": ["count", "since_last"], "windows": [3]},
    ]
    spec = {"target": "y", "time": "at", "derive": derive, "encoders": encoders}
    assert main(["encode", str(write_job(tmp_path, train, test, spec, as_of=5))]) == 0
    # The median age is 20. The land N has the rate (2 + 1/2) / 4, and S has (0 + 1/2) / 2.
    expected = {
        "tag_n_sum": [1 + 2 + 1, 1],
        "band_n": [2, 1],
        "half_n": [1, 2],
        "town_rate": pytest.approx([(2 + 0.625) / 3, 0.25]),
        "land_history_count_3": [2, 1],
        "land_history_since_last": [2, 1],
    }
    assert pq.read_table(tmp_path / "out/test_features.parquet", columns=list(expected)).to_pydict() == expected
    encoder = Encoder.load(tmp_path / "out/export.jsonl")
    served = [
        encoder.transform({"town": "a", "land": "N", "tags": "z|x|new", "age": 21}),
        encoder.transform({"town": "new", "land": "S", "tags": None, "age": 9}),
    ]
    assert {name: [row[name] for row in served] for name in served[0]} == expected


def test_names_and_levels_are_taken_as_typed(tmp_path):
    (tmp_path / "train.csv").write_text("2024,on\nNO,yes\n01000,no\n1.10,no\n1.1,no\n")
    (tmp_path / "job.yml").write_text("""
        {train: train.csv, output: out, format: csv, spec: {target: on, positive: yes, quote: yes, encoders: [
            {method: one_hot, columns: [2024], levels: [NO, 01000, 1.10], suffix: 1},
            {method: target_mean, columns: [2024], smoothing: 1.00, prior: 5e-1, suffix: no}]}}""")
    assert main(["encode", str(tmp_path / "job.yml")]) == 0
    assert (tmp_path / "out/train_features.csv").read_text().splitlines() == [
        "2024,on,2024_1_NO,2024_1_01000,2024_1_1_10,2024_no",
        "NO,yes,1,0,0,0.75",
        "01000,no,0,1,0,0.25",
        "1.10,no,0,0,1,0.25",
        "1.1,no,0,0,0,0.25",
    ]


def test_a_window_needs_no_as_of_for_the_training_features(tmp_path, capsys):
    train = "zip_code,y,at\n" + "".join(f"a,{n},2024-01-{n:02}\n" for n in (1, 2, 3, 4))
    assert main(["encode", str(write_job(tmp_path, train, spec=PAST | {"encoders": [RECENT]}))]) == 0
    [written] = (tmp_path / "out").iterdir()
    assert pq.read_table(written)["zip_code_past_only_encoded"].to_pylist()[1:] == pytest.approx([1, 1.5, 2.5])
    assert "needs `as_of`" in capsys.readouterr().err


def test_the_command_prints_a_note_once_and_loads_no_dbt(tmp_path):
    job = write_job(tmp_path, "Title\n" + CLEAN)
    code = "import sys, dbt_encoders.__main__ as m; sys.modules['dbt'] = None; raise SystemExit(m.main())"
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python")}
    done = subprocess.run([sys.executable, "-c", code, "encode", job], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, f"Note: {tmp_path}/train.csv: skipped 1 line(s) above the header.\n")


@pytest.mark.parametrize(("keys", "escape"), [({"escape_formulas": False}, False), ({}, True)])
def test_formulas_in_csv_output(tmp_path, capsys, keys, escape):
    formulas = ["=1+1", "@x", "+A1", "-2+3", " =1", "-1-1"]
    plain = ["-5", "-", "a=b", "+.5e-3", "-1 234,5", "-1'234.5", "-5%", "-$5", "-5 €", "-inf"]
    train = "zip_code;=note;y\n" + "".join(f"{level};n;-1\n" for level in formulas + plain)
    assert main(["encode", str(write_job(tmp_path, train, format="csv", **keys))]) == 0
    features, mapping = (
        list(csv.DictReader((tmp_path / f"out/{name}.csv").read_text().splitlines()))
        for name in ("train_features", "mapping")
    )
    escaped = [f"'{level}" for level in formulas] + plain
    assert {row["level"] for row in mapping if row["is_unseen"] == "false"} == set(escaped)
    assert '["=1+1"]' in [row["lookup_key"] for row in mapping]
    assert [row["zip_code"] for row in features] == (escaped if escape else formulas + plain)
    assert list(features[0].items())[1:3] == [("'=note" if escape else "=note", "n"), ("y", "-1")]
    assert ("escape_formulas: false" in capsys.readouterr().err) == escape


def test_a_job_that_is_told_to_stop_leaves_nothing(tmp_path):
    """The input is large enough to keep DuckDB busy when the signal comes."""
    job = write_job(tmp_path, "zip_code,y\n" + "".join(f"{n},{n % 2}\n" for n in range(1000)) * 300)
    (tmp_path / "tmp").mkdir()
    code = "from dbt_encoders.runner import progress; progress.QUIET_SECONDS = 0; import dbt_encoders.__main__ as m"
    command = [sys.executable, "-c", f"{code}; raise SystemExit(m.main())", "encode", job]
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp"), "PYTHONPATH": str(ROOT / "python")}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        assert any("fitting" in line for line in process.stderr)
        assert any((tmp_path / "tmp").rglob("job.duckdb"))
        process.terminate()
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 128 + signal.SIGTERM
    assert list((tmp_path / "tmp").iterdir()) == []
    assert not (tmp_path / "out").exists()
