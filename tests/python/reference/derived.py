"""How columns become a row's keys: as they stand, or through the spec's `derive`."""

import math
import re
import unicodedata
from fractions import Fraction
from itertools import product

from reference.hashing import fold
from reference.levels import Bin, as_list, is_missing, level_text


def is_tokens(settings, column):
    return "tokens" in settings.get("derive", {}).get(column, {})


def key_columns(output):
    """A level is its columns crossed with their parents."""
    return output["columns"] + as_list(output.get("parent"))


def key_values(output, train):
    """A function from a row to the values of each of its keys. Only tokens make more than one."""
    readers = [_reader(column, output.get("derive", {}).get(column), train) for column in key_columns(output)]
    return lambda row: list(product(*(read(row) for read in readers)))


def _reader(column, rule, train):
    if rule is None:
        return lambda row: [row[column]]
    source = rule["from"]
    if "tokens" in rule:
        return lambda row: tokens(row[source], rule["tokens"])
    if "buckets" in rule:
        return lambda row: [None if row[source] is None else fold([row[source]], rule["buckets"], stream="bucket")]
    edges = rule["bins"]
    if isinstance(edges, dict):
        edges = quantile_edges([row[source] for row in train], edges["quantiles"])
    return lambda row: [None if is_missing(row[source]) else Bin(sum(edge < float(row[source]) for edge in edges))]


def quantile_edges(values, quantiles):
    ordered = sorted(float(value) for value in values if not is_missing(value))
    if not ordered:
        return []
    positions = [math.ceil(Fraction(i * len(ordered), quantiles)) for i in range(1, quantiles)]
    return sorted({ordered[position - 1] for position in positions} - {ordered[-1]})


def tokens(value, rule):
    if value is None:
        found = []
    elif rule == "array":
        found = [level_text(element) for element in value if element is not None]
    elif rule == "ascii_words":
        found = re.findall("[^ ]+", "".join(map(_in_ascii_word, level_text(value))))
    elif rule == "words":
        found = "".join(f" {each} " if _is_han(each) else each for each in map(_in_word, level_text(value))).split()
    elif "grams" in rule:
        text = " " + "".join(word + " " for word in "".join(map(_in_word, level_text(value))).split())
        found = [gram for start in range(len(text)) if len(gram := text[start:][: rule["grams"]]) == rule["grams"]]
    else:
        found = [piece.strip(" ") for piece in level_text(value).split(rule["delimiter"]) if piece.strip(" ")]
    return sorted(set(found)) or [None]


def _in_word(character):
    """The two small sigmas are one letter, and the dotted capital I loses its dot."""
    name = unicodedata.name(character, "")
    if unicodedata.category(character)[0] not in "LMN" or re.match("VARIATION SELECTOR|.*KEYCAP$", name):
        return " "
    return character.lower()[0].replace("\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}")


def _is_han(character):
    return re.match("CJK .* IDEOGRAPH|IDEOGRAPHIC (ITERATION|NUMBER)|HANGZHOU", unicodedata.name(character, ""))


def _in_ascii_word(character):
    if not character.isascii():
        return character
    return character.lower() if character.isalnum() else " "


def aggregated(output, values):
    """A row's output from the values of its keys."""
    known = [value for value in values if value is not None]
    if not known:
        return None
    if output.get("aggregate") == "mean":
        return sum(map(Fraction, known)) / len(known)
    # Without an aggregate there is one value, or else `one_hot` asks whether any token matches.
    return {"min": min, "max": max, "sum": sum, None: max}[output.get("aggregate")](known)
