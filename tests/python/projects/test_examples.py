"""The examples that `make run` builds."""

import csv
import hashlib
import math
import re
import runpy
import shutil
import sys
from datetime import date, datetime, timedelta

import duckdb
import pyarrow as pa
import pytest
from harness import ROOT, Project

from tools import examples

PARTS = ("train", "test")


def copy_package(folder):
    for name in ("macros", examples.PROJECT):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("target"), dirs_exist_ok=True)
    shutil.copy(ROOT / "dbt_project.yml", folder)
    return folder


def digits(text, start=0):
    return int(hashlib.md5(text.encode()).hexdigest()[start : start + 8], 16)


def smoothed(seen, column, level, m):
    own = [int(row["response"]) for row in seen if row[column] == level]
    return (sum(own) + m * sum(int(row["response"]) for row in seen) / len(seen)) / (len(own) + m) if seen else -1


def pinned_values(row, rows):
    """What example_pinned_spec must give this row, from the documented formulas. -1 stands for NULL."""

    def fold(row):
        return digits(f"out_of_fold|7|{row['row_id']}|") % 3

    def past(moment):
        now = datetime.fromisoformat(moment)
        known = [(datetime.fromisoformat(each["happened_at"]) + timedelta(hours=1), each) for each in rows]
        return smoothed([each for at, each in known if now - timedelta(days=1) <= at < now], "shop", row["shop"], 10)

    word, key = row["bracketed_word"], f"7|{row['row_id']}|"
    words = sorted({each["bracketed_word"] for each in rows}, key=lambda text: (text == "missing", text[1:-1]))
    u1, u2 = ((digits(f"noise|{key}word_out_of_fold_encoded", start) + 0.5) / 2**32 for start in (0, 8))
    z = math.sqrt(-2 * math.log(u1)) * math.cos(2 * math.pi * u2)
    other_folds = [each for each in rows if fold(each) != fold(row)]
    return {
        "expected_fold": digits(f"fold|{key}") % 97,
        "expected_part": "train" if digits(f"split|{key}") < 0.6 * 2**32 else "test",
        "expected_label": words.index(word),
        "expected_count": sum((each["bracketed_word"], each["tail"]) == (word, row["tail"]) for each in rows),
        "expected_out_of_fold": smoothed(other_folds, "bracketed_word", word, 2) * (1 + 0.1 * z),
        "expected_past": past(row["happened_at"]),
        "expected_served_past": past("2024-03-01 01:00:00"),
    }


@pytest.mark.duckdb_only
def test_the_pinned_seed_holds_what_the_formulas_give():
    with (ROOT / examples.PROJECT / "seeds/example_pinned.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 20
    for row in rows:
        for name, value in pinned_values(row, rows).items():
            stored = row[name] if name == "expected_part" else float(row[name])
            assert stored == pytest.approx(value, abs=1e-11), (row["row_id"], name)


def test_the_worked_examples_pass_on_this_engine(tmp_path, monkeypatch):
    project = Project(tmp_path / "clone" / examples.PROJECT, install=False)
    profiles = (project.path / "profiles.yml").read_text()
    copy_package(tmp_path / "clone")
    project.write({"profiles.yml": profiles})
    # `dbt deps` changes the working folder.
    monkeypatch.chdir(project.path)
    project.dbt("deps", "--profile", "tests")
    run = project.dbt("build", "--select", "tag:worked_examples", "--profile", "tests")
    assert run.statuses["example_users_get_their_values"] == "pass"
    assert run.statuses["example_pinned_rows_get_their_values"] == "pass"
    assert [event.info.msg for event in run.events if event.info.level == "warn"] == []
    assert not [name for name in run.statuses if "flights" in name or "nightly" in name]


@pytest.mark.slow
def test_make_run(tmp_path, capsys):
    database = copy_package(tmp_path) / examples.DATABASE
    assert examples.main(tmp_path) == 0
    printed = capsys.readouterr().out
    assert "carrier_out_of_fold_encoded" in printed
    assert str(database) in printed

    with duckdb.connect(database) as db:
        counts = [db.execute(f"select count(*) from example_flights_{part}_features").fetchone()[0] for part in PARTS]
        flying = "select distinct tailnum from raw.flights where month = 12 and day between 3 and 30 order by 1"
        aircraft = [name for (name,) in db.execute(flying).fetchall() if name]
        found = db.sql("select tailnum, prediction from nightly_predictions order by 1").to_arrow_table()
    assert sum(counts) == 336_776
    assert counts[0] / sum(counts) == pytest.approx(0.8, abs=0.005)

    script = shutil.copy(ROOT / "examples/nightly.py", tmp_path / "examples")
    pipeline = runpy.run_path(script)["pipeline"]
    rows = pa.table({"tailnum": aircraft, "cut_off": [date(2013, 12, 31)] * len(aircraft)})
    assert found["tailnum"].to_pylist() == aircraft
    assert found["prediction"].to_numpy() == pytest.approx(pipeline.predict_proba(rows)[:, 1], abs=1e-6)
    # But for the trees, whose last digits may differ between machines, the files are those that the script writes.
    for file in (ROOT / examples.PROJECT).glob("m*/nightly/*"):
        assert "predictions" in file.name or file.read_text() == (tmp_path / file.relative_to(ROOT)).read_text()


@pytest.mark.slow
def test_the_script_on_frames(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["flights.py", str(tmp_path / "picture.png")])
    runpy.run_path(str(ROOT / "examples/flights.py"))
    assert float(re.search(r"AUC.*: (.*)", capsys.readouterr().out)[1]) > 0.7
    assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")
