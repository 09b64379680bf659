"""Finds, in a query's text, the shapes that a cloud warehouse refuses or gets wrong. A parser would take minutes."""

import re

CLAUSES = r"\b(?:(?:left|inner|cross|full)(?: outer)? join|where|group by|having|order by|union|limit|qualify)\b"
WORDS = {"and", "or", "not", "is", "null", "case", "when", "then", "else", "end", "in", "as", "like", "true", "false"}


def code_of(sql):
    """Without comments, and with every literal empty."""
    return re.sub(r"(?s)('(?:[^'\\]|\\.)*')|--[^\n]*|/\*.*?\*/", lambda found: "''" if found[1] else "", sql)


def outside_brackets(code, start=0):
    """The code from `start` to the bracket that closes around it, with `.` for all that is in further brackets."""
    depth, pieces = 0, []
    for piece in re.finditer(r"[()]|[^()]+", code[start:]):
        depth += {"(": 1, ")": -1}.get(piece[0], 0)
        if depth < 0:
            break
        pieces.append("." * len(piece[0]) if depth or piece[0] == ")" else piece[0])
    return "".join(pieces)


def joins(code):
    """(kind, condition) for each join that has one."""
    for found in re.finditer(r"\b(left|inner|full)(?: outer)? join\b", code):
        clause = re.split(CLAUSES, outside_brackets(code, found.end()))[0]
        if on := re.search(r"\bon\b", clause):
            yield found[1], code[found.end() + on.end() : found.end() + len(clause)].strip()


def reads_a_column(code):
    return bool({*re.findall(r"\b[a-z_]\w*\b(?!\()", code)} - WORDS)


def equates_columns(condition):
    """Whether one of the terms that `and` joins has a column on each side of `=`."""
    outer = re.sub(r"(?s)\bcase\b.*\bend\b", lambda found: "." * len(found[0]), outside_brackets(condition))
    terms = re.finditer(r"(?s)(?:^|\band\b)((?:(?!\band\b).)+?) = ((?:(?!\band\b).)+)", outer)
    return not re.search(r"\bor\b", outer) and any(
        all(reads_a_column(condition[slice(*term.span(side))]) for side in (1, 2)) for term in terms
    )


def joins_that_bigquery_refuses(sql):
    """Those with a subquery in their condition, and outer ones with no equality of columns."""
    return [
        condition
        for kind, condition in joins(code_of(sql))
        if re.search(r"\bselect\b", condition) or (kind != "inner" and not equates_columns(condition))
    ]


def calls(code, function):
    """(what stands before, arguments, what stands after) for each call of a function."""
    for found in re.finditer(rf"\b{function}\(", code):
        end = found.end() + len(outside_brackets(code, found.end()))
        yield code[: found.start()].rstrip()[-20:], code[found.end() : end], code[end + 1 :].lstrip()[:20]


def products_of_remainders(sql):
    """Redshift's `mod` by an integer gives 32 bits, and so does its product with another integer."""
    return [
        inside for before, inside, after in calls(code_of(sql), "mod") if before.endswith("*") or after.startswith("*")
    ]


def nested_withs(sql):
    return re.findall(r"\w* ?\w* ?\(\s*with\b", code_of(sql))


def inlined_cost(code, tables, per_word):
    """What a query costs if each use of a CTE stands for its text. `tables` has the cost of reading each."""
    words = iter(re.findall(r"\w+|[()]", code))

    def cost(known):
        """Up to the next closing bracket."""
        known, total, last = dict(known), 0, ["", ""]
        for word in words:
            total += per_word
            if word == ")":
                break
            if word == "(" and last[1] == "as":
                known[last[0]] = cost(known)
            elif word == "(":
                total += cost(known)
            elif last[1] in ("from", "join"):
                total += known.get(word, 0)
            last = [last[1], word]
        return total

    return cost(tables)


def inlined_size(sql):
    """The words of a query as Spark's and Trino's planners see it."""
    return inlined_cost(code_of(sql), {}, per_word=1)
