"""The harness itself: other tests mean nothing if values change on their way to the engine or back."""

import math
from datetime import date, datetime
from decimal import Decimal

import pytest
from harness import Model, Table, given, jinja

pytestmark = pytest.mark.engines(..., "bigquery")

TEXTS = ["", " a ", "it's", 'say "a"', "back\\slash\\", "\t\r\n\x01", "é😀", "null", "{{ x }} {% if %} ${y} %s", None]
TEXT = Table({"id": "integer", "odd 'name\"": "text"}, enumerate(TEXTS))
TYPED = Table(
    {"i": "bigint", "f": "double", "d": "decimal", "b": "boolean", "day": "date", "moment": "timestamp"},
    [
        (2**63 - 1, 0.1 + 0.2, Decimal("1.25"), True, date(2024, 2, 29), datetime(2024, 2, 29, 1, 2, 3, 456789)),
        (None, -math.inf, None, False, None, None),
    ],
)
BROKEN = Model(f"select no_such_column from {TEXT}")


@given(text=Model(f"select * from {TEXT}"), typed=Model(f"select * from {TYPED}"))
def test_values_and_types_come_back_as_declared(built, text, typed):
    assert built[text].sorted("id") == TEXT.rows
    assert built[typed].sorted("i") == TYPED.rows
    assert list(built[typed].types.items()) == list(TYPED.types.items())


@given(model=Model(f"select {{{{ {jinja(TEXTS[:-1])} | map('length') | sum }}}} as characters"))
def test_text_reaches_jinja_whole(built, model):
    assert built[model].column("characters") == [sum(map(len, TEXTS[:-1]))]


@given(child=Model(f"select * from {BROKEN}"), unparsed=Model("{{ exceptions.raise_compiler_error('stop here') }}"))
def test_a_failure_stays_with_its_model_and_those_that_read_it(built, child, unparsed):
    assert "no_such_column" in built[child].error
    assert "stop here" in built[unparsed].error


ARRAYS = Table(
    {"id": "integer", "texts": "text[]", "numbers": "double[]"},
    [(1, ["it's", None, "a, b", "\\", ""], [10.0, None]), (2, [], []), (3, None, None), (4, [None], [None])],
)


@given(model=Model(f"select * from {ARRAYS}"))
def test_arrays_arrive_unchanged(built, model):
    assert built[model].sorted("id") == ARRAYS.rows
