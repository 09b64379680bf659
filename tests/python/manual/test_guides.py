"""The README's Python and the guides that tell a whole story, run as they stand."""

import datetime
import json
import re

import pandas as pd
import pytest
import yaml
from harness import Table
from harness.doc_blocks import blocks, project_files
from harness.written import assert_predicts, table_of
from lightgbm import LGBMClassifier
from manual.pages import cells_of, text_of, value_of
from sklearn.pipeline import make_pipeline

from dbt_encoders import Encoder, FrameEncoder, labels

pytestmark = pytest.mark.duckdb_only

X = pd.DataFrame([{"user_id": f"u{n % 20}", "country": "NOSE"[n % 3], "device": "ab"[n % 7 % 2]} for n in range(200)])
Y = pd.Series([n % 20 < 9 and n % 3 > 0 for n in range(200)], name="churned")
NEW = X[:30].assign(user_id=[f"u{n}" for n in range(5, 35)], device="c")


def in_a_project(project, monkeypatch, blocks, train, new, row_id):
    """Runs the blocks, which write to `my_project`, and builds that. Returns their names."""
    (project.path.parent / "my_project").symlink_to(project.path)
    monkeypatch.chdir(project.path.parent)
    exec("\n".join(blocks), names := {"X": train, "y": Y})
    for name, rows in {"train": train.join(Y), "test": new}.items():
        source = project.load(table_of(rows.assign(**{row_id: rows.index})), f"raw_{name}")
        project.write({f"models/{name}.sql": f"select * from {source}"})
    project.dbt("build")
    return names


def test_the_readme_predicts_in_dbt_and_serves_what_its_model_was_given(project, monkeypatch):
    *notebook, service = blocks("../README.md", "python")
    new = NEW.assign(age=NEW.index / 2)
    trained = in_a_project(project, monkeypatch, notebook, X.assign(age=X.index**0.5), new, "id")
    assert_predicts(project.read("churn_predictions"), trained["model"], new, "id")
    exec(service, names := {})
    row = pd.DataFrame([names["row"]])
    assert names["inputs"].iloc[0].to_dict() == pytest.approx(trained["model"][0].transform(row).iloc[0].to_dict())
    assert names["chance"] == pytest.approx(trained["model"].predict_proba(row)[0, 1])


def test_the_page_on_frames():
    exec(*blocks("frames.md", "python"), names := {"X": X, "y": Y, "X_new": X[:2].assign(user_id="new")})
    assert list(names["new_features"]["user_id_out_of_fold_encoded"]) == pytest.approx([Y.mean()] * 2)


def test_the_page_on_predictions(project, monkeypatch):
    names = in_a_project(project, monkeypatch, blocks("predictions.md", "python"), X, NEW, "order_id")
    assert_predicts(project.read("churn_predictions"), names["pipeline"], NEW, "order_id")


def rows_of(table):
    rows = [{name: value_of(cell) for name, cell in row.items()} for row in cells_of(table)]
    dates = ("_on", "cut_off", "known_at")
    return [{name: value.date() if name.endswith(dates) else value for name, value in row.items()} for row in rows]


def test_churn_from_three_tables(project, monkeypatch):
    tables = re.findall(r"(?:^\|.*\n)+", text_of("events.md"), re.MULTILINE)
    *inputs, features = (rows_of(table) for table in tables if not table.startswith("| Key"))
    question, spec = map(yaml.safe_load, blocks("events.md", "yaml"))
    question["cut_offs"]["first"] = str(question["cut_offs"]["first"])  # vars are passed as JSON
    kinds = {str: "text", int: "integer", datetime.date: "date"}
    for name, rows in zip(spec["events"], inputs, strict=True):
        table = Table({column: kinds[type(value)] for column, value in rows[0].items()}, rows)
        project.write({f"models/{name}.sql": f"select * from {project.load(table, f'raw_{name}')}"})
    project.write(project_files("events.md"))
    project.dbt("run", vars={"question": question, "churn": spec})
    assert project.read("churn_features").sorted("cut_off", "customer_id") == features
    monkeypatch.chdir(project.path)
    with open("export.jsonl", "w") as file:
        file.writelines(json.dumps(row) + "\n" for row in project.read("churn_export").rows)
    exec(blocks("events.md", "python")[1], {"Encoder": Encoder})


def test_from_a_question_to_todays_predictions_on_frames():
    """Customers below 20 order every week, and the others once."""
    days = pd.date_range("2025-01-01", periods=30, freq="7D").date
    orders = pd.DataFrame([(n, day) for n in range(40) for day in days[: 30 if n < 20 else 1]])
    names = {"orders": orders.set_axis(["customer_id", "ordered_on"], axis=1), "make_pipeline": make_pipeline}
    names |= {"question": yaml.safe_load(blocks("events.md", "yaml")[0]), "LGBMClassifier": LGBMClassifier}
    exec(blocks("events.md", "python")[0], names := names | {"labels": labels, "FrameEncoder": FrameEncoder})
    assert names["score"] == 1 and len(names["predictions"]) == 40


def test_the_nightly_page_keeps_codes(project):
    spec = {"codes": "kept", "encoders": [{"method": "label", "columns": ["dest"]}], "time": "flight_date"}
    project.write(project_files("nightly.md"))
    for places in ("['m']", "['a', 'm']"):
        project.write({"models/history.sql": f"select current_date - 5 as flight_date, unnest({places}) as dest"})
        project.dbt("run", vars={"spec": spec})
    assert project.read("training").column("dest_label_encoded", "dest") == [1, 0]
