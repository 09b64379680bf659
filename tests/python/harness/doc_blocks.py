"""The code blocks of the docs, so that tests run what a reader would copy."""

import re

from harness.project import ROOT


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def project_files(page):
    """Each block whose first line is a comment with its path in a dbt project."""
    named = ((re.match(r"\S+ ((?:models|macros)/\S+)", block), block) for block in blocks(page, r"\w+"))
    return {match[1]: block for match, block in named if match}
