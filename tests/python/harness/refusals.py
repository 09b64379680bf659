"""Models that must fail, each with words that its message must hold. Like a claim, a refusal has `check(built)`."""

import re
from dataclasses import dataclass

import pytest

from harness.claims import EVERY_ENGINE, QUICK_ENGINES
from harness.messages import raised
from harness.nodes import Model


@dataclass
class Refusal:
    """`words` are patterns. Each must start a word of the message, in either letter case."""

    model: Model
    words: tuple
    is_of_spec: bool

    def check(self, built):
        error = built[self.model].error
        if self.is_of_spec:
            assert error is not None, "the model was built"
            assert f"dbt_encoders in `{self.model.name}`" in error, error
        message = error if self.is_of_spec else raised(error)
        assert [word for word in self.words if not re.search(rf"\b(?:{word})", message, re.IGNORECASE)] == [], message


def wrong_call(name, model, *words):
    """Refused while compiling."""
    return pytest.param(Refusal(model, words, True), id=name, marks=pytest.mark.duckdb_only)


def wrong_data(name, model, *words, everywhere=False):
    """Refused by the query's guard."""
    return pytest.param(Refusal(model, words, False), id=name, marks=EVERY_ENGINE if everywhere else QUICK_ENGINES)
