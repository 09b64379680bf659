"""Builds the models that need dbt itself, many in one call."""

import functools
import re

from harness.nodes import Model, Table, lineage
from harness.plans import files_for
from harness.results import Built

ONLY_IN_DBT = re.compile(r"\b(config\(|run_query\(|adapter\.get_)")


def needs_dbt(model):
    """Whether it, or a model that it reads, has a `config` or asks the warehouse while it is rendered."""
    return any(ONLY_IN_DBT.search(node.sql) for node in lineage(model) if isinstance(node, Model))


class BuiltByDbt(Built):
    def __init__(self, project, name, error):
        self.project, self.name, self.error = project, name, error

    @functools.cached_property
    def sql(self):
        return self.project.compiled(self.name)


class DbtBuilder:
    """A project with one set of vars. `results` holds each model that it has built, by name."""

    def __init__(self, project, vars):
        self.project, self.vars, self.results = project, vars, {}
        project.write(files_for(vars))

    def build(self, wanted):
        project, results = self.project, self.results
        nodes = {node.name: node for model in wanted for node in lineage(model)}
        for name, node in nodes.items():
            if isinstance(node, Table) and name not in project.sources:
                project.load(node)
        models = {name: node for name, node in nodes.items() if isinstance(node, Model) and name not in results}
        assert not any(model.settings for model in models.values()), "give a model with a config a pre_hook instead"
        project.write({f"models/{name}.sql": model.sql for name, model in models.items()})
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
            run = project.dbt("run", "--select", *selected, vars=self.vars, check=False)
            errors |= run.errors
            if not run.exception:
                break
            # One model that does not parse stops them all: set it aside and run the others.
            culprit = next((name for name in selected if f"{name}.sql" in run.error), None)
            assert culprit, run.error
            errors[culprit] = run.error
        results |= {name: BuiltByDbt(project, name, error_of(model)) for name, model in models.items()}
