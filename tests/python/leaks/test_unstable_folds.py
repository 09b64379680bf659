"""Folds drawn from a column that changes at each read of a CTE leak nothing, or the query stops.

The target is noise, so an honest encoding has a correlation of 0 with it, give or take .02. One that saw its own row
has about .3.
"""

import random
from statistics import correlation

import pytest
from harness import ENGINE, Model, Table, call
from harness.claims import QUICK_ENGINES
from harness.messages import raised

HOLDS_ITS_INPUT = ENGINE in ("duckdb", "postgres")
NOT_ON_SPARK = pytest.mark.engines("duckdb", "postgres", "trino")

RNG = random.Random(0)
NOISE = Table(
    {"id": "integer", "x": "integer", "y": "double"},
    [(number, RNG.randrange(700), round(RNG.gauss(0, 1), 3)) for number in range(5000)],
)
UUID = "gen_random_uuid()" if ENGINE == "postgres" else "uuid()"
ONE_OF_FIVE = "cast(floor(random() * 5) as integer)"
# It sees its own target, which shows that a leak would be noticed.
LEAKY = {"method": "target_mean", "columns": ["x"], "suffix": "all", "smoothing": 2}


def over(expression, verb, spec, **arguments):
    encoded = call(verb, "redrawn", {"target": "y"} | spec, **arguments)
    return Model(f"with redrawn as (select *, {expression} as drawn from {NOISE}) select * from ({encoded}) as encoded")


def trained(expression, row_id="id", **options):
    entry = LEAKY | {"method": "out_of_fold", "suffix": "held_out"} | options
    return over(expression, "fit_transform", {"row_id": row_id, "encoders": [LEAKY, entry]})


def validated(expression, row_id="id", **arguments):
    return over(expression, "cross_validation", {"row_id": row_id, "encoders": [LEAKY]}, **arguments)


def has_stopped(result, option):
    if HOLDS_ITS_INPUT or result.error is None:
        return False
    assert f"{option} drawn changes each time the input is read" in raised(result.error)
    assert "Store the input as a table" in raised(result.error)
    return True


def with_target(rows, column):
    return correlation([row[column] for row in rows], [row["y"] for row in rows])


@pytest.mark.parametrize(
    ("option", "model"),
    [
        pytest.param("row_id", trained(UUID, "drawn"), id="uuid"),
        pytest.param("row_id", trained("row_number() over ()", "drawn"), id="row_number", marks=NOT_ON_SPARK),
        pytest.param("group_by", trained(UUID, group_by="drawn"), id="group_by", marks=NOT_ON_SPARK),
        pytest.param("fold_column", trained(ONE_OF_FIVE, fold_column="drawn"), id="fold_column", marks=NOT_ON_SPARK),
        pytest.param(
            "row_id", trained(UUID, "drawn").with_vars(dbt_encoders_stack_above=0), id="stacked", marks=NOT_ON_SPARK
        ),
    ],
)
def test_out_of_fold(built, option, model):
    if not has_stopped(built[model], option):
        assert built[model].column("id", order_by="id") == list(range(5000))
        assert abs(with_target(built[model].rows, "x_held_out")) < 0.12
        assert with_target(built[model].rows, "x_all") > 0.25


@pytest.mark.parametrize(
    ("option", "model"),
    [
        pytest.param("row_id", validated(UUID, "drawn"), id="uuid"),
        pytest.param("group_by", validated(UUID, group_by="drawn"), id="group_by", marks=QUICK_ENGINES),
        pytest.param("fold_column", validated(ONE_OF_FIVE, fold_column="drawn"), id="fold_column", marks=NOT_ON_SPARK),
    ],
)
def test_cross_validation(built, option, model):
    if not has_stopped(built[model], option):
        rows = built[model].sorted("id", "cv_fold")
        held_out = [row for row in rows if row["is_validation"]]
        assert [(row["id"], row["cv_fold"]) for row in rows] == [(n, fold) for n in range(5000) for fold in range(5)]
        assert [row["id"] for row in held_out] == list(range(5000))
        assert abs(with_target(held_out, "x_all")) < 0.12
        assert with_target([row for row in rows if not row["is_validation"]], "x_all") > 0.25
