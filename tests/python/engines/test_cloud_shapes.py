"""No query has a shape that BigQuery's planner or Redshift refuses, though ZetaSQL and a parser take it."""

import functools
import re
from types import SimpleNamespace

import duckdb
import pytest
from engines import shapes
from hosts.calls import CASES, accepted, compiled

from dbt_encoders.compiler.host import Host

pytestmark = pytest.mark.duckdb_only

FAULTS = {
    "bigquery": [shapes.joins_that_bigquery_refuses],
    "redshift": [shapes.products_of_remainders, shapes.nested_withs],
}
ROWS = """create table shops as select
    i as id, 'c' || i % 20 as customer, 's' || i % 7 as shop, i % 13 || ' kg' as size, (i % 5) * 1.5 as x,
    date '2024-01-01' + (i % 200)::int as day, (i % 7 < 3)::int as y
from range(400) as each(i)"""
PROPOSALS = [
    {"target": "y", "row_id": "id"},
    {"target": "y", "time": "day", "events": {"visits": {"time": "day", "keys": {"customer": "customer"}}}},
]


def self_checks(dialect):
    dbt = SimpleNamespace(array_construct=str, type_string=lambda: "text", type_timestamp=lambda: "timestamp")
    macros = Host(dialect, names={"dbt": dbt}).macros
    return {name: macros._self_check_sql(query) for name, query in macros._self_check_queries().items()}


def asked_by_propose(dialect, arguments, answer):
    asked = []

    def run_query(sql):
        asked.append(sql)
        return SimpleNamespace(rows=answer(sql))

    types = {"id": "bigint", "customer": "text", "shop": "text", "size": "text", "x": "real", "day": "date", "y": "int"}
    known = {name: {"type": kind} for name, kind in types.items()}
    sources = {name: {"relation": "shops", "known": known} for name in arguments.get("events", [])}
    Host(dialect, names={"run_query": run_query}).macros._propose("shops", known, arguments, sources=sources)
    return asked


@functools.cache
def answers_of_duckdb(number):
    answers = []
    with duckdb.connect() as db:
        db.execute(ROWS)
        asked_by_propose("duckdb", PROPOSALS[number], lambda sql: answers.append(db.sql(sql).fetchall()) or answers[-1])
    return answers


def proposing(dialect):
    """Each question gets the answer that DuckDB gave to it."""
    asked = []
    for number, arguments in enumerate(PROPOSALS):
        answers = iter(answers_of_duckdb(number))
        asked += asked_by_propose(dialect, arguments, lambda sql, answers=answers: next(answers))
        assert next(answers, None) is None
    return dict(enumerate(asked))


def verbs(dialect):
    macros = Host(dialect).macros
    recent = macros._recent("tonight", macros._read_spec(CASES["plain"]["spec"]), "the_log", "day", 7)
    return {str(each): compiled(each.text, dialect) for each in accepted(dialect)} | {"recent": macros._query(recent)}


@pytest.mark.slow
@pytest.mark.parametrize("queries", [verbs, self_checks, proposing])
@pytest.mark.parametrize("dialect", FAULTS)
def test_no_query_has_such_a_shape(dialect, queries):
    found = queries(dialect)
    assert len(found) > 10
    faults = {(fault[-80:], name) for name, sql in found.items() for find in FAULTS[dialect] for fault in find(sql)}
    assert dict(faults) == {}


@pytest.mark.parametrize(
    ("join", "is_refused"),
    [
        ("left join b on a.k = b.k and a.t < b.t", False),
        ("left join (select 1 as k) as b on case when x or y then f(z) end = k", False),
        ("inner join b on a.t < b.t where a.k in (select k from c)", False),
        ("left join b on '' = k", True),
        ("left join b on a.t < b.t left join c on a.k = c.k", True),
        ("left join b on a.k = b.k or a.j = b.j", True),
        ("inner join b on a.k = b.k + (select 1 from c)", True),
    ],
)
def test_joins_are_told_apart(join, is_refused):
    assert len(shapes.joins_that_bigquery_refuses(f"with q as (select * from a {join}) select 1")) == is_refused


def test_products_and_nesting_are_found():
    assert shapes.products_of_remainders("mod(mod(a, 8) * b, 7), cast(mod(c, 8) as bigint) * b") == ["a, 8"]
    assert len(shapes.nested_withs("with a as (\n-- b\nwith b as (select '(with') select 1) select 1")) == 1


@pytest.mark.slow
def test_the_self_check_gives_its_values_without_nesting():
    """Redshift's way of flattening, on DuckDB's SQL."""
    dbt = SimpleNamespace(
        array_construct=lambda items: f"[{', '.join(items)}]",
        type_string=lambda: "text",
        type_timestamp=lambda: "timestamp",
    )
    macros = Host("duckdb", names={"dbt": dbt}).macros
    with duckdb.connect() as db:
        for name, query in macros._self_check_queries().items():
            sql = re.sub(r" as (not )?materialized ?\(", " as (", macros._self_check_sql(query))
            flat = macros.redshift__encoders_finish(sql)
            assert shapes.nested_withs(flat) == []
            rows = db.sql(flat).fetchall()
            for position, expected in enumerate(query["expected"].values()):
                assert macros._first_difference(rows, position, expected) is None, name


def test_no_self_check_is_too_much_for_a_planner_that_inlines():
    """Spark plans 60,000 words in seconds. It did not finish 2,500,000."""
    assert shapes.inlined_size("with a as (select 1), b as (select * from a join a) select * from b") == 10 + 6 + 2 * 3
    assert max(map(shapes.inlined_size, self_checks("spark").values())) < 100_000
