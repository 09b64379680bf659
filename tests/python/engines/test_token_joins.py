"""Each dialect's join from a row to its tokens."""

from decimal import Decimal

import pytest
from harness import ENGINE, Model, Table, given, jinja
from reference.derived import tokens

pytestmark = pytest.mark.engines(..., "bigquery")

TEXTS = [
    *[None, "", " ", "|", "a|b| a |A||", "\ta\u00a0|\u2003b\n", "x.y\\Ez\\E", "a..b...c", "Head-Chef_2 [head]`{~}^@"],
    *["\u00c9COLE \u00e9cole\u6771\u4eac\U0001f600z", "a\x01b\x7fc\r\nd", "it's 'null'", "aXbxc"],
]
ROWS = Table({"id": "integer", "body": "text"}, enumerate(TEXTS))
RULES = ["ascii_words", *({"delimiter": delimiter} for delimiter in ["|", "..", "\\E", " ", "x", "\U0001f600", "'"])]


def joined(relation, column, kind, delimiter=""):
    return f"""
        {{% set found = dbt_encoders._tokens({column}, '{kind}', dbt_encoders._literal({jinja(delimiter)}, dbt_encoders._traits())) %}}
        select given.id, {{{{ found.token }}}} as token from {relation} as given
        {{{{ found.join }}}}
    """  # noqa: E501


def split_by(rule):
    arguments = [rule] if rule == "ascii_words" else ["delimiter", rule["delimiter"]]
    return Model(joined(ROWS, "dbt_encoders._text('given.body')", *arguments))


def pairs(rows):
    return sorted((row["id"], repr(row["token"])) for row in rows)


def expected(values, rule):
    return pairs({"id": number, "token": token} for number, value in enumerate(values) for token in tokens(value, rule))


@pytest.mark.parametrize(("rule", "model"), [(rule, split_by(rule)) for rule in RULES])
def test_text(built, rule, model):
    assert pairs(built[model].rows) == expected(TEXTS, rule)


def arrays(*items):
    """An array of these, one that holds only NULL, and NULL."""
    array = {"spark": "array({})", "bigquery": "[{}]"}.get(ENGINE, "array[{}]")
    full, blank = array.format(", ".join(items)), array.format(f"nullif({items[0]}, {items[0]})")
    rows = f"(select 0 as id, {full} as items union all select 1, {blank} union all select 2, null)"
    return Model(joined(rows, "dbt_encoders._array_text('given.items')", "array"))


DECIMAL = "numeric" if ENGINE == "bigquery" else "decimal(9, 2)"


@given(
    words=arrays("'a'", "'A'", "' a'", "''", "null", "'a'"),
    numbers=arrays(f"cast(1.5 as {DECIMAL})", f"cast(10 as {DECIMAL})"),
)
def test_array(built, words, numbers):
    assert pairs(built[words].rows) == expected([["a", "A", " a", "", None, "a"], [None], None], "array")
    assert pairs(built[numbers].rows) == expected([[Decimal("1.5"), 10], [None], None], "array")
