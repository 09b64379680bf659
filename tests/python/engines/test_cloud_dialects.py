"""The dialects of warehouses that cannot run here, and adapters that the package does not know.

dbt compiles on DuckDB, with each dialect macro routed to the warehouse's, and sqlfluff parses the result. That shows
the syntax to be the warehouse's. It says nothing of types or values.
"""

import json
import os
import re
import subprocess
import sys

import pytest
import sqlfluff.core
from harness import ROOT, Jinja, call

pytestmark = pytest.mark.duckdb_only

# The prefixes that dbt tries for each adapter, before `default`.
WAREHOUSES = {
    "snowflake": ["snowflake"],
    "bigquery": ["bigquery"],
    "databricks": ["databricks", "spark"],
    "redshift": ["redshift", "postgres"],
}
DIALECTS = "".join(file.read_text("utf-8") for file in (ROOT / "macros" / "dialect").rglob("*.sql"))
INTERFACE = dict(re.findall(r"macro default__(encoders_\w+)\((.*?)\)", DIALECTS))

# sqlfluff takes any name for a function or a type, so these are looked for by hand.
DUCKDB_ONLY = r'materialized|hugeint|epoch_us|regexp_full_match|regexp_matches|collate "C"|is not distinct from'
MISSING = {
    "snowflake": r"`|\berror\(|try_cast|\blateral\b(?! flatten\()|\bexcept\b",
    "bigquery": r"varchar|\bdouble\b|try_cast|split_part|\blateral\b|\bexclude\b|\bvalues\b|\" as ",
    "databricks": r"varchar|double precision|\berror\(|\bexclude\b|\" as ",
    "redshift": r"`|typeof|\berror\(|\bsubstr\(|\blateral\b|\bunnest\b|\bvalues\b|\bexcept\b|offset 0|chr\(0\)",
}

ROWS, STORED = Jinja("ref('input_rows')"), Jinja("ref('stored')")
PAST = {"method": "past_only", "time": "t"}
# Between them, every method and option. A spec of one key gets a join for it; with more, they are stacked.
SPECS = {
    "codes": {
        "quote": True,
        "encoders": [
            {"method": "count", "scale": "max", "nulls": "keep", "min_count": 2},
            {"method": "count", "scale": "total", "suffix": "total", "unseen": None},
            {"method": "count", "scale": "log", "suffix": "log", "unseen": 0},
            {"method": "labelcount", "order": "ascending", "ties": "share"},
            {"method": "label", "min_count": 2, "nulls": "keep"},
            {"method": "one_hot", "columns": ["a"], "levels": ["it's \\ $1", None]},
            {"method": "one_hot", "top": 1, "suffix": "top"},
        ],
    },
    "means": {
        "target": "y",
        "row_id": "id",
        "seed": 7,
        "weight": "w",
        "encoders": [
            {"method": "target_mean", "smoothing": {"inflection": 2, "steepness": 1}, "prior": -0.5},
            {"method": "leave_one_out", "statistic": "woe", "noise": 0.1, "noise_type": "additive"},
        ],
    },
    "folds": {
        "target": "y",
        "partition_by": "tenant",
        "encoders": [
            {"method": "out_of_fold", "folds": 3, "group_by": "g", "positive": "yes"},
            {"method": "out_of_fold", "fold_column": "f", "smoothing": "per_level", "classes": ["yes"]},
            {"method": "out_of_fold", "fold_column": "f", "statistic": "std", "suffix": "std"},
        ],
    },
    "past": {
        "target": "y",
        "encoders": [PAST | {"delay": {"days": 1}, "window": {"days": 7}}, PAST | {"known_at": "k", "suffix": "known"}],
    },
    "history": {
        "time": "t",
        "encoders": [
            {"method": "history", "statistics": ["count", "since_last", {"distinct": "d"}], "windows": [7, "all"]},
            {"method": "history", "statistics": [{"sum": "x"}], "half_life": 0.125, "refresh": 1},
        ],
    },
    "derived": {
        "target": "y",
        "row_id": "id",
        "derive": {"band": {"from": "x", "bins": {"quantiles": 3}}, "bucket": {"from": "x", "buckets": 4}},
        "encoders": [
            {
                "method": "out_of_fold",
                "columns": ["band"],
                "folds": 2,
                "monotonic": "auto",
                "statistic": "woe",
                "smoothing": 1,
            },
            {"method": "label", "columns": ["bucket"], "order": "value", "max_levels": 2},
            {"method": "label", "levels": [1, 2], "columns": ["band"]},
            {"method": "target_mean", "statistic": {"quantile": 0.5}},
            {"method": "target_mean", "parent": "region", "suffix": "child"},
        ],
    },
    "tokens": {
        "target": "y",
        "row_id": "id",
        "derive": {
            "tag": {"from": "tags", "tokens": {"delimiter": "|"}},
            "word": {"from": "title", "tokens": "words"},
            "item": {"from": "items", "tokens": "array"},
        },
        "encoders": [
            {"method": "out_of_fold", "columns": [["a", "word"]], "smoothing": 2, "aggregate": ["mean", "max"]},
            {"method": "count", "columns": ["tag"]},
            {"method": "one_hot", "columns": ["item"], "levels": ["x"]},
        ],
    },
    "plain": {
        "target": "y",
        "row_id": "id",
        "encoders": [{"method": "count"}, {"method": "out_of_fold", "smoothing": 2}],
    },
}
PLANS = {"joined": {"columns": ["a"]}, "stacked": {"columns": ["a", "b c"], "max_cross": 2}}


def spec(name, plan):
    entries = [entry if "columns" in entry else entry | PLANS[plan] for entry in SPECS[name]["encoders"]]
    return SPECS[name] | {"encoders": entries}


AS_OF = "'2024-03-01'"
MODELS = {
    **{
        f"fit_transform_{name}_{plan}": call("fit_transform", ROWS, spec(name, plan))
        for name in SPECS
        for plan in PLANS
        # Its entries name columns of their own, so it is always stacked. Tokens have a plan of their own.
        if (name, plan) != ("derived", "joined") and name != "tokens"
    },
    "fit_transform_tokens": call("fit_transform", ROWS, SPECS["tokens"]),
    "transform_tokens": call("transform", ROWS, SPECS["tokens"], STORED),
    "fit_codes": call("fit", ROWS, spec("codes", "stacked")),
    "fit_past": call("fit", ROWS, spec("past", "joined"), as_of=AS_OF),
    **{f"transform_{plan}": call("transform", ROWS, spec("codes", plan), STORED) for plan in PLANS},
    "point_in_time": call("point_in_time", ROWS, spec("past", "joined"), STORED),
    "fit_derived": call("fit", ROWS, spec("derived", "joined")),
    "mapping_derived": call("mapping", STORED, spec("derived", "joined")),
    "drift": call("drift", ROWS, spec("plain", "joined"), STORED),
    "summarize": call("summarize", ROWS, spec("plain", "stacked"), "day"),
    "fit_from_summary": call("fit_from_summary", STORED, spec("folds", "joined")),
    "mapping": call("mapping", STORED, spec("plain", "joined")),
    "export": call("export", STORED, spec("derived", "joined")),
    "cross_validation": call("cross_validation", ROWS, {"encoders": [{"method": "count", "columns": ["a"]}]}, 2, "g"),
    "report": call("report", ROWS, spec("plain", "joined")),
    "leave_one_out": f"select {call('leave_one_out', 'a', 'y')} as encoded from {ROWS}",
    "split": f"select {call('split', 'id', {'train': 0.8, 'test': 0.2})} as part from {ROWS}",
    "fold": f"select {call('fold', 'id')} as fold from {ROWS}",
}
GENERIC_TESTS = {
    "unseen_share": {"spec": spec("plain", "joined"), "fitted": STORED.expression, "max": 0.1, "max_null": 0.1},
    "stable": {"spec": spec("plain", "joined"), "fitted": STORED.expression},
    "disjoint": {"column_name": "id", "other": STORED.expression},
    "summary_matches": {"source": STORED.expression, "spec": spec("plain", "joined"), "period": "day"},
}


def overrides(adapter, prefixes):
    """A project's own dialect macros for `adapter`, each of which calls the package's for the first prefix it has."""
    macros = []
    for name, arguments in INTERFACE.items():
        prefix = next(prefix for prefix in [*prefixes, "default"] if f"macro {prefix}__{name}(" in DIALECTS)
        body = Jinja(f"return(dbt_encoders.{prefix}__{name}({arguments}))")
        macros.append(f"{{% macro {adapter}__{name}({arguments}) %}}{body}{{% endmacro %}}")
    return "\n".join(macros)


def route_to(project, warehouse):
    project.configure(dispatch=[{"macro_namespace": "dbt_encoders", "search_order": ["user_project", "dbt_encoders"]}])
    project.write({"macros/dialect.sql": overrides("duckdb", WAREHOUSES[warehouse])})


def compile_for(project, warehouse, names):
    """The SQL of these models and generic tests."""
    route_to(project, warehouse)
    tests = [
        {f"dbt_encoders.{name}": {"name": name, "arguments": GENERIC_TESTS[name]}}
        for name in names
        if name in GENERIC_TESTS
    ]
    project.write(
        {
            **{f"models/{name}.sql": MODELS[name] for name in names if name in MODELS},
            "models/input_rows.sql": "select 1",
            "models/stored.sql": "select 1",
            "models/tests.yml": {"models": [{"name": "input_rows", "data_tests": tests}]},
        }
    )
    nodes = project.dbt("compile", vars={"dbt_encoders_stack_above": 1}).nodes
    # The adapter writes relations, here in DuckDB's quotes.
    return {name: re.sub(r'"\w+"\."\w+"\."(\w+)"', r"\1", nodes[name].node.compiled_code) for name in names}


def code_of(sql):
    """Without comments, and with every literal empty."""
    return re.sub(r"'(?:[^'\\]|\\.)*'", "''", re.sub(r"(?m)^ *--.*", "", sql))


def test_every_public_macro_is_compiled():
    api = "".join(file.read_text("utf-8") for file in (ROOT / "macros" / "api").glob("*.sql"))
    called = re.findall(r"dbt_encoders\.(\w+)\(", "".join(MODELS.values()))
    without_sql = ["check_warehouse", "generate_yaml", "outputs"]
    assert set(re.findall(r"{% (?:macro|test) ([a-z]\w+)", api)) == {*called, *GENERIC_TESTS, *without_sql}


@pytest.mark.parametrize(
    "names",
    [
        pytest.param(["fit_transform_plain_stacked", "transform_joined"], id="quick"),
        pytest.param([*MODELS, *GENERIC_TESTS], id="all", marks=pytest.mark.dialects),
    ],
)
@pytest.mark.parametrize("warehouse", WAREHOUSES)
def test_sql_is_the_warehouses(project, warehouse, names):
    # `mapping` nests 40 calls, which is past the default depth.
    options = {"dialect": warehouse, "templater": "raw", "max_parse_nodes": 0, "max_parse_depth": 0}
    linter = sqlfluff.core.Linter(config=sqlfluff.core.FluffConfig(overrides=options))
    names = [name for name in names if not (warehouse == "redshift" and name.endswith("tokens"))]
    for name, sql in compile_for(project, warehouse, names).items():
        code = code_of(sql)
        assert re.findall(f"{DUCKDB_ONLY}|{MISSING[warehouse]}", code) == [], name
        if name.endswith(tuple(PLANS)):
            assert ("_enc_stack" in code) == name.endswith("stacked"), name
        parsed = linter.parse_string(sql)
        assert [violation.desc() for violation in parsed.violations] == [], name
        assert len(list(parsed.tree.recursive_crawl("select_clause"))) == len(re.findall(r"\bselect\b", code)) > 0, name


def compiled_as(project, warehouse, models):
    """The code of these models, under the plan that the warehouse chooses."""
    route_to(project, warehouse)
    project.write({f"models/{name}.sql": f"{{% if execute %}}{sql}{{% endif %}}" for name, sql in models.items()})
    return {name: code_of(each.node.compiled_code) for name, each in project.dbt("compile").nodes.items()}


def reads(words, known):
    """How often a query reads the table in `known` if each use of a CTE runs it again. Stops at a closing bracket."""
    known, total, last = dict(known), 0, ["", ""]
    for word in words:
        if word == ")":
            break
        if word == "(" and last[1] == "as":
            known[last[0]] = reads(words, known)
        elif word == "(":
            total += reads(words, known)
        elif last[1] in ("from", "join"):
            total += known.get(word, 0)
        last = [last[1], word]
    return total


def reads_of_train(code):
    return reads(iter(re.findall(r"\w+|[()]", code)), {"train": 1})


def test_reads_are_counted_through_nested_ctes():
    twice = "a as (select * from train join train on f(x))"
    inner = "b as (with a as (select 1 from a cross join a) select * from a), unused as (select * from b)"
    assert reads_of_train(f"with {twice}, {inner} select (select 1 from a) from b") == 2 + 4


def of_width(width, method):
    columns = [f"c{number}" for number in range(width)]
    return {"target": "y", "row_id": "id", "encoders": [{"method": method, "columns": columns}]}


@pytest.mark.parametrize("warehouse", ["snowflake", "redshift"])
def test_cross_validation_reads_its_source_a_linear_number_of_times(project, warehouse):
    models = {f"of_{width}": call("cross_validation", "train", of_width(width, "out_of_fold")) for width in (5, 10, 20)}
    found = {name: reads_of_train(code) for name, code in compiled_as(project, warehouse, models).items()}
    assert 0 < found["of_20"] <= min(10 * 20, 2 * found["of_10"], 4 * found["of_5"]), found


def test_constants_cost_bigquery_no_select_for_each_output(project):
    verbs = {
        "fit": lambda spec: call("fit", "train", spec),
        "transform": lambda spec: call("transform", "train", spec, "stored"),
        "summarize": lambda spec: call("summarize", "train", spec, "day"),
        "fit_from_summary": lambda spec: call("fit_from_summary", "stored", spec),
        "mapping": lambda spec: call("mapping", "stored", spec),
    }
    specs = {
        size: {"encoders": [{"method": "one_hot", "columns": ["a", "b"], "levels": list(range(size))}]}
        for size in (2, 20)
    }
    models = {f"{verb}_{size}": model(spec) for verb, model in verbs.items() for size, spec in specs.items()}
    selects = {
        name: len(re.findall(r"\bselect\b", code)) for name, code in compiled_as(project, "bigquery", models).items()
    }
    assert {verb: selects[f"{verb}_20"] for verb in verbs} == {verb: selects[f"{verb}_2"] for verb in verbs}


@pytest.mark.parametrize("warehouse", ["snowflake", "redshift"])
def test_a_guard_needs_the_value_that_raises_its_error(project, warehouse):
    """An optimizer that knows f never to give NULL may fold `f(problem) is null` into false."""
    guard = compiled_as(project, warehouse, {"guard": call("_passes", "problem")})["guard"]
    assert re.search(r"\w\(problem\b", guard)
    assert not re.search(r"\)\s+is (not )?null", guard)


@pytest.mark.parametrize("warehouse", WAREHOUSES)
def test_stored_keys_lose_their_collation(project, warehouse):
    served = compiled_as(project, warehouse, {"served": call("transform", "train", of_width(1, "count"), "stored")})
    for column in ("partition_key", "level_key"):
        assert re.search(rf"collate.* as {column},", served["served"])


def test_redshift_refuses_tokens(project):
    route_to(project, "redshift")
    project.write({"models/tokens.sql": call("fit_transform", "train", SPECS["tokens"])})
    assert "`tokens` is not supported on Redshift" in project.dbt("parse", check=False).error


def test_snowflake_gets_bare_names_in_upper_case(project):
    sql = compiled_as(project, "snowflake", {"fold": call("fold", ["user", "current_plan", "order", '"kept"'])})["fold"]
    assert set(re.findall(r'"(\w+)"', sql)) == {"USER", "CURRENT_PLAN", "ORDER", "kept"}


def test_redshift_takes_nothing_from_postgres():
    defined = {prefix: set(re.findall(rf"macro {prefix}__(\w+)", DIALECTS)) for prefix in WAREHOUSES["redshift"]}
    assert defined["redshift"] >= defined["postgres"] > set()


# An adapter of another name, with DuckDB behind it and no dependency that dispatch could fall back on.
MALLARD = """
from dataclasses import dataclass

from dbt.adapters import duckdb
from dbt.adapters.base import AdapterPlugin


@dataclass
class Credentials(duckdb.DuckDBCredentials):
    type = "mallard"


class Connections(duckdb.DuckDBConnectionManager):
    TYPE = "mallard"


class Adapter(duckdb.DuckDBAdapter):
    ConnectionManager = Connections


Plugin = AdapterPlugin(adapter=Adapter, credentials=Credentials, include_path=__path__[0])
"""
# Traits that the cloud dialects have, and no engine that runs here.
TRAITS = "{'float': 'double', 'has_values': false, 'star_except': 'exclude', 'star_except_alone': true}"
WORKED_EXAMPLE = """
with train as (select * from (values (1, 'A1', 0), (2, 'A1', 1), (3, 'A1', 1), (4, 'A1', 0)) as t (id, user_id, y)),
{% set spec = {'target': 'y', 'encoders': [{'method': 'leave_one_out', 'columns': ['user_id']}]} %}
fitted as ({{ dbt_encoders.fit('train', spec) }}),
trained as ({{ dbt_encoders.fit_transform('train', spec) }}),
served as ({{ dbt_encoders.transform('train', spec, 'fitted') }})
select * from trained union all select * from served where id = 1 order by id, user_id_leave_one_out_encoded
"""


def show_on_mallard(project):
    project.write(
        {
            "plugin/dbt/adapters/mallard/__init__.py": MALLARD,
            "plugin/dbt/adapters/mallard/__version__.py": "version = '1.0.0'",
            "plugin/dbt/adapters/mallard/dbt_project.yml": {"name": "dbt_mallard"},
            "profiles.yml": {"tests": {"target": "t", "outputs": {"t": {"type": "mallard", "path": ":memory:"}}}},
            "models/encoded.sql": WORKED_EXAMPLE,
        }
    )
    show = ["show", "--select", "encoded", "--output", "json", "--limit", "-1", "--quiet", "--no-populate-cache"]
    command = [sys.executable, "-c", "from dbt.cli.main import cli; cli()", *show, "--profiles-dir", "."]
    environment = os.environ | {"PYTHONPATH": str(project.path / "plugin")}
    return subprocess.run(command, cwd=project.path, env=environment, capture_output=True, text=True, check=False)


def test_unknown_adapter_is_told_what_to_define(project):
    shown = show_on_mallard(project)
    assert shown.returncode != 0
    assert "the adapter `mallard` is not supported: it has no macro `mallard__encoders_traits`" in shown.stdout
    assert "docs/engines.md" in shown.stdout


def test_unknown_adapter_needs_only_the_dialect_macros(project):
    dialect = overrides("mallard", ["duckdb"]).replace("dbt_encoders.duckdb__encoders_traits()", TRAITS)
    project.write({"macros/dialect.sql": dialect})
    shown = show_on_mallard(project)
    assert shown.returncode == 0, shown.stdout + shown.stderr
    rows = json.loads(shown.stdout)["show"]
    assert list(rows[0]) == ["id", "user_id", "y", "user_id_leave_one_out_encoded"]
    assert [row["user_id_leave_one_out_encoded"] for row in rows] == pytest.approx([1 / 2, 2 / 3, 1 / 3, 1 / 3, 2 / 3])
