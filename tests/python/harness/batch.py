"""Builds the models of many tests in one dbt call, and keeps each one's rows or error."""

import dataclasses
import functools
import json

import pytest

from harness.nodes import Model, Table
from harness.plans import files_for
from harness.warehouse import Rows


def given(**values):
    """Hands models to a test by name, so that they are built with the rest of its module's."""
    return pytest.mark.parametrize(list(values), [pytest.param(*values.values(), id="given")])


def models_in(value):
    """The models in a test's parameter."""
    if isinstance(value, Model):
        yield value
    elif isinstance(value, dict):
        yield from models_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from models_in(item)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        yield from models_in([getattr(value, field.name) for field in dataclasses.fields(value)])


def lineage(node):
    """A node, after all that it reads."""
    for parent in node.parents if isinstance(node, Model) else []:
        yield from lineage(parent)
    yield node


def rendered_once(model):
    """dbt renders a model when it parses and again when it runs. The parser needs only its parents and its config."""
    if "config(" in model.sql or "ref('" in model.sql.replace("ref('model_", ""):
        return model.sql
    return "{% if execute %}" + model.sql + "{% else %}" + " ".join(map(str, model.parents)) + "{% endif %}"


class Built(Rows):
    """A model after the build: its rows, or else the `error` of the first model that failed on the way to it."""

    def __init__(self, project, name, error):
        self.project, self.name, self.error = project, name, error

    def __repr__(self):
        return f"<{self.name} in {self.project.path}>"

    @functools.cached_property
    def table(self):
        if self.error is not None:
            pytest.fail(f"{self} was not built:\n{self.error}", pytrace=False)
        return self.project.read(self.name)

    @property
    def types(self):
        return self.table.types

    @property
    def rows(self):
        return self.table.rows

    @property
    def sql(self):
        return self.project.compiled(self.name)


class Batch:
    """`batch[model]` is the model's result. Each distinct set of vars has a project, from `new_project()`."""

    def __init__(self, new_project, vars):
        self.project_for = functools.cache(lambda vars: new_project())
        self.vars = vars
        self.results = {}

    def __getitem__(self, model):
        self.build([model])
        return self.results[self.vars_of(model)][model.name]

    def vars_of(self, model):
        return json.dumps(self.vars | model.vars, sort_keys=True)

    def build(self, models):
        pending = {}
        for model in models:
            vars = self.vars_of(model)
            if model.name not in self.results.setdefault(vars, {}):
                pending.setdefault(vars, {}).update({node.name: node for node in lineage(model)})
        for vars, nodes in pending.items():
            self.build_together(nodes, vars)

    def build_together(self, nodes, vars):
        project, results = self.project_for(vars), self.results[vars]
        project.write(files_for(json.loads(vars)))
        for name, node in nodes.items():
            if isinstance(node, Table) and name not in project.sources:
                project.load(node)
        models = {name: node for name, node in nodes.items() if isinstance(node, Model) and name not in results}
        project.write({f"models/{name}.sql": rendered_once(model) for name, model in models.items()})
        errors = {name: result.error for name, result in results.items() if result.error}

        def error_of(model):
            return next((errors[node.name] for node in lineage(model) if node.name in errors), None)

        while True:
            for name, model in models.items():
                if error_of(model):
                    (project.path / "models" / f"{name}.sql").unlink(missing_ok=True)
            selected = [name for name, model in models.items() if not error_of(model)]
            if not selected:
                break
            run = project.dbt("run", "--select", *selected, vars=json.loads(vars), check=False)
            errors |= run.errors
            if not run.exception:
                break
            # One model that does not parse stops them all: set it aside and run the others.
            culprit = next((name for name in selected if f"{name}.sql" in run.error), None)
            assert culprit, run.error
            errors[culprit] = run.error
        results |= {name: Built(project, name, error_of(model)) for name, model in models.items()}
