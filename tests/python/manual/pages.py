"""The manual's specs and worked tables, as a reader sees them."""

import re
from dataclasses import dataclass
from datetime import datetime

import reference
import yaml
from harness import ROOT, Table

TYPES = {str: "text", int: "integer", float: "double", datetime: "timestamp"}


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks_and_tables(page, language):
    """Each code block, and the table that stands right below it, or else ''."""
    return re.findall(rf"^```{language}\n((?:(?!```).*\n)+)```\n(?:\n((?:\|.*\n)+))?", text_of(page), re.MULTILINE)


def specs_of(page):
    found = [(yaml.safe_load(block), table) for block, table in blocks_and_tables(page, "yaml")]
    return [(spec, table) for spec, table in found if "encoders" in spec]


def is_worked(table):
    return table.startswith("| row |")


def value_of(cell):
    for read in (int, float, datetime.fromisoformat):
        try:
            return read(cell)
        except ValueError:
            continue
    return None if cell in ("", "NULL") else cell


def shown_as(value, cell):
    """A value, rounded to the digits of the cell that should show it. A cell without a point is exact."""
    return round(value, len(cell.partition(".")[2]) or 9) if isinstance(value, float) else value


def cells_of(table):
    header, _, *body = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return [dict(zip(header, line, strict=True)) for line in body]


def cells_below(page, words):
    """The table that stands right below the SQL with these words."""
    [table] = [table for sql, table in blocks_and_tables(page, "sql") if words in sql]
    return cells_of(table)


def assert_shows(cells, rows, names):
    got = [{name: shown_as(row[name], own[name]) for name in names} for row, own in zip(rows, cells, strict=True)]
    expected = [{name: value_of(own[name]) for name in names} for own in cells]
    assert got == expected, f"the table shows {expected}, but the values are {got}"


@dataclass
class Worked:
    """The rows of a table that are numbered are training rows, and those marked `new` go through `transform`."""

    spec: dict
    train: Table
    new: Table
    cells: list

    @classmethod
    def read(cls, spec, table):
        cells = cells_of(table)
        inputs = [name for name in cells[0] if name not in ["row", *reference.output_names(spec)]]
        rows = [{"id": id} | {name: value_of(row[name]) for name in inputs} for id, row in enumerate(cells)]
        types = {name: TYPES[type(rows[0][name])] for name in rows[0]}
        new = [row for row in rows if cells[row["id"]]["row"] == "new"]
        return cls(spec, Table(types, [row for row in rows if row not in new]), Table(types, new), cells)

    def assert_shows(self, rows):
        assert_shows(self.cells, sorted(rows, key=lambda row: row["id"]), reference.output_names(self.spec))
