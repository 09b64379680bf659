"""The outputs that come from a row alone. A text is taken apart piece by piece, with no pattern."""

import math
import unicodedata
from datetime import date, time, timedelta
from fractions import Fraction
from itertools import takewhile

from reference.clock import instant
from reference.levels import is_missing


def computed(output, row):
    """The row holds the outputs that come before this one."""
    if output["method"] == "combine":
        [(operation, names)] = output["rule"].items()
        return combined(operation, *(row[name] for name in names))
    value = row[output["columns"][0]]
    if isinstance(value, str):
        return number_in(value, output.get("decimal", "."))
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond)
    if isinstance(value, timedelta):
        return value.total_seconds()
    return instant(value) / 86400 if isinstance(value, date) else None if is_missing(value) else value


def combined(operation, a, b):
    """In exact fractions, rounded once. Of all that an infinity takes part in, only a division by it is finite."""
    if is_missing(a) or is_missing(b) or math.isinf(a) or (operation == "ratio" and b == 0):
        return None
    if math.isinf(b):
        return 0 if operation == "ratio" else None
    a, b = Fraction(float(a)), Fraction(float(b))
    try:
        return float(
            a / b if operation == "ratio" else {"sum": a + b, "difference": a - b, "product": a * b}[operation]
        )
    except OverflowError:
        return None


def number_in(text, point):
    """For texts with no exponent, whose currency is a single sign and whose thousands are in threes."""
    separator = "," if point == "." else "."
    before = "".join(takewhile(lambda each: not each.isdigit(), text))
    digits = "".join(takewhile(lambda each: each.isdigit() or each in ".,", text[len(before) :]))
    unit = text[len(before + digits) :].strip()
    marks = [each for each in before.strip() if unicodedata.category(each) != "Sc"]
    whole, _, fraction = digits.partition(point)
    first, *thousands = whole.split(separator)
    is_grouped = not thousands or (len(first) <= 3 and {len(each) for each in thousands} == {3})
    is_unit = not unit or ((unit[0].isalpha() or unit[0] == "%") and not any(map(str.isdigit, unit)))
    if not (digits and marks in ([], ["-"], ["+"]) and is_grouped and is_unit and (fraction + "0").isdigit()):
        return None
    return float(f"{''.join(marks)}{first}{''.join(thousands)}.{fraction}")
