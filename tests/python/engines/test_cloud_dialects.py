"""The dialects of warehouses that cannot run here.

sqlfluff parses their SQL. That shows the syntax to be the warehouse's. It says nothing of types or values.
"""

import re
from types import SimpleNamespace

import duckdb
import pytest
import sqlfluff.core
from engines.shapes import code_of, inlined_cost
from harness import ROOT, call
from harness.direct import render
from hosts.calls import VERBS, Call, accepted, compiled

from dbt_encoders import SpecError
from dbt_encoders.compiler.host import Host

pytestmark = pytest.mark.duckdb_only

WAREHOUSES = ["snowflake", "bigquery", "databricks", "redshift"]
# sqlfluff takes any name for a function or a type, so these are looked for by hand.
DUCKDB_ONLY = r'materialized|hugeint|epoch_us|regexp_full_match|regexp_matches|collate "C"|is not distinct from'
MISSING = {
    "snowflake": r"`|\berror\(|try_cast|\blateral\b(?! flatten\()|\bexcept\b",
    "bigquery": r"varchar|\bdouble\b|try_cast|split_part|\blateral\b|\bexclude\b|\bvalues\b|\" as ",
    "databricks": r"varchar|double precision|\berror\(|\bexclude\b|\" as ",
    "redshift": r"`|typeof|\berror\(|\bsubstr\(|\blateral\b|\bunnest\b|\bvalues\b|\bexcept\b|offset 0|chr\(0\)",
}

EXPRESSIONS = {"split", "fold", "leave_one_out"}


def queries(warehouse, calls):
    for each in calls:
        sql = compiled(each.text, warehouse)
        if each.macro not in ("outputs", "features"):
            yield str(each), f"select {sql} as x from t" if each.macro in EXPRESSIONS else sql


@pytest.mark.parametrize("warehouse", WAREHOUSES)
def test_no_word_is_another_engines(warehouse):
    for name, sql in queries(warehouse, accepted(warehouse, ["fit_transform"]) + accepted(warehouse, VERBS, ["plain"])):
        assert re.findall(f"{DUCKDB_ONLY}|{MISSING[warehouse]}", code_of(sql)) == [], name


def assert_parses(warehouse, calls):
    # `mapping` nests 40 calls, which is past the default depth.
    options = {"dialect": warehouse, "templater": "raw", "max_parse_nodes": 0, "max_parse_depth": 0}
    linter = sqlfluff.core.Linter(config=sqlfluff.core.FluffConfig(overrides=options))
    assert calls
    for name, sql in queries(warehouse, calls):
        parsed = linter.parse_string(sql)
        assert [violation.desc() for violation in parsed.violations] == [], name
        selects = len(re.findall(r"\bselect\b", code_of(sql)))
        assert len(list(parsed.tree.recursive_crawl("select_clause"))) == selects > 0, name


# ZetaSQL runs BigQuery's.
@pytest.mark.slow
@pytest.mark.parametrize("warehouse", ["snowflake", "databricks", "redshift"])
def test_every_verb_parses(warehouse):
    others = [Call("point_in_time", "plain_past"), Call("fit_transform", "plain_sums")]
    assert_parses(warehouse, [*accepted(warehouse, VERBS, ["plain"]), *others])


@pytest.mark.release
@pytest.mark.parametrize("warehouse", WAREHOUSES)
def test_every_method_and_option_parses(warehouse):
    assert_parses(warehouse, accepted(warehouse, ["fit_transform", "fit", "transform"]))


def compiled_as(warehouse, text):
    return code_of(render(text, warehouse))


def reads_of_train(code):
    return inlined_cost(code, {"train": 1}, per_word=0)


def test_reads_are_counted_through_nested_ctes():
    twice = "a as (select * from train join train on f(x))"
    inner = "b as (with a as (select 1 from a cross join a) select * from a), unused as (select * from b)"
    assert reads_of_train(f"with {twice}, {inner} select (select 1 from a) from b") == 2 + 4


def of_width(width, method):
    columns = [f"c{number}" for number in range(width)]
    return {"target": "y", "row_id": "id", "encoders": [{"method": method, "columns": columns}]}


@pytest.mark.parametrize("warehouse", ["snowflake", "redshift"])
def test_cross_validation_reads_its_source_a_linear_number_of_times(warehouse):
    found = {
        width: reads_of_train(compiled_as(warehouse, call("cross_validation", "train", of_width(width, "out_of_fold"))))
        for width in (5, 10, 20)
    }
    assert 0 < found[20] <= min(10 * 20, 2 * found[10], 4 * found[5]), found


@pytest.mark.parametrize(
    "model",
    [
        lambda spec: call("fit", "train", spec),
        lambda spec: call("transform", "train", spec, "stored"),
        lambda spec: call("summarize", "train", spec, "day"),
        lambda spec: call("fit_from_summary", "stored", spec),
        lambda spec: call("mapping", "stored", spec),
    ],
)
def test_constants_cost_bigquery_no_select_for_each_output(model):
    specs = [{"encoders": [{"method": "one_hot", "columns": ["a", "b"], "levels": [*range(size)]}]} for size in (2, 20)]
    few, many = (len(re.findall(r"\bselect\b", compiled_as("bigquery", model(spec)))) for spec in specs)
    assert few == many


@pytest.mark.parametrize("warehouse", ["snowflake", "redshift"])
def test_a_guard_needs_the_value_that_raises_its_error(warehouse):
    """An optimizer that knows f never to give NULL may fold `f(problem) is null` into false."""
    guard = compiled_as(warehouse, call("_passes", "problem"))
    assert re.search(r"\w\(problem\b", guard)
    assert not re.search(r"\)\s+is (not )?null", guard)


@pytest.mark.parametrize("warehouse", WAREHOUSES)
def test_stored_keys_lose_their_collation(warehouse):
    served = compiled_as(warehouse, call("transform", "train", of_width(1, "count"), "stored"))
    for column in ("partition_key", "level_key"):
        assert re.search(rf"collate.* as {column},", served)


def test_redshift_refuses_tokens():
    with pytest.raises(SpecError, match="`tokens` is not supported on Redshift"):
        render(Call("fit_transform", "tokens").text, "redshift")


def test_snowflake_gets_bare_names_in_upper_case():
    sql = compiled_as("snowflake", call("fold", ["user", "current_plan", "order", '"kept"']))
    assert set(re.findall(r'"(\w+)"', sql)) == {"USER", "CURRENT_PLAN", "ORDER", "kept"}


def test_redshift_takes_nothing_from_postgres():
    sources = "".join(file.read_text("utf-8") for file in (ROOT / "macros" / "dialect").rglob("*.sql"))
    redshift, postgres = (set(re.findall(rf"macro {name}__(\w+)", sources)) for name in ("redshift", "postgres"))
    assert redshift >= postgres > set()


def compiled_into(materialized, verb, width, warehouse="bigquery"):
    model = SimpleNamespace(name="wide", config=SimpleNamespace(materialized=materialized))
    arguments = ["stored"] if verb == "transform" else []
    return getattr(Host(warehouse, names={"model": model}).macros, verb)(
        "train", of_width(width, "out_of_fold"), *arguments
    )


def test_snowflake_refuses_a_long_view_and_takes_it_as_a_table():
    assert len(compiled_into("table", "transform", 70, "snowflake")) > 95 * 1024
    assert len(compiled_into("view", "transform", 30, "snowflake")) < 95 * 1024
    with pytest.raises(SpecError, match=r"Snowflake takes 95 KB in a view\. Make the model a table"):
        compiled_into("view", "transform", 70, "snowflake")


@pytest.mark.slow
def test_a_bigquery_view_holds_100_outputs_and_a_table_500():
    for verb in ("fit", "fit_transform", "transform"):
        assert len(compiled_into("view", verb, 100)) <= 256 * 1024
        assert len(compiled_into("table", verb, 500)) <= 1024 * 1024
    with pytest.raises(SpecError, match="BigQuery takes 262144 in a view"):
        compiled_into("view", "transform", 500)


@pytest.mark.parametrize("verb", ["fit_transform", "transform"])
def test_a_snowflake_view_holds_30_columns(verb):
    spec = of_width(30, "out_of_fold")
    spec["encoders"][0]["columns"] = [f"shipping_address_{number}" for number in range(30)]
    arguments = ["analytics.features.fitted"] if verb == "transform" else []
    sql = getattr(Host("snowflake").macros, verb)("analytics.features.orders", spec, *arguments)
    assert len(sql.encode()) <= 95_000
    assert sql.count("_out_of_fold_encoded") >= 30


@pytest.mark.parametrize("verb", ["fit_transform", "transform"])
def test_a_shortened_query_gives_the_same_rows(verb):
    macros, spec = Host("duckdb", {"dbt_encoders_stack_above": 0}).macros, of_width(2, "out_of_fold")
    with duckdb.connect() as db:
        db.execute("create table t as select i id, i % 7 y, i % 3 c0, 'a, ' || i % 2 c1 from range(50) r(i)")
        db.execute(f"create table fitted as {macros.fit('(select * from t where id < 30)', spec)}")
        sql = getattr(macros, verb)("t", spec, *["fitted"] * (verb == "transform"))
        short = macros._shortened(sql, "'[^']*'|" + '"[^"]*"')
        assert len(short) < 0.8 * len(sql)
        whole, shortened = (sorted(db.execute(query).fetchall()) for query in (sql, short))
    assert [row[-1] for row in shortened] == pytest.approx([row[-1] for row in whole])
