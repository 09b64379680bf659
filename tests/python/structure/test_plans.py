"""Running a test under each plan proves something only while the plans' vars change the SQL."""

import pytest
from harness import Table, given, macro
from harness.plans import PLANS

pytestmark = pytest.mark.engines("duckdb", "postgres")

ROWS = Table({"city": "text", "shop": "text", "tick": "integer", "y": "double"}, [("a", "b", 1, 1.0)])
SPEC = {"target": "y", "encoders": [{"method": "past_only", "delay": 0, "columns": ["city", "shop"], "time": "tick"}]}


@given(models=[macro("fit_transform", ROWS, SPEC).with_vars(**vars) for vars in PLANS.values()])
def test_each_plan_has_its_own_sql(built, models):
    queries = {built[model].sql.replace(built[model].project.schema, "") for model in models}
    assert len(queries) == len(PLANS)
