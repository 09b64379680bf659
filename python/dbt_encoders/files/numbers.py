"""Read a text column as numbers."""

import re

from dbt_encoders.files.sql import literal
from dbt_encoders.files.text_column import Form, TextColumn

# The decimal separators and thousands marks that go together.
STYLES = [(".", ""), (",", ""), (".", ","), (",", "."), (".", " "), (",", " "), (".", "'")]
THOUSANDS = {" ": "[ \u00a0\u202f]", "'": "['\u2019]"}


def to_number(column: TextColumn, delim: str) -> None:
    boolean = column.form("boolean", "(?i)true|false")
    if take_number(column, delim) or column.take_first([boolean]):
        return
    found = column.first_misfit([*number_forms(column), boolean])
    style = column.source.setting("decimal_separator: ',', thousands: '.'")
    raise column.error(
        found,
        f"is not a number in the form of the column's other values. {column.if_missing(found[1])} "
        f"For 1.234,5 set {style}. A target that is text needs `positive` or `classes`.",
    )


def take_number(column: TextColumn, delim: str) -> bool:
    forms = number_forms(column)
    # Where fields are separated by semicolons, 1.234 is as likely to be 1234. Elsewhere a lone point is decimal.
    if column.take_first(forms[:1] if delim == ";" else forms[:2]):
        return True
    return column.take_only(forms, "may have a decimal separator or a thousands point or comma")


def number_forms(column: TextColumn) -> list[Form]:
    """For each style, whole numbers and then any."""
    csv = column.source.csv
    stated = csv.decimal_separator or csv.thousands
    styles = [(csv.decimal_separator or ".", csv.thousands)] if stated else STYLES
    return [form for point, thousands in styles for form in _forms(column, point, thousands)]


def _forms(column: TextColumn, point: str, thousands: str) -> list[Form]:
    text, digits, options = f"replace({column.text}, '\u2212', '-')", r"\d+", f"decimal_separator: {point!r}"
    if thousands:
        marks = THOUSANDS.get(" " if thousands.isspace() else thousands, re.escape(thousands))
        text = f"regexp_replace({text}, {literal(marks)}, '', 'g')"
        digits = rf"(\d+|[1-9]\d?\d?({marks}\d\d\d)+)"
        options += f", thousands: {thousands!r}"
    sign, mark = "[-+\u2212]?", re.escape(point)
    real = rf"(?i){sign}(({digits}({mark}\d*)?|{mark}\d+)(e[-+]?\d+)?|nan|inf|infinity)"
    return [
        column.form("bigint", sign + digits, text, options),
        column.form("double", real, f"replace({text}, {literal(point)}, '.')", options),
    ]
