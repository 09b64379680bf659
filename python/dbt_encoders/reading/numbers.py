"""Read a text column as numbers."""

import re

from dbt_encoders.reading.column import Form, TextColumn
from dbt_encoders.runner.sql import literal

# The decimal separators and thousands marks that go together.
STYLES = [(".", ""), (",", ""), (".", ","), (",", "."), (".", " "), (",", " "), (".", "'")]
THOUSANDS = {" ": "[ \u00a0\u202f]", "'": "['\u2019]"}


def as_number(column: TextColumn) -> Form:
    if form := plain_number(column) or column.first_fit([boolean_form(column)]):
        return form
    found = column.first_misfit([*number_forms(column), boolean_form(column)])
    style = column.source.setting("decimal_separator: ',', thousands: '.'")
    raise column.error(
        found,
        "is not a number in the form of the column's other values.",
        f"{column.if_missing(found[1])} For 1.234,5 set {style}. A target that is text needs `positive` or `classes`.",
    )


def plain_number(column: TextColumn) -> Form | None:
    forms = number_forms(column)
    # Where fields are separated by semicolons, 1.234 is as likely to be 1234. Elsewhere a lone point is decimal.
    return column.first_fit(forms[: 1 if column.source.has_semicolons else 2]) or column.only_fit(
        forms, "may have a decimal separator or a thousands point or comma"
    )


def boolean_form(column: TextColumn) -> Form:
    return Form("boolean", column.cast("boolean", "(?i)true|false"))


def number_forms(column: TextColumn) -> list[Form]:
    """For each style, whole numbers and then any."""
    csv = column.source.csv
    stated = csv.decimal_separator or csv.thousands
    styles = [(csv.decimal_separator or ".", csv.thousands)] if stated else STYLES
    return [form for style in styles if column.allows("".join(style)) for form in _forms(column, *style)]


def _forms(column: TextColumn, point: str, thousands: str) -> list[Form]:
    text, digits, options = f"replace({column.text}, '\u2212', '-')", r"\d+", f"decimal_separator: {point!r}"
    if thousands:
        marks = THOUSANDS.get(" " if thousands.isspace() else thousands, re.escape(thousands))
        text = f"regexp_replace({text}, {literal(marks)}, '', 'g')"
        digits = rf"(\d+|[1-9]\d?\d?({marks}\d\d\d)+)"
        options += f", thousands: {thousands!r}"
    sign, mark = "[-+\u2212]?", re.escape(point)
    real = rf"(?i){sign}(({digits}({mark}\d*)?|{mark}\d+)(e[-+]?\d+)?|nan|inf|infinity)"
    texts = {"bigint": (sign + digits, text), "double": (real, f"replace({text}, {literal(point)}, '.')")}
    return [Form(kind, column.cast(kind, *read), options, (point + thousands,)) for kind, read in texts.items()]
