"""Programs tell errors apart by their codes, so each stays as docs/errors.md gives it."""

import re

import pytest
from harness import Table, macro

pytestmark = pytest.mark.duckdb_only

ROWS = Table(
    {"id": "integer", "city": "text", "y": "integer", "day": "integer", "gap": "integer"},
    [(n, "ab"[n % 2], n % 3, n, n or None) for n in range(12)],
)


def spec(method, entry=None, **top):
    return {"target": "y", "encoders": [{"method": method, "columns": ["city"], **(entry or {})}], **top}


def scored(spec, **arguments):
    return macro("transform", ROWS, spec, fitted=macro("fit", ROWS, spec, **arguments))


CASES = [
    ("needs_row_id", macro("fit_transform", ROWS, spec("out_of_fold"))),
    ("needs_row_id", macro("fit_transform", ROWS, spec("leave_one_out", {"noise": 0.1}))),
    ("needs_as_of", macro("fit", ROWS, spec("past_only", {"delay": 1}, time="day"))),
    ("null_value", macro("fit_transform", ROWS, spec("out_of_fold", row_id="gap"))),
    ("null_value", macro("fit_transform", ROWS, spec("past_only", {"delay": 0}, time="gap"))),
    ("bad_weight", macro("fit", ROWS, spec("target_mean", weight="gap"))),
    ("time_is_number", macro("fit_transform", ROWS, spec("past_only", {"delay": {"days": 1}}, time="day"))),
    ("as_of_type", macro("fit", ROWS, spec("count", time="day"), as_of="date '2025-01-01'")),
    ("training_rows", scored(spec("leave_one_out"))),
    ("before_fit", scored(spec("history", {"statistics": ["count"]}, time="day"))),
    ("stale_fit", scored(spec("count", time="day", max_age=1), as_of=5)),
]


@pytest.mark.parametrize(("code", "model"), CASES, ids=[code for code, _ in CASES])
def test_an_error_holds_its_code(built, code, model):
    assert re.search(r"\(code: (\w+)\)", built[model].error)[1] == code
