"""Jobs with tables of events, and the command that writes a job."""

import csv
import random
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml
from harness import ROOT
from harness.jobs import advice_in, write_file, write_job

from dbt_encoders import Encoder
from dbt_encoders.__main__ import main

pytestmark = pytest.mark.duckdb_only

TRAIN = "user,at,y\n7,2024-01-10,1\n8,2024-01-10,0\n"
TEST = "user,at\n7,2024-02-02\n9,2024-02-02\n"
ORDERS = "Orders of 2024\nCustomer;Day;Amount\n7;13.01.2024;1,5\n7;02.01.2024;4\n8;10.01.2024;2\n7;01.02.2024;3\n"
HISTORY = {"method": "history", "events": "orders", "columns": ["user"], "statistics": ["count", {"last": "amount"}]}
SPEC = {"time": "at", "events": {"orders": {"time": "day", "keys": {"user": "customer"}}}, "encoders": [HISTORY]}


def encoded(folder, orders=ORDERS, name="orders.csv", spec=SPEC, **keys):
    write_file(folder / name, orders)
    return main(["encode", str(write_job(folder, TRAIN, TEST, spec, **{"events": {"orders": name}} | keys))])


def outputs(folder, part):
    return [list(row.values())[-2:] for row in pq.read_table(folder / f"out/{part}_features.parquet").to_pylist()]


TYPED = pa.table(
    {
        "customer": [7, 7, 8, 7],
        "day": ["2024-01-13", "2024-01-02", "2024-01-10", "2024-02-01"],
        "amount": [1.5, 4, 2, 3],
    }
)


@pytest.mark.parametrize(("orders", "name"), [(ORDERS, "orders.csv"), (TYPED, "orders.parquet")])
def test_each_row_sees_the_events_before_it(tmp_path, orders, name):
    assert encoded(tmp_path, orders, name, as_of="2024-02-01") == 0
    assert outputs(tmp_path, "train") == [[1, 4], [0, None]]
    assert outputs(tmp_path, "test") == [[3, 3], [0, None]]
    served = Encoder.load(tmp_path / "out/export.jsonl").transform({"user": "7"})
    assert served == {"user_orders_count": 2, "user_orders_last_amount": 1.5}


def test_features_of_events_alone_need_no_as_of(tmp_path, capsys):
    assert encoded(tmp_path, spec=SPEC | {"encoders": [HISTORY | {"windows": [{"days": 5}]}]}) == 0
    assert outputs(tmp_path, "test") == [[1, 3], [0, None]]
    assert "needs `as_of`" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"events": {}}, "a file for each table of the spec"),
        ({"events": ["orders.csv"]}, "must map each table's name"),
        ({"events": {"orders": "none.csv"}}, "`events.orders` must name one file"),
        ({"orders": "customer,day\n7,2024-01-01\n"}, "orders.csv has no column 'amount'"),
        ({"orders": "customer,day,amount\n7,01/02/2024,1\n"}, "`events: {orders: {path: orders.csv, csv: {dateformat"),
    ],
)
def test_wrong_events(tmp_path, capsys, keys, cause):
    assert encoded(tmp_path, **keys) == 1
    assert cause in capsys.readouterr().err


def test_kept_codes_start_anew_in_a_job(tmp_path):
    spec = {"codes": "kept", "encoders": [{"method": "label", "columns": ["user"]}]}
    assert main(["encode", str(write_job(tmp_path, TRAIN, TEST, spec))]) == 0
    assert [code for _, code in outputs(tmp_path, "test")] == [0, -1]


def customers(path, delim=",", day="2024-03-{:02}", missing="", point="."):
    rng = random.Random(0)
    with path.open("w", newline="") as file:
        rows = csv.writer(file, delimiter=delim)
        rows.writerow(["zip code", "no", "age", "joined", "churned"])
        for _ in range(600):
            area, age = (
                rng.randrange(30),
                rng.choice([missing, *[f"{rng.uniform(18, 80):.2f}".replace(".", point)] * 9]),
            )
            churned = "yes" if rng.random() < 0.2 + 0.6 * (area % 2) else "no"
            rows.writerow([f"0{area + 100}", rng.choice(["on", "off"]), age, day.format(rng.randrange(1, 29)), churned])


def proposed(capsys, *arguments):
    assert main(["propose", "train.csv", "--target", "churned", *arguments]) == 0, capsys.readouterr().err
    return capsys.readouterr().out


@pytest.mark.parametrize("arguments", [[], ["--time", "joined", "--delay", "{days: 3}"]])
def test_the_job_that_propose_prints_runs(tmp_path, monkeypatch, capsys, arguments):
    monkeypatch.chdir(tmp_path)
    customers(tmp_path / "train.csv", missing="NA")
    (tmp_path / "job.yml").write_text(proposed(capsys, *arguments))
    assert main(["encode", "job.yml"]) == 0, capsys.readouterr().err
    features = pq.read_table("encoded/train_features.parquet")
    assert {"zip code_mean", "joined_weekday_number"} < set(features.column_names)
    assert (features["age"].type, features["zip code"][0].as_py()[0]) == (pa.float64(), "0")
    assert Encoder.load("encoded/export.jsonl").outputs


def listings(path):
    """As pandas saves them, with its index. Each column has one cell that is not like the others."""
    rng, lines = random.Random(1), [",power,weight,sold,opens,town,price"]
    for n in range(120):
        power, day = rng.randrange(50, 200), rng.randrange(1, 29)
        cells = [f"{power} bhp", rng.randrange(8000, 20000) / 10, f"202403{day:02}T000000", f"{day % 24}:30"]
        cells = ["?", "12OO.5", "0000-00-00", "n/a"] if n == 7 else cells
        lines.append(",".join(map(str, [n, *cells, rng.choice(["Zoë", "Oslo", "Rome"]), power + rng.randrange(200)])))
    path.write_text("\n".join(lines), encoding="utf-8")


def test_a_dirty_file_loses_no_column_under_any_locale(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    listings(tmp_path / "train.csv")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT / "python")}
    command = [sys.executable, "-m", "dbt_encoders", "propose", "train.csv", "--target", "price"]
    run = subprocess.run([*command, "--kinds", "{town: category}"], env=ascii_only, capture_output=True, check=True)
    assert "'weight' is read as numbers, and as NULL in 1 of its rows" in run.stderr.decode()
    (tmp_path / "job.yml").write_bytes(run.stdout)
    spec = yaml.safe_load(run.stdout)["spec"]
    assert (spec["row_id"], "Zoë" in run.stdout.decode()) == ("column0", True)
    assert main(["encode", "job.yml"]) == 0, capsys.readouterr().err
    rows = pq.read_table("encoded/train_features.parquet").to_pylist()
    _, power, weight, sold, opens, *_ = (tmp_path / "train.csv").read_text("utf-8").splitlines()[1].split(",")
    names = ["power_number", "weight_number", "sold_number", "opens_number"]
    expected = [int(power[:-4]), float(weight), 19782 + int(sold[6:8]), 3600 * int(opens[:-3]) + 1800]
    assert ([rows[0][name] for name in names], [rows[7][name] for name in names]) == (expected, [None] * 4)


def test_a_file_as_a_spreadsheet_saves_it_gives_the_same_spec(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    specs = []
    for style in [{}, {"delim": ";", "day": "{}.03.2024", "missing": "#N/A", "point": ","}]:
        customers(tmp_path / "train.csv", **style)
        specs.append(yaml.safe_load(proposed(capsys))["spec"])
    assert specs[0] == specs[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "has no column 'churned'"),
        ("a,churned\nx,1\ny,1\n", "constant"),
        ("a,churned\n01/02/2024,1\n03/02/2024,0\n", "--csv \"{dateformat: '%d/%m/%Y'}\""),
    ],
)
def test_propose_names_the_cause(tmp_path, capsys, text, cause):
    write_file(tmp_path / "train.csv", text)
    assert main(["propose", str(tmp_path / "train.csv"), "--target", "churned"]) == 1
    error = capsys.readouterr().err
    assert cause in error
    assert not advice_in(error)
