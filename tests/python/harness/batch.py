"""The `built` fixture: each model's rows or error."""

import dataclasses
import json

import pytest

from harness.direct import direct
from harness.nodes import Model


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
    """`batch[model]` is the model's result, under these `vars` and its own."""

    def __init__(self, vars):
        self.vars = vars

    def __getitem__(self, model):
        return direct(model.name, json.dumps(self.vars | model.vars, sort_keys=True))
