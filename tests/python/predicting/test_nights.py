"""The nightly models that `write_dbt` writes, in real dbt, as the feed breaks and the spec changes."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest
from harness import Jinja, Table, given, jinja, macro
from harness.written import assert_predicts, table_of
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from dbt_encoders import FrameEncoder, write_dbt

FIRST = dt.date(2024, 3, 1)
SPEC = {
    "time": "day",
    "events": {"sales": {}},
    "derive": {"home": {"from": "shop", "latest": {"events": "sales", "columns": ["customer"]}}},
    "encoders": [
        {"method": "history", "events": "sales", "columns": ["customer"], "statistics": [{"last": "amount"}]},
        {"method": "label", "columns": ["home"]},
    ],
}


def customers(*nights):
    return pd.DataFrame([{"customer": n, "day": FIRST + dt.timedelta(night)} for night in nights for n in range(20)])


SALES = customers(*range(-2, 12)).assign(amount=lambda rows: 1.0 + rows.index % 21, shop=list("ab") * 140)
IN_CENTS = SALES.assign(amount=SALES["amount"] * np.where(SALES["day"] > FIRST, 100, 1))


@pytest.mark.duckdb_only
def test_a_broken_feed_a_full_refresh_a_new_output_and_an_earlier_fit(project):
    train = customers(-1)
    pipeline = make_pipeline(FrameEncoder(SPEC, events={"sales": SALES}), Ridge()).fit(train, train.index * 0.5)
    sources = {name: str(project.load(table_of(train, day="date"), name).expression) for name in ("train", "score")}
    events = {"sales": "source('data', 'sales')"}
    write_dbt(pipeline, project.path, name="m", row_id="customer", events=events, period="day", **sources)

    def night(number, sales, *flags, copies=1, **vars):
        project.load(table_of(sales, day="date"), "sales")
        project.load(table_of(customers(number, number)[: 20 * copies], day="date"), "score")
        return project.dbt("build", *flags, vars=vars, check=False)

    def logged():
        return {(row["day"] - FIRST).days: row["fit_id"] for row in project.read("m_log").rows}

    assert night(1, SALES).success
    assert_predicts(project.read("m_predictions"), pipeline, customers(1), "customer")
    published, good = project.read("m_predictions").sorted("customer"), project.read("m_features").sorted("customer")

    # Ten days on, the last night that passed is still the reference.
    assert night(11, IN_CENTS, "--full-refresh").errors.keys() == {"m_is_stable"}
    assert night(11, SALES, copies=2).errors.keys() == {"m_is_whole"}
    assert "as_of" in night(11, SALES, copies=0).errors["m_fit"]
    assert project.read("m_predictions").sorted("customer") == published
    assert list(logged()) == [1]

    assert night(11, IN_CENTS.assign(shop="b"), m_fit_id=logged()[1]).success
    assert project.read("m_features").sorted("customer") == [row | {"day": dt.date(2024, 3, 12)} for row in good]
    assert logged() == dict.fromkeys([1, 11], logged()[1])

    spec = project.path / "macros/m/m_spec.sql"
    spec.write_text(spec.read_text().replace('"statistics": [', '"statistics": ["count", '))
    run = night(12, SALES)
    assert run.success, run.error
    counts = {((row["day"] - FIRST).days, row["customer_sales_count"]) for row in project.read("m_log").rows}
    assert counts == {(1, None), (11, None), (12, 14)}
    assert set(logged().values()) < set(project.read("m_fits").column("fit_id"))

    assert night(13, IN_CENTS, m_max_psi={"customer_sales_last_amount": 100}).success
    # That was a mistake, so the night is run again with the mended feed.
    assert night(13, SALES).success and night(14, SALES).success
    assert max(project.read("m_recent").column("customer_sales_last_amount")) == 21


@pytest.mark.duckdb_only
def test_a_night_with_no_rows_publishes_nothing_but_an_empty_build_passes(project):
    train = customers(0)
    spec = {"encoders": [{"method": "target_mean", "columns": ["customer"]}], "target": "y"}
    pipeline = make_pipeline(FrameEncoder(spec), Ridge()).fit(train, train.index * 0.5)
    table = table_of(train.assign(y=train.index * 0.5), day="date")
    sources = {name: str(project.load(table, name).expression) for name in ("train", "score")}
    write_dbt(pipeline, project.path, name="m", row_id="customer", period="day", **sources)
    project.dbt("build", "--empty")
    project.dbt("build")
    project.sql(f"delete from {project.relation('score')}")
    assert project.dbt("build", check=False).errors.keys() == {"m_is_whole"}
    assert len(project.read("m_predictions").rows) == 20


LOGGED = [(1, 1), (3, 2), (3, 2), (4, 3), (4, 4), (9, 5), (10, 6)]
LOG = Table(
    {"day": "integer", "logged_run": "bigint", "a_n": "bigint", "order": "boolean"},
    [(day, run, run, True) for day, run in LOGGED],
)
COUNTS = {"keep": ["order"], "encoders": [{"method": "count", "columns": ["a", "b"], "suffix": "n"}]}
RECENT = Jinja(
    f"dbt_encoders._recent({jinja(Table({'day': 'integer'}, [(9,)]))}, "
    f"dbt_encoders._read_spec({jinja(COUNTS)}), {jinja(LOG)}, 'day', 2)"
)


@pytest.mark.engines("duckdb", "postgres", "bigquery")
@given(model=macro("_query", RECENT))
def test_recent_takes_the_last_runs_of_the_last_periods_and_null_for_a_new_output(built, model):
    assert built[model].sorted("day") == [
        {"day": day, "order": 1, "a_n": run, "b_n": None} for day, run in [(3, 2), (3, 2), (4, 4)]
    ]
