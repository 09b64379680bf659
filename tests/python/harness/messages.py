"""Finds the package's own words in what dbt reports."""

import re


def raised(error):
    """The package's message in an engine's error. One that merely quotes the SQL has it after an apostrophe."""
    assert error is not None, "the model was built"
    found = re.search(r"(?<!')dbt_encoders: .*", error)
    assert found, error
    return found.group()
