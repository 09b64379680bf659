"""On a table too long to broadcast, Spark must not send the rows through a few workers."""

import re

import pytest
from harness import Jinja, call

pytestmark = pytest.mark.engines("spark")

AS_VIEW = "{{ config(materialized='view') }}"
ORDERS = "select id, id % 1499 as item, id % 3 as y from range(10000000000)"
# With many folds the prior is joined by fold, and weighted rows are joined to the mean of their fold.
ENCODERS = [{"method": "out_of_fold", "columns": ["item"], "folds": 20}]
SPEC = {"target": "y", "row_id": "id", "weight": "item", "encoders": ENCODERS}


def test_rows_are_not_shuffled_by_fold_alone(project):
    features = call("fit_transform", Jinja("ref('orders')"), SPEC)
    project.write({"models/orders.sql": AS_VIEW + ORDERS, "models/features.sql": AS_VIEW + features})
    project.dbt("run")
    plan = project.sql(f"explain select * from {project.relation('features')}").rows[0]["plan"]
    assert set(re.findall(r"(\w+Join) \[_enc_fold\w*#\w+\],", plan)) == {"BroadcastHashJoin"}
