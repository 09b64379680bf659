"""Tests stand in folders by subject, and share code through the harness and the reference alone."""

import ast
from pathlib import Path

FOLDER = Path(__file__).parents[1]


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for path in [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]:
                yield from path.split(".")


def test_no_file_imports_a_test_file():
    tests = {file.stem for file in FOLDER.rglob("test_*.py")}
    assert Path(__file__).stem in tests
    assert [(file.name, name) for file in FOLDER.rglob("*.py") for name in imported_names(file) if name in tests] == []


def test_every_test_file_is_in_a_folder():
    assert list(FOLDER.glob("test_*.py")) == []
