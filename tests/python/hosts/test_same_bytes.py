"""dbt 1, dbt 2 and `Compiler` give the same bytes.

A new method, option or public macro needs a case in `cases/`. The quickest check of one:

    pytest tests/python/hosts -k "covered or dbt_2 and NAME_OF_CASE"
"""

import difflib

import pytest
from harness import ENGINE, Jinja, call
from harness.api import PUBLIC
from harness.direct import render
from hosts.calls import CASES, VARS, VERBS, Call, accepted, compiled
from hosts.rendering import DIALECTS, by_dbt_1, by_dbt_2, parse_by_dbt_2

from dbt_encoders.compiler.host import Host, dialects

OTHERS = [name for name in DIALECTS if name != "duckdb"]


def assert_same(calls, found):
    """Shows the first lines that differ in each call, with `Compiler`'s as `-`."""
    differences = []
    for dialect in calls:
        assert calls[dialect]
        for each, sql in zip(calls[dialect], found[dialect], strict=True):
            if sql != (expected := compiled(each.text, dialect)):
                lines = list(difflib.unified_diff(expected.split("\n"), sql.split("\n"), n=0, lineterm=""))
                differences.append("\n".join([f"{each} on {dialect}:", *map(repr, lines[3:9])]))
    if differences:
        pytest.fail(f"{len(differences)} calls differ\n" + "\n".join(differences[:5]), pytrace=False)


def compare(host, project, calls):
    assert_same(calls, host(project, {dialect: [each.text for each in calls[dialect]] for dialect in calls}, VARS))


def each_verb(dialect):
    return [*accepted(dialect, VERBS, ["plain"]), Call("point_in_time", "plain_past")]


def each_case(dialect):
    return accepted(dialect, ["fit_transform"])


@pytest.mark.duckdb_only
class TestHosts:
    @pytest.mark.parametrize("case", CASES)
    def test_dbt_2_for_every_verb(self, project, case):
        compare(by_dbt_2, project, {"duckdb": accepted("duckdb", cases=[case])})

    @pytest.mark.slow
    def test_dbt_2_for_every_verb_in_other_dialects(self, project):
        """With the cases whose SQL differs most between them."""
        calls = {name: each_verb(name) + accepted(name, ["fit_transform"], ["tokens", "bins"]) for name in OTHERS}
        compare(by_dbt_2, project, calls)

    @pytest.mark.slow
    def test_dbt_2_reads_a_spec_from_vars(self, project):
        calls = each_case("duckdb")
        texts = [f"{{{{ dbt_encoders.fit_transform('the_relation', **var('{each.case}')) }}}}" for each in calls]
        vars = {
            each.case: {name: value for name, value in each.arguments.items() if name != "relation"} for each in calls
        }
        assert_same({"duckdb": calls}, by_dbt_2(project, {"duckdb": texts}, VARS | vars))

    def test_dbt_2_keeps_the_order_of_a_mapping_in_a_list(self, project):
        parts, named = {"train": 0.8, "test": 0.2}, {"z": 1, "a": 2}
        entries = [
            {"method": "target_mean", "columns": ["a"], "classes": named},
            {"method": "one_hot", "columns": ["a"], "levels": named, "suffix": "is"},
        ]
        vars = {"parts": [{"train": 0.8}, {"test": 0.2}], "spec": {"target": "y", "encoders": entries}}
        texts = [call("split", "id", Jinja("var('parts')")), call("fit", "train", Jinja("var('spec')"))]
        expected = [render(text, "duckdb") for text in (call("split", "id", parts), call("fit", "train", vars["spec"]))]
        assert by_dbt_2(project, {"duckdb": texts}, vars) == {"duckdb": expected}

    def test_dbt_2_refuses_a_mapping_whose_order_it_lost(self, project):
        spec = {"target": "y", "classes": {"z": 1, "a": 2}, "encoders": [{"method": "target_mean", "columns": ["a"]}]}
        project.configure(vars={"parts": {"train": 0.8, "test": 0.2}, "spec": spec})
        project.write(
            {
                "models/parted.sql": call("split", "id", Jinja("var('parts')")),
                "models/fitted.sql": call("fit", "train", Jinja("var('spec')")),
            }
        )
        printed = parse_by_dbt_2(project).stdout
        assert "`fractions` has the names test, train, and their order matters" in printed
        assert "`classes` has the names a, z, and their order matters" in printed

    def test_the_order_of_no_other_mapping_matters(self):
        def backwards(value):
            if isinstance(value, dict):
                return {name: backwards(value[name]) for name in reversed(value)}
            return [backwards(item) for item in value] if isinstance(value, list) else value

        for each in accepted("duckdb", ["fit_transform", "labels"]):
            assert render(call(each.macro, **backwards(each.arguments)), "duckdb", VARS) == compiled(
                each.text, "duckdb"
            )

    def test_dbt_2_parses_the_package_as_it_is(self, project):
        by_dbt_2(project, {"duckdb": [each.text for each in each_verb("duckdb")]}, VARS, execute=False)
        project.write({"models/wrong.sql": call("fit", "train", {"encoders": [{"method": "hash", "columns": ["a"]}]})})
        done = parse_by_dbt_2(project)
        assert done.returncode != 0
        assert "`method` is 'hash'" in done.stdout

    def test_dbt_2_refuses_a_name_that_it_would_garble(self, project):
        project.write(
            {"models/wrong.sql": call("fit", "train", {"encoders": [{"method": "count", "columns": ["a{}"]}]})}
        )
        assert "dbt 2 misreads the braces in the name a" in parse_by_dbt_2(project).stdout

    @pytest.mark.slow
    def test_dbt_1_for_every_verb_in_every_dialect(self, project):
        calls = {dialect: each_verb(dialect) for dialect in DIALECTS}
        compare(by_dbt_1, project, calls | {"duckdb": calls["duckdb"] + each_case("duckdb")})

    @pytest.mark.release
    @pytest.mark.parametrize("host", [by_dbt_1, by_dbt_2])
    def test_every_case_and_verb_in_every_dialect(self, project, host):
        compare(host, project, {dialect: accepted(dialect) for dialect in DIALECTS})


@pytest.mark.engines("postgres", "spark", "trino", "bigquery")
def test_a_real_adapter_leads_to_the_same_dialect(project):
    text = Call("fit_transform", "plain").text
    project.write({"models/features.sql": text})
    assert project.dbt("compile").nodes["features"].node.compiled_code == render(text, ENGINE)


def words_in(value, key=None):
    """Each key of nested data, and each (key, word) for the keys and texts right below a key."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from (name, (key, name), *words_in(item, name))
    elif isinstance(value, list):
        for item in value:
            yield from words_in(item, key)
    elif isinstance(value, str):
        yield key, value


@pytest.mark.duckdb_only
class TestCovered:
    """If one of these fails, add what it names to a file of `cases/`."""

    def test_every_dialect_is_covered(self):
        assert sorted(DIALECTS) == dialects()

    def test_every_public_macro_and_argument_is_covered(self):
        given = {(each.macro, name) for each in accepted("duckdb") for name in each.arguments}
        assert {(macro, name) for macro in VERBS for name in PUBLIC[macro]} - given == set()

    def test_every_method_option_and_choice_is_covered(self):
        macros = Host("duckdb").macros
        options, methods = macros._options(), macros._methods()
        rows = [(name, row) for name, row in options.items() if row.get("in_spec")]
        for method in methods.values():
            rows += [(name, options[method.get("means", {}).get(name, name)]) for name in method["options"]]
        needed = {name for name, _ in rows} | {*macros._derivations()}
        needed |= {(name, word) for name, row in rows for word in [*row.get("choices", []), *row.get("of_column", [])]}
        needed |= {("method", name) for name in methods} | {("aggregate", name) for name in macros._aggregates()}
        assert needed - {*words_in([each.arguments["spec"] for each in each_case("duckdb")])} == set()

    @pytest.mark.parametrize("case", [name for name in CASES if "spec" in CASES[name]])
    def test_a_covered_spec_is_not_refused(self, case):
        assert "select" in render(Call("fit_transform", case).text, "duckdb", VARS)
