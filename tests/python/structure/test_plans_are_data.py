"""A plan holds no SQL but the formulas of the tables, which are templates, and no later step changes it."""

import re

import pytest
from hosts.calls import VARS, accepted

from dbt_encoders.compiler.host import Host

pytestmark = pytest.mark.duckdb_only

# What it was given, and did not make.
GIVEN = ("spec", "traits", "tables", "as_of", "previous", "verb", "origin")
SQL = r"(?i)\b(select|case when|is null|is not null)\b|\b(cast|sum|count|min|max|coalesce)\("


def containers(value, found):
    """Every dict and list that can be reached, by its id."""
    if isinstance(value, dict | list) and id(value) not in found:
        found[id(value)] = value
        for item in value.values() if isinstance(value, dict) else value:
            containers(item, found)
    return found


def contents(container):
    items = container.items() if isinstance(container, dict) else enumerate(container)
    return [(key, id(item) if isinstance(item, dict | list) else item) for key, item in items]


@pytest.mark.parametrize("verb", ["fit_transform", "fit", "transform", "point_in_time", "summarize", "sums"])
def test_a_plan_is_data(verb):
    host, plans = Host("duckdb", VARS), []
    make = host.macros._plan

    def watched(*arguments, **named):
        plan = make(*arguments, **named)
        given = containers([plan[key] for key in GIVEN], {})
        own = [each for key, each in containers(plan, dict(given)).items() if key not in given]
        plans.append([(each, contents(each)) for each in own])
        return plan

    host.macros._plan = watched
    for call in accepted("duckdb", [verb]):
        host.render(call.text)
    assert plans
    for container, before in (pair for plan in plans for pair in plan):
        assert contents(container) == before
        texts = [item for _, item in before if isinstance(item, str) and not re.search(r"\{\w*\}", item)]
        assert [text for text in texts if re.search(SQL, text)] == []
