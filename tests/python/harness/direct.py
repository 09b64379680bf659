"""Renders a model without dbt, and runs its SQL straight on the engine when a test first reads the result."""

import functools
import hashlib
import json
from types import SimpleNamespace

import pytest
import yaml

from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.compiler.host import Host
from harness.nodes import DECLARED, Table
from harness.plans import TRAITS_OVERRIDE
from harness.warehouse import ENGINE, Rows, Schema, warehouse

# dbt's `model`, whose name the package puts in its messages.
CURRENT = SimpleNamespace(name=None)


@functools.cache
def schema():
    return Schema()


@functools.cache
def host(dialect, vars):
    variables = json.loads(vars)
    return Host(dialect, variables, TRAITS_OVERRIDE if "harness_traits" in variables else "", {"model": CURRENT})


def render(text, dialect=ENGINE, vars=None, name="features", **names):
    """The SQL that dbt would compile from a model's text. A wrong spec raises `SpecError`."""
    CURRENT.name = name
    given = {"fromyaml": yaml.safe_load, "target": SimpleNamespace(type=dialect)} | names
    return host(dialect, json.dumps(vars or {}, sort_keys=True)).render(text.strip(), **given)


@functools.cache
def load(table_name):
    schema().create(table_name, warehouse().select(DECLARED[table_name]))


@functools.cache
def create(name, sql, settings):
    """Returns the engine's message if it fails."""
    try:
        schema().create(name, sql, dict(settings))
    except warehouse().errors as error:
        return str(error)


class Built(Rows):
    """A model's rows, or else the `error` of the first model that failed on the way to it. `sql` is its compiled text,
    and `name` is its table in `project`."""

    def __init__(self, model, vars):
        self.model = model
        self.tables = [node.name for node in model.parents if isinstance(node, Table)]
        self.parents = {node.name: direct(node.name, vars) for node in model.parents if not isinstance(node, Table)}
        self.refusal = next((parent.refusal for parent in self.parents.values() if parent.refusal), None)
        self.text = None
        if not self.refusal:
            try:
                self.text = self.render(json.loads(vars))
            except SpecError as error:
                self.refusal = str(error)
        # Named by its SQL, so that a query that two plans share runs once.
        self.name = "built_" + hashlib.sha256(repr((self.text, model.settings)).encode()).hexdigest()[:12]

    def render(self, vars):
        return render(
            self.model.sql,
            vars=vars,
            name=self.model.name,
            ref=lambda name: schema().relation(self.parents[name].name),
            source=lambda _, name: schema().relation(name),
            adapter=SimpleNamespace(quote=warehouse().quote),
        )

    @property
    def sql(self):
        if self.refusal:
            raise SpecError(self.refusal)
        return self.text

    @functools.cached_property
    def error(self):
        if failure := self.refusal or next(filter(None, (parent.error for parent in self.parents.values())), None):
            return failure
        for name in self.tables:
            load(name)
        return create(self.name, self.text, tuple(self.model.settings.items()))

    @property
    def project(self):
        """The schema that holds the model and all that it reads."""
        assert self.error is None, self.error
        return schema()

    def __repr__(self):
        return f"<{self.name}>"

    @functools.cached_property
    def table(self):
        if self.error is not None:
            pytest.fail(f"The model was not built:\n{self.error}", pytrace=False)
        return schema().read(self.name)

    @property
    def types(self):
        return self.table.types

    @property
    def rows(self):
        return self.table.rows


@functools.cache
def direct(model_name, vars):
    """The result of a model under `vars`, which are JSON. All the modules of a process share it."""
    return Built(DECLARED[model_name], vars)
