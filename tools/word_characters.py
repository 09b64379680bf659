"""Writes the characters of `tokens: words`, for the macros and for `Encoder`: `python -m tools.word_characters`.

Stored tables depend on them, so they are those of one version of Unicode for good, whatever an engine knows.
Run it with Python 3.11, which has that version.
"""

import sys
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

UNICODE = "14.0.0"
ROOT = Path(__file__).resolve().parents[1]
MACRO = ROOT / "macros/tables/characters.sql"
MODULE = ROOT / "python/dbt_encoders/serving/characters.py"

Range = tuple[int, int]

# Whole blocks and planes, so that they hold the characters of later versions too.
HAN = [
    *[(0x3005, 0x3005), (0x3007, 0x3007), (0x3021, 0x3029), (0x3038, 0x303B)],
    *[(0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFD)],
]
# Marks that only choose a glyph, as after an emoji.
GLYPH_MARKS = [(0x20E3, 0x20E3), (0xFE00, 0xFE0F), (0xE0100, 0xE01EF)]
# The capitals that are new in this version, which Java 17 and so Spark cannot lower.
NEW_CAPITALS = [(code, code) for code in (0x2C2F, 0xA7C0, 0xA7D0, 0xA7D6, 0xA7D8)] + [(0x10570, 0x105BC)]
LONGEST_GAP = 32


def _is_in(code: int, ranges: list[Range]) -> bool:
    return any(first <= code <= last for first, last in ranges)


def _role(code: int) -> str:
    category = unicodedata.category(chr(code))
    if _is_in(code, GLYPH_MARKS + NEW_CAPITALS):
        return "between"
    return "word" if category[0] in "LMN" or _is_in(code, HAN) else "unassigned" if category == "Cn" else "between"


@cache
def word_ranges() -> list[Range]:
    """A short gap of unassigned code points is bridged, which halves the list, unless capitals may fill it one day."""
    ranges: list[Range] = []
    is_open = False
    for role, codes in groupby(range(HAN[-1][1] + 2), _role):
        run = list(codes)
        first, last = run[0], run[-1]
        if role == "word":
            ranges.append((ranges.pop()[0] if is_open else first, last))
        is_cased = any(unicodedata.category(chr(max(code, 0))) in ("Lu", "Ll") for code in (first - 1, last + 1))
        is_open = role == "unassigned" and ranges[-1][1] == first - 1 and len(run) <= LONGEST_GAP and not is_cased
    return ranges


def _lines(ranges: list[Range], per_line: int, escaped: bool) -> list[str]:
    spell = (lambda code: ascii(chr(code))[1:-1]) if escaped else chr
    items = [spell(first) if first == last else f"{spell(first)}-{spell(last)}" for first, last in ranges]
    return ["".join(items[start : start + per_line]) for start in range(0, len(items), per_line)]


def macro_text() -> str:
    lines = "".join(f"            '{line}',\n" for line in _lines(word_ranges(), 30, escaped=False))
    return (
        "{#- Written by tools/word_characters.py. Stored tables depend on it: it must never change.\n"
        "    The insides of two classes of a regular expression, in lines: letters, marks and digits; and Han. -#}\n"
        "{% macro _word_characters() %}\n    {{ return({\n"
        f"        'word': [\n{lines}        ],\n        'han': '{_lines(HAN, 30, escaped=False)[0]}',\n"
        "    }) }}\n{% endmacro %}\n"
    )


def module_text() -> str:
    lines = "".join(f'    "{line}"\n' for line in _lines(word_ranges(), 5, escaped=True))
    return (
        '"""The classes of macros/tables/characters.sql. Written by tools/word_characters.py."""\n\n'
        f'WORD = (\n{lines})\nHAN = "{_lines(HAN, 30, escaped=True)[0]}"\n'
    )


if __name__ == "__main__":
    if unicodedata.unidata_version != UNICODE:
        sys.exit(f"This Python has Unicode {unicodedata.unidata_version}, and the words are those of {UNICODE}.")
    MACRO.write_text(macro_text(), "utf-8")
    MODULE.write_text(module_text(), "utf-8")
