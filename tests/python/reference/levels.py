"""A value's text, a row's key and the order of keys."""

import math
from decimal import Decimal


class Bin(int):
    """A bin's number, which sorts as a number where other values sort by their text."""


def as_list(names):
    if names is None:
        return []
    return [names] if isinstance(names, str) else list(names)


def is_missing(number):
    return number is None or (isinstance(number, float) and math.isnan(number))


def level_text(value):
    """Floats that are not whole, and timestamps, take each engine's own text: do not compare those with this."""
    if value is None:
        return None
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, Decimal):
        digits = format(value, "f")
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    return str(value)


def texts(values):
    return tuple(map(level_text, values))


def key_of(row, columns):
    return texts(row[column] for column in as_list(columns))


def text_order(values):
    """Python compares strings by code point."""
    return value_order(value if isinstance(value, Bin) else level_text(value) for value in values)


def value_order(values):
    """NULL goes last, column by column."""
    return [(value is None, value) for value in values]
