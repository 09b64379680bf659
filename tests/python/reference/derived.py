"""How columns become a row's keys: as they stand, or through the spec's `derive`."""

import re
import unicodedata
from bisect import bisect_left
from datetime import UTC, datetime
from fractions import Fraction
from itertools import accumulate, product
from zoneinfo import ZoneInfo

from reference.hashing import fold
from reference.levels import Bin, as_list, is_missing, level_text


def is_tokens(settings, column):
    return "tokens" in settings.get("derive", {}).get(column, {})


def key_columns(output):
    """A level is its columns crossed with their parents."""
    return output["columns"] + as_list(output.get("parent"))


def key_values(output, train):
    """A function from a row to the values of each of its keys. Only tokens make more than one."""
    readers = [_reader(output, column, train) for column in key_columns(output)]
    return lambda row: list(product(*(read(row) for read in readers)))


def _reader(output, column, train):
    rule = output.get("derive", {}).get(column)
    if rule is None or "latest" in rule:
        return lambda row: [row[column]]
    source = rule["from"]
    if "tokens" in rule:
        return lambda row: tokens(row[source], rule["tokens"])
    if "buckets" in rule:
        return lambda row: [None if row[source] is None else fold([row[source]], rule["buckets"], stream="bucket")]
    if "part" in rule:
        return lambda row: [date_part(row[source], rule["part"], rule.get("zone", "UTC"))]
    edges, special = rule["bins"], rule.get("special", [])
    count = edges["quantiles"] if isinstance(edges, dict) else len(edges) + 1
    if isinstance(edges, dict):
        ordinary = [row for row in train if row[source] not in special]
        weights = [row[output["weight"]] if "weight" in output else 1 for row in ordinary]
        edges = quantile_edges([row[source] for row in ordinary], count, weights)

    def bin_of(value):
        return count + special.index(value) if value in special else sum(edge < float(value) for edge in edges)

    return lambda row: [None if is_missing(row[source]) else Bin(bin_of(row[source]))]


def date_part(value, part, zone):
    if value is None:
        return None
    if isinstance(value, datetime):
        value = value.replace(tzinfo=value.tzinfo or UTC).astimezone(ZoneInfo(zone))
    code = {"year": "%Y", "month": "%m", "day": "%d", "weekday": "%u", "hour": "%H", "day_of_year": "%j"}[part]
    return Bin(value.strftime(code))


def quantile_edges(values, quantiles, weights=None):
    pairs = zip(values, weights or [1] * len(values), strict=True)
    ordered = sorted((float(value), Fraction(str(w))) for value, w in pairs if w and not is_missing(value))
    distinct = sorted({value for value, _ in ordered})
    if len(distinct) < 2:
        return []
    running = list(accumulate(weight for _, weight in ordered))
    reached = [bisect_left(running, running[-1] * i / quantiles) for i in range(1, quantiles)]
    return sorted({min(ordered[position][0], distinct[-2]) for position in reached})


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
