"""Where an output's value comes from. The values themselves are always those of `outputs`."""

from collections.abc import Callable
from itertools import product
from typing import Any

from dbt_encoders.serving.outputs import Output, Part, put_together

Explanation = dict[str, Any]
# Gives people's text for the packed level at a position among the row's levels.
Show = Callable[[int, str], str]

RULES = ["own", "pooled", "parent", "unseen", "null"]


def explain(output: Output, partition: str, levels: list[Any], show: Show) -> Explanation:
    first = output.parts[0]
    value = output.value(partition, levels)
    choices = [[levels[at]] if isinstance(levels[at], str) else sorted(levels[at]) for at in first.positions]
    found: list[Explanation] = []
    for pieces in product(*choices):
        key = "".join(pieces)
        rule = first.rule(partition, key)
        level = "(pool)" if rule == "pooled" else ", ".join(map(show, first.positions, pieces))
        numbers = first.behind(partition, key)
        found.append({"value": first.value(partition, key), "level": level, "rule": rule, **numbers})

    if output.has_tokens:
        rule = min((each["rule"] for each in found), key=RULES.index)
        return {"value": value, "level": "; ".join(each["level"] for each in found), "rule": rule, "tokens": found}
    [explanation] = found
    if len(output.parts) > 1:
        explanation |= _from_parents(output.parts[1:], partition, levels, explanation)
    return explanation | {"value": value}


def _from_parents(parts: list[Part], partition: str, levels: list[Any], own: Explanation) -> Explanation:
    """The prior of a level with parents is its parent's value. `parts` are the level's rest, and then its parent's."""
    rest, *pairs = [(part, "".join(part.pick(levels))) for part in parts]
    found: Explanation = {}
    if "prior" in own:
        found["prior"] = put_together([part.value(partition, key) for part, key in pairs])
    falls_back = own["rule"] == "unseen" and rest[0].value(partition, rest[1]) != 0
    if falls_back and "own" in (part.rule(partition, key) for part, key in pairs):
        found["rule"] = "parent"
    return found
