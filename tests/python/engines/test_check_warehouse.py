"""`check_warehouse` passes on each engine and creates nothing, and names what a broken dialect gets wrong."""

import re
from types import SimpleNamespace

import jinja2
import pytest
from harness import ENGINE

from dbt_encoders.compiler.files import file_of_macro
from dbt_encoders.compiler.host import Host, dialects

EVERYWHERE = pytest.mark.engines(..., "bigquery")
QUICK_ENGINES = pytest.mark.engines("duckdb", "postgres")
CHECKS = 46 if ENGINE == "spark" else 47
GUARDS = {
    "guards: a negative weight stops fit_transform",
    "guards: a NULL key stops fold and split",
    "guards: a fitted table that lost a level stops transform",
}


def check_warehouse(project, **dialect):
    """The run and its lines, as {verdict: {check: detail}}. Each keyword replaces a dialect macro."""
    macros = [f"{{% macro {ENGINE}__encoders_{name} %}}{body}{{% endmacro %}}" for name, body in dialect.items()]
    project.write({"macros/dialect.sql": "\n".join(macros)})
    run = project.dbt("run-operation", "dbt_encoders.check_warehouse", check=False)
    lines = {}
    for event in run.events:
        if found := re.fullmatch(r"(ok|FAIL|skip) +(\w+: [^:]+)(?:: (.*))?", event.info.msg):
            lines.setdefault(found[1], {})[found[2]] = found[3]
    assert sum(map(len, lines.values())) == CHECKS, run.error
    return run, lines


def own(call):
    return f"{{{{ dbt_encoders.{ENGINE}__encoders_{call} }}}}"


@pytest.mark.duckdb_only
@pytest.mark.parametrize("dialect", [each for each in dialects() if each != "redshift"])
def test_it_calls_every_macro_of_a_dialect(dialect):
    """Redshift is left out, since its macros for tokens only refuse."""
    called = set()

    class Watched(Host):
        def _dispatch(self, name, package):
            called.add(name)
            return super()._dispatch(name, package)

    dbt = SimpleNamespace(array_construct=str)
    Watched(dialect, names={"dbt": dbt}).macros._self_check_queries()
    owners = (f"{dialect}__", "spark__" if dialect == "databricks" else "none__")
    own = {name.partition("__")[2] for name in file_of_macro() if name.startswith(owners)}
    assert len(own) > 10
    # That one reads a model's config, and makes no SQL.
    assert own - called <= {"encoders_loses_old_table"}


@EVERYWHERE
def test_passes_with_selects_alone(project):
    run, lines = check_warehouse(project)
    assert list(lines) == ["ok"], lines
    assert run.success, run.error
    sent = [
        re.sub(r"/\*.*?\*/", "", event.data.sql).split()[0] for event in run.events if event.info.name == "SQLQuery"
    ]
    assert ENGINE == "bigquery" or {"with", "select"} <= set(sent) <= {"with", "select", "BEGIN", "COMMIT"}


@QUICK_ENGINES
def test_guards_that_never_fire(project):
    """This also shows that nothing but the guards stops the queries over wrong data."""
    run, lines = check_warehouse(project, **{"passes(problem)": "(1 = 1)"})
    assert lines["FAIL"] == dict.fromkeys(GUARDS, "the query ran with no error")
    assert not run.success
    assert f"dbt_encoders: only {CHECKS - 3} of {CHECKS} checks passed on {ENGINE}" in run.error


@pytest.mark.engines("postgres")
def test_guards_that_drop_the_rows(project):
    run, lines = check_warehouse(project, **{"passes(problem)": "({{ problem }}) is null"})
    assert set(lines["FAIL"]) == GUARDS
    assert not run.success


@QUICK_ENGINES
def test_wrong_hash(project):
    run, lines = check_warehouse(project, **{"hash(text, start)": own("hash(text, start + 1)")})
    assert re.fullmatch(r"row 1 has \d+, expected 418", lines["FAIL"]["hashes: fold of a number and a date"])
    assert {"hashes: split", "hashes: fold of awkward text", "values: leave_one_out with noise"} < set(lines["FAIL"])
    assert "levels: text sorts by code point" in lines["ok"]
    assert not run.success


@QUICK_ENGINES
def test_text_that_folds_case(project):
    run, lines = check_warehouse(project, **{"text(column)": f"lower({own('text(column)')})"})
    assert lines["FAIL"]["levels: 'a', 'A', 'a ', '', 'null' and NULL are six"] == "row 1 has 4, expected 3"
    assert "hashes: split" in lines["ok"]
    assert not run.success


@pytest.mark.engines("postgres")
def test_sql_that_does_not_run_is_no_guard_and_shows_its_error(project):
    run, lines = check_warehouse(project, **{"hash(text, start)": "no_such_function({{ text }})"})
    assert lines["FAIL"]["hashes: split"] == "the query failed"
    assert lines["skip"]["guards: a NULL key stops fold and split"] == "the query fails on good data too"
    assert "no_such_function" in run.error
    assert not run.success


@pytest.mark.engines("postgres")
def test_guards_are_skipped_where_jinja_cannot_go_on_after_an_error(project, monkeypatch):
    def length(value):
        return 0 if isinstance(value, jinja2.runtime.LoopContext) else len(value)

    # A Jinja whose test `sequence` leaves a loop alone.
    monkeypatch.setattr(jinja2.tests, "len", length, raising=False)
    run, lines = check_warehouse(project)
    assert set(lines["skip"]) == GUARDS
    assert len(lines["ok"]) == CHECKS - 3
    assert run.success
