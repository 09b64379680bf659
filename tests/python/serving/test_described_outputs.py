"""`outputs` and `generate_yaml`, in a project that has the package installed."""

import json

import pytest
import reference
import yaml
from harness import Table, call, jinja
from harness.claims import QUICK_ENGINES
from harness.doc_blocks import blocks

TYPES = {"id": "integer", "city": "text", "Shop Name": "text", "title": "text", "age": "integer", "y": "integer"}
ROWS = Table(TYPES, [(id, "{{ a }}", "b", "c d", id, id % 2) for id in range(12)])
SPEC = {
    "target": "y",
    "row_id": "id",
    "derive": {"word": {"from": "title", "tokens": "words"}},
    "encoders": [
        {"method": "count", "columns": ["city", "Shop Name", "word"]},
        {"method": "one_hot", "columns": ["city"], "levels": ["{{ a }}", "{% b: #'\"é"]},
        {"method": "out_of_fold", "columns": [["city", "age"]]},
    ],
}


def printed(run):
    [text] = [event.info.msg for event in run.events if event.info.name == "PrintEvent"]
    return text


@QUICK_ENGINES
def test_a_model_with_an_enforced_contract_builds_from_the_printed_yaml(project):
    arguments = json.dumps({"model": "features", "spec": SPEC})
    schema = yaml.safe_load(printed(project.dbt("run-operation", "generate_yaml", "--args", arguments)))
    [model] = schema["models"]
    model["config"] = {"contract": {"enforced": True}}
    model["columns"][:0] = [{"name": name, "data_type": kind, "quote": True} for name, kind in TYPES.items()]
    project.write({"models/features.sql": call("fit_transform", project.load(ROWS), SPEC), "models/schema.yml": schema})
    node = project.dbt("run").nodes["features"].node
    assert node.contract.enforced
    assert list(project.read("features").types.items()) == [*TYPES.items(), *reference.output_types(SPEC)]
    assert [column.description for name, column in node.columns.items() if "one_hot" in name] == [
        '1 if this row\'s city is "{{ a }}", and otherwise 0.',
        '1 if this row\'s city is "{% b: #\'"é", and otherwise 0.',
    ]


@pytest.mark.duckdb_only
def test_the_spec_may_be_a_var_and_wrong_arguments_are_named(module_project):
    def generate(arguments):
        spec = {"encoders": [{"method": "count", "columns": ["country"]}]}
        return module_project.dbt(
            "run-operation", "generate_yaml", "--args", arguments, vars={"churn": spec}, check=False
        )

    assert [printed(generate("{model: train_features, spec: churn}"))] == blocks("serving.md", "yaml")
    error = generate("{spec: absent}").error
    assert "`model` is null" in error
    assert "`spec` is 'absent'" in error


SAME = "with the same city"
PULLED = "pulled towards the overall value where rows are few"
SENTENCES = [
    ({"method": "count", "scale": "total"}, f"The number of training rows {SAME}, as a share of all training rows."),
    (
        {"method": "count", "columns": [["city", "band"]], "include_self": False, "nulls": "keep"},
        "The number of other training rows with the same combination of city and range of age, "
        "or empty where city or range of age is missing.",
    ),
    (
        {"method": "labelcount", "min_count": 3},
        "The rank of this row's city by its number of training rows, from 0 for the most frequent, "
        "with values of fewer than 3 training rows taken as one.",
    ),
    ({"method": "label", "levels": ["a"]}, "A code for this row's city: its position, from 0, in a fixed list."),
    ({"method": "one_hot", "top": 1}, "1 if this row's city is number 1 by frequency in training, and otherwise 0."),
    (
        {"method": "one_hot", "columns": ["word"], "levels": ["chef"]},
        '1 if any word of title in this row is "chef", and otherwise 0.',
    ),
    ({"method": "leave_one_out"}, f"The average of y among other training rows {SAME}."),
    (
        {"method": "out_of_fold", "positive": "won"},
        f'The rate of y being "won" among training rows in other folds {SAME}, {PULLED}.',
    ),
    (
        {"method": "target_mean", "parent": "land"},
        f"The average of y among training rows {SAME}, pulled towards the value of its land where rows are few.",
    ),
    (
        {"method": "target_mean", "columns": ["word"], "statistic": {"quantile": 0.9}, "aggregate": ["max"]},
        f"The 0.9 quantile of y among training rows with the same word of title, {PULLED}, "
        "as the highest value over this row's words.",
    ),
    (
        {"method": "past_only", "window": {"days": 1, "hours": 12}, "delay": {"weeks": 2}},
        f"The average of y among earlier rows {SAME}, over the last 1 day and 12 hours, "
        f"with each row known only after 2 weeks, {PULLED}.",
    ),
    (
        {"method": "history", "statistics": [{"distinct": "shop"}], "windows": [7]},
        f"The number of different values of shop among earlier rows {SAME}, over the last 7 units of at.",
    ),
    (
        {"method": "history", "statistics": ["since_last"], "windows": [7]},
        f"The time since the latest of the earlier rows {SAME}, in seconds unless at is a number.",
    ),
]


@pytest.mark.duckdb_only
def test_outputs_are_named_typed_and_described(module_project):
    entries = [{"columns": ["city"], "suffix": f"e{at}"} | entry for at, (entry, _) in enumerate(SENTENCES)]
    derive = SPEC["derive"] | {"band": {"from": "age", "bins": [1]}}
    spec = SPEC | {"time": "at", "derive": derive, "encoders": entries}
    shown = f"[dbt_encoders.outputs({jinja(spec)}), dbt_encoders._statistics() | list, dbt_encoders._descriptions()]"
    module_project.write({"macros/show.sql": "{% macro show() %}{{ print(tojson(" + shown + ")) }}{% endmacro %}"})
    outputs, statistics, descriptions = json.loads(printed(module_project.dbt("run-operation", "show")))
    assert outputs == [
        {"name": name, "data_type": kind, "description": sentence}
        for (name, kind), (_, sentence) in zip(reference.output_types(spec), SENTENCES, strict=True)
    ]
    assert list(descriptions) == statistics
