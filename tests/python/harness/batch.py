"""The `built` fixture: each model's rows or error."""

import dataclasses
import functools
import json

import pytest

from harness.direct import direct
from harness.nodes import Model
from harness.through_dbt import DbtBuilder, needs_dbt


def given(**values):
    """Hands models to a test by name."""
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


class Batch:
    """`batch[model]` is the model's result. Those of the `expected` models that need dbt share one call of it, in a
    project from `new_project()`."""

    def __init__(self, new_project, vars, expected=()):
        self.builder_for = functools.cache(lambda vars: DbtBuilder(new_project(), json.loads(vars)))
        self.vars, self.expected = vars, list(expected)

    def __getitem__(self, model):
        vars = self.vars_of(model)
        if not needs_dbt(model):
            return direct(model.name, vars)
        builder = self.builder_for(vars)
        if model.name not in builder.results:
            builder.build([model, *(each for each in self.expected if self.vars_of(each) == vars and needs_dbt(each))])
        return builder.results[model.name]

    def vars_of(self, model):
        return json.dumps(self.vars | model.vars, sort_keys=True)
