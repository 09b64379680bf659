"""ZetaSQL is strict enough to stand in for BigQuery, and the types that only BigQuery has work."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from harness import Model, Table, given, macro

pytestmark = pytest.mark.engines("bigquery")

ROWS = Table(
    {"id": "bigint", "price": "bignumeric", "paid_at": "timestamptz", "y": "double"},
    [
        (1, Decimal("1e30"), "2024-01-01 23:30:00-01:00", 1.0),
        (2, Decimal("1e30"), "2024-01-02 00:15:00+00:00", 3.0),
        (3, Decimal("0.50"), "2024-01-02 01:00:00+00:00", 8.0),
    ],
)
SPEC = {
    "target": "y",
    "encoders": [
        {"method": "one_hot", "columns": ["price"], "levels": ["0.5"], "suffix": "is"},
        {"method": "past_only", "delay": 0, "columns": ["price"], "time": "paid_at", "smoothing": 0, "suffix": "past"},
    ],
}
FOREIGN = {
    "cast(id as varchar)": "Type not found",
    "cast(id as double)": "Type not found",
    "split_part('a', '|', 1)": "Function not found",
    "id = '1'": "No matching signature",
    "safe_cast(paid_at as float64)": "Invalid cast",
    "count(*) filter (where id = 1)": "Syntax error",
}


@pytest.mark.parametrize(
    ("model", "cause"),
    [pytest.param(Model(f"select {sql} as value from {ROWS}"), cause, id=sql) for sql, cause in FOREIGN.items()],
)
def test_another_engines_sql_is_refused(built, model, cause):
    assert cause in built[model].error


@given(model=macro("fit_transform", ROWS, SPEC))
def test_bignumeric_levels_and_times_with_a_zone(built, model):
    """In UTC the second row is the first."""
    assert built[model].column("price_is_0_5", order_by="id") == [0, 0, 1]
    assert built[model].column("price_past", order_by="id") == [3, None, 2]
    assert built[model].sorted("id")[0]["paid_at"] == datetime(2024, 1, 2, 0, 30, tzinfo=UTC)
    assert built[model].sorted("id")[0]["price"] == 10**30
