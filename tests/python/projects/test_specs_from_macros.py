"""Specs that a user's macro returns, with lists that it asks the warehouse for. Those are empty while dbt parses."""

import pytest
from harness import Jinja, Table, call
from harness.claims import QUICK_ENGINES

pytestmark = QUICK_ENGINES

TYPES = {"id": "integer", "day": "integer", "city": "text", "blood": "text", "income": "text"}
TRAIN = Table(TYPES, [(1, 1, "東京", "A+", "<50"), (2, 1, "東京", "A-", ">50"), (3, 2, "大阪", "A+", ">50")])
MOVED = Table(TYPES, [(4, 3, "京都", "B", "<50")])
# `values_of` behaves as dbt_utils.get_column_values does.
MACROS = """
{% macro values_of(relation, column, condition='true') %}
    {% if not execute %}
        {{ return([]) }}
    {% endif %}
    {% set found = run_query('select distinct {} from {} where {}'.format(column, relation, condition)) %}
    {{ return(found.columns[0].values() | sort) }}
{% endmacro %}

{% macro listed_spec(relation, condition='true') %}
    {% set names = adapter.get_columns_in_relation(relation) | map(attribute='name') %}
    {{ return({'target': 'income', 'classes': values_of(relation, 'income', condition), 'encoders': [
        {'method': 'count', 'columns': names | select('in', ['city', 'blood']) | list, 'suffix': 'n'},
        {'method': 'one_hot', 'columns': ['city'], 'levels': values_of(relation, 'city', condition), 'suffix': 'is'},
        {'method': 'label', 'columns': ['blood'], 'levels': values_of(relation, 'blood', condition), 'suffix': 'code'},
        {'method': 'target_mean', 'columns': ['blood'], 'suffix': 'share'},
    ]}) }}
{% endmacro %}

{% macro kept_spec() %}
    {{ return({'encoders': [kept_entry()]}) }}
{% endmacro %}

{% macro kept_entry() %}
    {{ return({'method': 'count', 'columns': ['city']}) }}
{% endmacro %}
"""
# 大阪 sorts before 東京. Names that would clash end in their position.
OUTPUTS = {
    "city_n": [2, 2, 1],
    "blood_n": [2, 1, 2],
    "city_is____0": [0, 0, 1],
    "city_is____1": [1, 1, 0],
    "blood_code": [0, 1, 0],
    "blood_share__50_0": [0.5, 0, 0.5],
    "blood_share__50_1": [0.5, 1, 0.5],
}
KEPT = Jinja("kept_spec()")


def generic(test, name, **arguments):
    return {f"dbt_encoders.{test}": {"name": f"{test}_{name}", "arguments": {"spec": str(KEPT)} | arguments}}


@pytest.fixture(scope="module")
def run(module_project):
    sources = {"train": module_project.load(TRAIN, "train"), "moved": module_project.load(MOVED, "moved")}
    train, summary_tests = sources["train"], []
    for name, source in sources.items():
        module_project.sources[name]["data_tests"] = [
            generic("unseen_share", name, fitted="ref('kept_fit')", max=0),
            generic("stable", name, fitted="ref('kept_fit')"),
        ]
        summary_tests.append(generic("summary_matches", name, source=source.expression, period="day"))
    listed = Jinja(f"listed_spec({train.expression})")
    module_project.write(
        {
            "macros/specs.sql": MACROS,
            "models/trained.sql": call("fit_transform", train, listed),
            "models/summary.sql": call("summarize", train, listed, "day"),
            "models/fitted.sql": call("fit_from_summary", Jinja("ref('summary')"), listed),
            "models/scored.sql": call("transform", train, listed, Jinja("ref('fitted')")),
            "models/still_empty.sql": call("fit", train, Jinja(f"listed_spec({train.expression}, 'false')")),
            "models/kept_fit.sql": call("fit", train, KEPT),
            "models/kept_summary.sql": call("summarize", train, KEPT, "day"),
            "models/schema.yml": {"models": [{"name": "kept_summary", "data_tests": summary_tests}]},
        }
    )
    run = module_project.dbt("build", check=False)
    assert not run.exception, run.error
    return run


@pytest.mark.parametrize("name", ["trained", "scored"])
def test_columns_levels_and_classes_come_from_the_warehouse(run, module_project, name):
    assert run.statuses[name] == "success", run.errors
    result = module_project.read(name)
    assert result.columns == [*TYPES, *OUTPUTS]
    assert {output: result.column(output, order_by="id") for output in OUTPUTS} == OUTPUTS


def test_a_list_that_stays_empty_stops_its_own_model_alone(run):
    assert [name for name, status in run.statuses.items() if status == "error"] == ["still_empty"]
    assert "`levels` is []" in run.errors["still_empty"]
    assert "`classes` is []" in run.errors["still_empty"]


@pytest.mark.parametrize("test", ["unseen_share", "stable", "summary_matches"])
def test_generic_tests_take_a_spec_from_a_macro(run, test):
    assert (run.statuses[f"{test}_train"], run.statuses[f"{test}_moved"]) == ("pass", "fail"), run.errors
