"""The searched spec, and its YAML: the proposal's own lines, with what was removed taken out and the rest added."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from dbt_encoders.runner.runner import as_json, macros
from dbt_encoders.search.candidates import Candidate, Piece
from dbt_encoders.search.start import Start

ORDER = ("derive", "encoders", "combine")


def written(
    start: Start, yaml: str, removed: Collection[str], added: Sequence[tuple[str, Sequence[Candidate]]]
) -> tuple[dict[str, Any], str]:
    """`added` has each kind's comment and candidates. The YAML is as the macro `_written_spec` lays it out."""
    spec, parts = dict(start.spec), _sections(yaml)
    spec["encoders"], parts["encoders"] = _without(start, parts["encoders"], removed)
    done = set[str]()
    for comment, candidates in added:
        pieces = {piece.name: piece for each in candidates for piece in each.pieces(start) if piece.name not in done}
        done |= pieces.keys()
        entries, rules = _entries(pieces.values()), {name: each.rule for name, each in pieces.items() if not each.key}
        spec["encoders"] += entries
        parts["encoders"] += [f"  # {comment}", *(line for each in entries for line in _lines(each))] if entries else []
        parts["combine"] += [f"  # {comment}"] if rules else []
        levels = [level for piece in pieces.values() for level in piece.key if level.bins]
        bins = {level.name: {"from": level.column, "bins": {"quantiles": level.bins}} for level in levels}
        for section, more in {"derive": bins, "combine": rules}.items():
            if new := {name: rule for name, rule in more.items() if name not in spec.get(section, {})}:
                spec[section] = spec.get(section, {}) | new
                parts[section] += [f"  {_yaml(name)}: {_yaml(rule)}" for name, rule in new.items()]
    lines = parts["head"]
    for section in (each for each in ORDER if each in spec):
        lines += [f"{section}:" if spec[section] else f"{section}: []", *parts[section]]
        spec[section] = spec.pop(section)
    return spec, "\n".join(lines + parts["remarks"])


def _sections(yaml: str) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {name: [] for name in ("head", *ORDER, "remarks")}
    section = "head"
    for line in yaml.split("\n"):
        if (word := line.split(":")[0]) in ORDER:
            section = word
        else:
            section = "remarks" if line.startswith("#") and section != "head" else section
            parts[section].append(line)
    return parts


def _without(start: Start, lines: list[str], removed: Collection[str]) -> tuple[list[dict[str, Any]], list[str]]:
    """The entries that stay, and their lines. A comment goes with the last of the entries below it."""
    gone = [(start.origins[name]["method"], *start.origins[name]["columns"]) for name in removed]
    blocks = re.findall(r"((?:  #.*\n)*)(  - .*\n(?:    .*\n)*)", "".join(f"{line}\n" for line in lines))
    entries, text, comment = [], "", ""
    for entry, (above, block) in zip(start.spec["encoders"], blocks, strict=True):
        comment, keys = above or comment, entry["columns"]
        left = [key for key in keys if (entry["method"], key) not in gone]
        for key in (key for key in keys if key not in left):
            block = re.sub(rf"(?m)^      - {re.escape(_yaml(key))}  #.*\n", "", block)
        if left:
            entries.append(entry | {"columns": left})
            text += comment + (f"  - {_yaml(entries[-1])}\n" if left != keys and block.startswith("  - {") else block)
            comment = ""
    return entries, text.split("\n")[:-1]


def _entries(pieces: Collection[Piece]) -> list[dict[str, Any]]:
    """One for each set of options."""
    entries: dict[str, dict[str, Any]] = {}
    for _, options, key in (piece for piece in pieces if piece.key):
        entry = entries.setdefault(as_json(options), {**options, "columns": []})
        entry["columns"].append([level.name for level in key] if key[1:] else key[0].name)
    return list(entries.values())


def _lines(entry: dict[str, Any]) -> list[str]:
    if len(line := f"  - {_yaml(entry)}") <= 110:
        return [line]
    first, *others = (f"{option}: {_yaml(value)}" for option, value in entry.items() if option != "columns")
    keys = [f"      - {_yaml(key)}" for key in entry["columns"]]
    return [f"  - {first}", *(f"    {each}" for each in others), "    columns:", *keys]


def _yaml(value: Any) -> str:
    return str(macros()._yaml(value))
