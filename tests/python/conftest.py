"""Fixtures and marks. The docstring of `harness` shows their use."""

import gc
import os
import re

import pytest
from harness import ENGINE, Batch, Project
from harness.batch import models_in
from harness.plans import PLANS, plan_matters

from tools.engines.__main__ import ENGINES

os.environ["DBT_SEND_ANONYMOUS_USAGE_STATS"] = "false"
# Postgres would spend seconds compiling each long query, for a few rows.
os.environ["PGOPTIONS"] = "-c jit=off"
# dbt keeps millions of objects alive, which Python would otherwise search for cycles again and again.
gc.set_threshold(100_000, 50, 100)


def pytest_configure(config):
    config.addinivalue_line("markers", "duckdb_only: does not depend on the engine, or is too slow on the others")
    config.addinivalue_line("markers", "engines(*names): runs on these engines only; ... stands for all but bigquery")
    config.addinivalue_line("markers", "every_plan: a module's `built` is made once under each query plan")
    config.addinivalue_line("markers", "slow: calls dbt, or takes another plan or every dialect; runs under -m slow")
    config.addinivalue_line("markers", "release: too slow for every change; runs only under -m release")


def pytest_report_header():
    return f"engine: {ENGINE}"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("every_plan") and "built" in metafunc.fixturenames:
        metafunc.parametrize("built", PLANS, indirect=True)


def parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def is_second_stage(item):
    """DuckDB runs every test. Those that start real dbt, or take another query plan, are a stage of their own."""
    starts_dbt = item.path.parent.name == "projects" or {"project", "module_project"} & {*item.fixturenames}
    return starts_dbt or re.search(r"\b(stacked|spans)\]$", item.name)


def engines_of(item):
    """Where its marks let a test run. BigQuery runs only those whose marks all name it."""
    engines = {"duckdb"} if item.get_closest_marker("duckdb_only") or item.get_closest_marker("slow") else set(ENGINES)
    for names in [mark.args for mark in item.iter_markers("engines")] or [[...]]:
        engines &= {*names, *(ENGINES.keys() - {"bigquery"} if ... in names else [])}
    if not engines:
        raise pytest.UsageError(f"The marks of {item.nodeid} leave no engine to run it.")
    return engines


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        is_due = ENGINE in engines_of(item) and not item.get_closest_marker("release")
        if ENGINE == "duckdb" and is_due and is_second_stage(item):
            item.add_marker("slow")

    def applies(item):
        return (
            ENGINE in engines_of(item)
            and plan_matters(parameters(item).get("built"), models_in(parameters(item)))
            and all(name in config.option.markexpr for name in ("slow", "release") if item.get_closest_marker(name))
        )

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture(scope="module")
def module_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module")
def built(request):
    plan = getattr(request, "param", None)
    return Batch(getattr(request.module, "DBT_VARS", {}) | PLANS.get(plan, {}))
