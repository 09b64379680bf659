"""In a `microbatch` model, real dbt cuts each input that has an `event_time` to one batch."""

from datetime import date

import pytest
from harness import Jinja, Table, call

pytestmark = pytest.mark.duckdb_only

ORDERS = Table(
    {"id": "integer", "day": "date", "city": "text", "y": "integer"},
    [(number, date(2024, 1, 1 + number % 2), "Oslo", number % 3 % 2) for number in range(6)],
)
SPEC = {"target": "y", "row_id": "id", "encoders": [{"method": "count", "columns": ["city"], "suffix": "n"}]}
PAST = {"time": "day", "encoders": [{"method": "history", "columns": ["city"]}]}
CONFIG = (
    "{{ config(materialized='incremental', incremental_strategy='microbatch', "
    "event_time='day', batch_size='day', begin='2024-01-01') }}\n"
)


def test_what_learns_from_one_batch_stops_and_all_else_runs(project):
    orders, whole = project.load(ORDERS, "orders", event_time="day"), project.load(ORDERS, "whole")
    rendered = Jinja(f"{orders.expression}.render()")

    def through_cte(table):
        return f"with input as (select * from {table}) select * from ({call('fit_transform', 'input', SPEC)})"

    stopped = {
        "training": call("fit_transform", orders, SPEC),
        "fitting": call("fit", Jinja(f"{orders.expression} | string"), SPEC),
        "summing": call("sums", orders, SPEC),
        "validating": call("cross_validation", orders, SPEC, 2),
        "in_a_cte": through_cte(Jinja("ref('cut')")),
        "cut_events": call("point_in_time", orders, PAST, orders),
        "expression": f"select day, {call('leave_one_out', 'city', 'y')} as mean from {orders}",
    }
    counted = {
        "opted_out": call("fit_transform", rendered, SPEC),
        "opted_out_in_a_cte": through_cte(rendered),
        "never_cut": through_cte(whole),
        "scoring": call("transform", orders, SPEC, Jinja("ref('fitted')")),
    }
    models = stopped | counted | {"whole_events": call("point_in_time", orders, PAST, rendered)}
    project.write(
        {f"models/{name}.sql": CONFIG + sql for name, sql in models.items()}
        | {
            "models/fitted.sql": call("fit", orders, SPEC),
            "models/cut.sql": f"{{{{ config(event_time='day') }}}} select * from {orders}",
        }
    )
    run = project.dbt("run", "--event-time-start", "2024-01-01", "--event-time-end", "2024-01-02", check=False)

    assert {name for name, status in run.statuses.items() if status != "success"} == set(stopped)
    said = str(run.events)
    for name in stopped:
        assert f"dbt_encoders in `{name}`" in said
    assert "would learn from that batch alone" in said and "ref(...).render()" in said
    for name in counted:
        assert {row["city_n"] for row in project.read(name).rows} == {6}
