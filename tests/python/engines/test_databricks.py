"""The Databricks dialect on Spark, set up like Databricks: ANSI mode is on, and text may ignore its letter case."""

from types import SimpleNamespace

import pytest
from harness.warehouse import ANSI, warehouse

from dbt_encoders.compiler.host import Host

pytestmark = pytest.mark.engines("spark")

DBT = SimpleNamespace(
    array_construct=lambda items: f"array({', '.join(items)})",
    type_string=lambda: "string",
    type_timestamp=lambda: "timestamp",
)


def caseless(table, *columns):
    collated = ", ".join(f"{name} collate utf8_lcase as {name}" for name in columns)
    return f"select * except ({', '.join(columns)}), {collated} from {table}"


@pytest.fixture(scope="module")
def macros():
    warehouse().execute(warehouse().set(ANSI, "true"))
    yield Host("databricks", names={"dbt": DBT}).macros
    warehouse().reset(ANSI)


def run(macros, query, guard):
    opening, rest = macros._self_check_sql(query, guard).split("\nsample_rows as (", 1)
    sample, rest = rest.split(" as places\n)", 1)
    rows = caseless(f"({sample} as places)", "word", "shop")
    return warehouse().execute(f"{opening}\nsample_rows as ({rows}){rest}")[1]


def test_the_set_up_bites(macros):
    query = {"steps": {}, "select": "select count(*) from sample_rows where word = 'A'"}
    assert run(macros, query, {})[0][0] == 4
    with pytest.raises(warehouse().errors, match="CAST_INVALID_INPUT"):
        run(macros, {"steps": {}, "select": "select cast(word as int) from sample_rows"}, {})


# Those that turn on a collation or on a cast that may fail. The others differ little from Spark's own, and are slow.
@pytest.mark.parametrize("name", ["levels", "hashes", "served", "numbers", "added", "kept", "predictions", "recent"])
def test_a_self_check_gets_its_values(macros, name):
    """The fitted table, too, has the collation, as if from its schema."""
    stored = {"steps": {"kept": caseless("fitted", "level_key", "partition_key", "encoding")}}
    query = macros._self_check_queries()[name]
    rows = run(macros, query, stored if name == "served" else {})
    for position, (check, expected) in enumerate(query["expected"].items()):
        assert macros._first_difference(rows, position, expected) is None, check


def test_a_guard_raises_its_message(macros):
    guard = macros._self_check_guards()["guards: a NULL key stops fold and split"]
    with pytest.raises(warehouse().errors, match=r"dbt_encoders: .*NULL"):
        run(macros, macros._self_check_queries()[guard["query"]], guard)
