"""docs/serving.md, run as it stands: its mapping, its Python, and a point-in-time join that sees only the past."""

import json

import pytest
import reference
from harness import Model, Table, given, jinja, macro
from harness.agreement import assert_same_rows
from harness.cases import CROSS, KEEP, POOL, spec_of
from harness.doc_blocks import blocks, project_files
from harness.random_tables import GRADES, LEVELS, training_table

FILES = project_files("serving.md")
TRAIN = training_table(31)
SPECS = {
    "every_method_in_partitions": spec_of(
        {"method": "count", "columns": ["alike"], "unseen": -1} | KEEP,
        {"method": "labelcount", "columns": ["escaped"]} | POOL,
        {"method": "label", "columns": [CROSS]} | KEEP,
        {"method": "one_hot", "columns": ["alike"], "top": 2},
        {"method": "target_mean", "columns": ["escaped"], "smoothing": "auto", "unseen": None} | POOL,
        {"method": "leave_one_out", "columns": [CROSS], "unseen": 0.5},
        {"method": "out_of_fold", "columns": ["alike"], "target": "grade", "classes": GRADES},
        {"method": "past_only", "columns": ["alike"], "time": "seen_at", "known_at": "settled_at"},
        partition_by=["tenant", "flag"],
    ),
    "every_type_of_level": spec_of({"method": "target_mean", "columns": [*LEVELS, CROSS], "smoothing": 1}),
}


def model_from_page(name, **replacements):
    """The page's model, with a value for each of its `ref`s and `var`s."""
    sql = FILES[f"models/{name}.sql"]
    for old, value in replacements.items():
        sql = sql.replace(f"ref('{old}')", jinja(value)).replace(f"var('{old}')", jinja(value))
    return Model(sql)


def exported(spec):
    return model_from_page("churn_mapping", churn_encodings=macro("fit", TRAIN, spec), churn=spec)


@pytest.mark.engines(..., "bigquery")
@pytest.mark.parametrize(("spec", "mapping"), [(spec, exported(spec)) for spec in SPECS.values()], ids=SPECS)
def test_mapping_holds_the_references_keys_and_values(built, spec, mapping):
    assert list(built[mapping].types.items()) == [
        *dict.fromkeys(["encoding", "lookup_key", "level"], "text").items(),
        *{"is_unseen": "boolean", "train_rows": "bigint", "value": "double", "n": "double", "mean": "double"}.items(),
    ]
    assert_same_rows(built[mapping].rows, reference.mapping(TRAIN.rows, spec), by=("encoding", "lookup_key"))


CHURN = {"target": "y", "encoders": [{"method": "target_mean", "columns": ["user_id", ["country", "device"]]}]}
USERS = Table(
    {"order_id": "bigint", "user_id": "text", "country": "text", "device": "text", "y": "integer"},
    [(1, "u7", "NO", None, 1), (2, "u7", "NO", "web", 0), (3, "u8", "NO", "web", 0)],
)


@pytest.mark.duckdb_only
@given(export=model_from_page("churn_export", churn_encodings=macro("fit", USERS, CHURN), churn=CHURN))
def test_the_python_example(built, export, tmp_path, monkeypatch):
    (tmp_path / "export.jsonl").write_text("".join(json.dumps(row) + "\n" for row in built[export].rows))
    monkeypatch.chdir(tmp_path)
    [code], names = blocks("serving.md", "python"), {}
    exec(code, names)
    assert names["features"] == {"user_id_target_mean_encoded": 0.5, "country__device_target_mean_encoded": 1}


@pytest.mark.duckdb_only
@given(model=model_from_page("features_only", train_features=macro("fit_transform", USERS, CHURN), churn=CHURN))
def test_the_list_of_outputs(built, model):
    assert built[model].columns == ["order_id", *reference.output_names(CHURN)]


ORDERS = Table(
    {"order_id": "bigint", "city": "text", "ordered_at": "timestamp", "churned": "boolean"},
    [(row["id"], row["head"] or "none", row["seen_at"], row["won"]) for row in TRAIN.rows],
)
FEATURES = model_from_page("city_features", orders=ORDERS)


@given(joined=model_from_page("training_set", orders=ORDERS, city_features=FEATURES))
def test_point_in_time_join_gives_each_order_only_its_past(built, joined):
    entry = {"method": "past_only", "delay": 0, "columns": ["city"], "time": "ordered_at", "suffix": "churn_rate"}
    rows = reference.fit_transform(ORDERS.rows, {"target": "churned", "encoders": [entry]})
    expected = [{name: row[name] for name in ("order_id", "city_churn_rate")} for row in rows]
    assert_same_rows(built[joined].rows, expected, by=("order_id",))
