"""Trino runs a CTE again at each use, so every scan in its plan is one more pass over the source."""

import re

import pytest
from harness import Table, call

pytestmark = pytest.mark.engines("trino")

COLUMNS = ["user_id", "country", "device"]
ORDERS = Table(
    {"order_id": "integer", "churned": "integer"} | dict.fromkeys(COLUMNS, "text"),
    [(i, i % 2, f"user {i % 7}", f"country {i % 3}", f"device {i % 4}") for i in range(20)],
)


def plan_of(project, columns, **options):
    encoders = [{"method": method, "columns": columns, **options} for method in ("out_of_fold", "count")]
    spec = {"target": "churned", "row_id": "order_id", "encoders": encoders}
    project.write({"models/features.sql": call("fit_transform", project.load(ORDERS, "orders"), spec)})
    project.dbt("compile")
    return project.sql(f"explain {project.compiled('features')}").rows[0]["Query Plan"]


def test_the_first_spec_reads_its_source_at_most_six_times(project):
    assert 1 <= len(re.findall(r"Scan\w*\[table = ", plan_of(project, COLUMNS, max_cross=2))) <= 6


def test_more_keys_add_no_stage(module_project, project):
    few, many = plan_of(module_project, COLUMNS), plan_of(project, [*COLUMNS, "order_id"], max_cross=3)
    assert 1 < many.count("Fragment ") <= few.count("Fragment ")
