"""`propose` with `events`, on a planted shop: what it finds, what it never uses, and what it asks for."""

import datetime as dt
import random
import re

import numpy as np
import pandas as pd
import pytest
import yaml
from harness import Table
from harness.claims import QUICK_ENGINES
from sklearn.metrics import r2_score

from dbt_encoders import Encoder, FrameEncoder, SpecError, labels
from dbt_encoders.__main__ import main

ON_DUCKDB = pytest.mark.duckdb_only
START = dt.datetime(2024, 1, 1)


def planted():
    """What a customer spends follows their branch, which now and then changes. `noise` tells nothing."""
    rng, orders = random.Random(1), []
    wealth = [rng.uniform(10, 50) for _ in range(12)]
    for customer in range(100):
        branch = rng.randrange(12)
        for day in sorted(rng.sample(range(300), 20)):
            branch = rng.randrange(12) if rng.random() < 0.03 else branch
            at = START + dt.timedelta(days=day, hours=rng.randrange(24))
            orders.append((customer, at, f"b{branch}", round(rng.gauss(wealth[branch], 9), 2), round(rng.random(), 3)))
    reviews = [
        (f"b{branch}", START.date() + dt.timedelta(day), round(wealth[branch] / 10 + rng.random(), 2))
        for branch in range(12)
        for day in range(0, 300, 20)
    ]
    columns = {"customer": "integer", "made_at": "timestamp", "branch": "text", "amount": "double", "noise": "double"}
    return Table(columns, orders), Table({"branch": "text", "written_on": "date", "stars": "double"}, reviews)


ORDERS, REVIEWS = planted()
EVENTS = {"orders": pd.DataFrame(ORDERS.rows), "reviews": pd.DataFrame(REVIEWS.rows)}
QUESTION = {
    "entity": "customer",
    "time": "made_at",
    "cut_offs": {"first": "2024-02-01", "every": {"days": 14}},
    "horizon": {"days": 28},
    "targets": {"amount": {"sum": "amount"}, "usual": {"mean": "amount"}},
}


@pytest.fixture(scope="module")
def rows():
    return labels(EVENTS["orders"], QUESTION).dropna()


@pytest.fixture(scope="module")
def encoder(rows):
    early = rows[rows["known_at"] < "2024-09-01"]
    with pytest.warns(UserWarning, match="'amount' is left out: it may be another target"):
        return FrameEncoder(events=EVENTS).fit(early, early["usual"])


@ON_DUCKDB
def test_it_scales_to_the_horizon_and_hops_to_a_table_that_has_no_key(encoder):
    spec, names = encoder.spec_, list(encoder.get_feature_names_out())
    assert spec["time"] == "cut_off"
    assert spec["events"] == {"orders": {"time": "made_at"}, "reviews": {"time": "written_on"}}
    assert spec["derive"]["branch"] == {"from": "branch", "latest": {"events": "orders", "columns": ["customer"]}}
    wanted = ["orders_count_hl28d", "orders_max_amount_336d", "orders_freshness", "orders_mean_amount_hl112d", "past"]
    assert {*(f"customer_{each}" for each in wanted), "branch_reviews_last_stars", "branch_past"} <= {*names}
    assert [name for name in names if "customer_orders_mean_noise" in name] == []
    assert yaml.safe_load(encoder.proposal_) == spec


@ON_DUCKDB
def test_later_rows_need_only_their_key_and_time(encoder, rows):
    late = rows[rows["cut_off"] >= "2024-09-01"]
    features = encoder.transform(late[["customer", "cut_off"]])
    assert r2_score(late["usual"], features["branch_orders_mean_amount"]) > 0.5


@ON_DUCKDB
def test_a_service_needs_only_the_key_and_gives_what_tomorrows_rows_get(encoder, tmp_path):
    encoder.export(tmp_path / "export.jsonl")
    served = Encoder.load(tmp_path / "export.jsonl")
    assert served.inputs == ["customer"] and encoder.as_of_ < EVENTS["orders"]["made_at"].max()
    live = encoder.transform(pd.DataFrame({"customer": range(100), "cut_off": served.as_of}))
    np.testing.assert_allclose([served.vector({"customer": n}) for n in range(100)], live.to_numpy(float), rtol=1e-9)


@ON_DUCKDB
def test_a_table_that_starts_after_the_earlier_rows_is_judged_too(rows):
    hints = rows[rows["cut_off"] >= "2024-07-10"].assign(at=lambda late: late["cut_off"] - pd.Timedelta(hours=1))
    events = {"hints": hints[["customer", "at", "usual"]].rename(columns={"usual": "hint"})}
    encoder = FrameEncoder(events=events).fit(rows[["customer", "cut_off", "known_at"]], rows["usual"])
    assert "customer_hints_last_hint" in encoder.get_feature_names_out()


@ON_DUCKDB
def test_no_target_and_no_later_row_reaches_a_rows_features(encoder, rows):
    cut = pd.Timestamp("2024-06-06")
    changed = rows[(rows["cut_off"] <= cut) | (rows["customer"] < 50)].assign(amount=0.0)
    changed["usual"] = np.where(changed["known_at"] >= cut, -7.0, changed["usual"])
    before, after = (
        FrameEncoder(encoder.spec_, events=EVENTS).fit_transform(each, each["usual"])[each["cut_off"] == cut]
        for each in (rows, changed)
    )
    assert len(before) > 50
    pd.testing.assert_frame_equal(before, after)


@ON_DUCKDB
def test_what_stays_the_same_for_an_entity_is_kept_and_max_outputs_holds(rows):
    X = rows[["customer", "cut_off", "known_at"]].assign(age=rows["customer"] * 0.37)
    options = {"orders": {"keys": {"customer": "buyer"}, "exclude": ["amount"], "delay": {"days": 1}}}
    events = {"orders": EVENTS["orders"].rename(columns={"customer": "buyer"})}
    encoder = FrameEncoder(events=events, propose={"events": options, "max_outputs": 20}).fit(X, rows["usual"])
    names = list(encoder.get_feature_names_out())
    assert names[0] == "age"
    assert 10 < len(names[1:]) <= 20
    assert [name for name in names if "amount" in name] == []
    assert encoder.spec_["events"]["orders"] == {"time": "made_at", "keys": {"customer": "buyer"}, "delay": {"days": 1}}


@ON_DUCKDB
@pytest.mark.parametrize(
    ("change", "line"),
    [
        (lambda orders: orders.rename(columns={"customer": "buyer"}), "{keys: {customer: its_column}}"),
        (lambda orders: orders.assign(paid_at=orders["made_at"]), "{time: made_at}"),
        (lambda orders: orders.drop(columns="made_at"), "{time: its_column}"),
    ],
    ids=["no_key", "two_times", "no_time"],
)
def test_what_is_unclear_gets_the_line_to_write(rows, change, line):
    with pytest.raises(SpecError, match=re.escape(f"Write `events: {{orders: {line}}}`")):
        FrameEncoder(events={"orders": change(EVENTS["orders"])}).fit(rows, rows["usual"])


@ON_DUCKDB
def test_files_give_a_job_that_runs_and_search_goes_on_from_it(rows, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows.drop(columns="amount").to_csv("rows.csv", index=False)
    EVENTS["orders"].assign(noise=EVENTS["orders"]["noise"].shift()).to_csv("orders.csv", index=False, na_rep="NA")
    assert main(["propose", "rows.csv", "--target", "usual", "--events", "{orders: orders.csv}", "--search"]) == 0
    (tmp_path / "job.yml").write_text(job := capsys.readouterr().out)
    assert "# Search" in job
    assert main(["encode", "job.yml"]) == 0
    encoded = pd.read_parquet("encoded/train_features.parquet")
    assert r2_score(encoded["usual"], encoded["branch_orders_mean_amount"]) > 0.5


@QUICK_ENGINES
def test_the_operation_gives_the_spec_that_frames_get(project):
    project.write(
        {
            "models/stg_orders.sql": f"select * from {project.load(ORDERS, 'raw_orders')}",
            "models/reviews.sql": f"select * from {project.load(REVIEWS, 'raw_reviews')}",
            "models/asked.sql": "{{ dbt_encoders.labels(ref('stg_orders'), var('question')) }}",
        }
    )
    project.dbt("run", vars={"question": QUESTION})
    arguments = "{model: asked, target: usual, exclude: amount, events: {orders: {model: stg_orders}, reviews: }}"
    run = project.dbt("run-operation", "propose", "--args", arguments, vars={"question": QUESTION})
    [printed] = [event.info.msg for event in run.events if event.info.name == "PrintEvent"]
    rows = labels(EVENTS["orders"], QUESTION)
    encoder = FrameEncoder(events=EVENTS, propose={"exclude": "amount"}).fit(rows, rows["usual"])
    assert yaml.safe_load(printed) == encoder.spec_
