"""Terms as SQL that every engine takes. It holds only numbers and the inputs' aliases, and none of a user's text."""

import math
import re
from dataclasses import replace

from dbt_encoders.predicting.model import Slope, Split, Term

# Trino compiles an expression into one Java method, which holds 64 kB.
MOST_LEAVES = 128
# Trino and BigQuery take a million characters in a query, and the macro adds its own.
MOST_CHARACTERS = 700_000
# What the macro adds for each term.
AROUND_A_TERM = 100


def alias(position: int, name: str) -> str:
    return f"x{position + 1}_{re.sub('[^a-z0-9]+', '_', name.lower())[:32]}".rstrip("_")


def in_parts(scores: list[list[Term]], aliases: list[str]) -> list[list[list[str]]]:
    """For each dbt model, each score's terms, in their order."""
    parts: list[list[list[str]]] = []
    length = MOST_CHARACTERS
    for score, terms in enumerate(scores):
        pieces: list[Term] = [each for term in terms for each in ([term] if isinstance(term, Slope) else _pieces(term))]
        for sql in (_sql(piece, aliases) for piece in pieces):
            if (length := length + len(sql) + AROUND_A_TERM) > MOST_CHARACTERS:
                parts.append([[] for _ in scores])
                length = len(sql)
            parts[-1][score].append(sql)
    return parts


def _leaves(term: Term) -> int:
    return _leaves(term.left) + _leaves(term.right) if isinstance(term, Split) else 1


def _pieces(tree: Split | float) -> list[Split | float]:
    """Small trees, of which all but one give a row 0."""
    if not isinstance(tree, Split) or _leaves(tree) <= MOST_LEAVES:
        return [tree]
    left = [replace(tree, left=piece, right=0.0) for piece in _pieces(tree.left)]
    return [*left, *(replace(tree, left=0.0, right=piece) for piece in _pieces(tree.right))]


def _sql(term: Term, aliases: list[str], indent: str = "\n") -> str:
    """Only the smaller side of a split is nested, so n leaves are at most log2(n) deep."""
    if isinstance(term, Slope):
        distance = f"({aliases[term.column]} - {_number(term.centre)})" if term.centre else aliases[term.column]
        product = f"{_number(term.slope)} * {distance}"
        return product if term.if_null is None else f"coalesce({product}, {_number(term.if_null)})"
    lines = []
    while isinstance(term, Split):
        is_left = _leaves(term.left) <= _leaves(term.right)
        smaller, larger = (term.left, term.right) if is_left else (term.right, term.left)
        condition = _condition(term, aliases[term.column], is_left)
        lines.append(f"{indent}  when {condition} then {_sql(smaller, aliases, indent + '  ')}")
        term = larger
    assert isinstance(term, float)
    return f"case{''.join(lines)}{indent}  else {_number(term)} end" if lines else _number(term)


def _condition(split: Split, column: str, is_left: bool) -> str:
    takes_null = split.null_goes_left == is_left
    if math.isinf(split.threshold):
        takes_numbers = (split.threshold > 0) == is_left
        return [["false", f"{column} is null"], [f"{column} is not null", "true"]][takes_numbers][takes_null]
    return f"{column} {'<=' if is_left else '>'} {_number(split.threshold)}" + f" or {column} is null" * takes_null


def _number(value: float) -> str:
    """With an exponent, so that no engine takes it for a short decimal."""
    text = repr(value + 0.0).removesuffix(".0")
    return text if "e" in text else f"{text}e0"
