"""The calls that every host renders.

A case, in any file of `cases/`, holds arguments by name. It is passed to each public macro whose required arguments it
has, with `RELATIONS` for the tables. A call that the macros refuse, such as a summary of quantiles, is left out.
"""

import functools
from dataclasses import dataclass
from pathlib import Path

import yaml
from harness import call, jinja
from harness.api import PUBLIC
from harness.direct import render

from dbt_encoders import SpecError

CASES = {
    name: case
    for file in sorted(Path(__file__).with_name("cases").glob("*.yml"))
    for name, case in yaml.safe_load(file.read_text("utf-8")).items()
}
RELATIONS = {
    name: f"the_{name}" for name in ["relation", "fitted", "summary", "model", "other", "source", "reference"]
} | {"period": "day"}
# They print, or ask the warehouse.
OPERATIONS = {"check_warehouse", "generate_yaml", "propose", "recent"}
VERBS = [name for name in PUBLIC if name not in OPERATIONS]
# So that a spec of one or two keys is joined, and a wider one is stacked.
VARS = {"dbt_encoders_stack_above": 2}


@dataclass(frozen=True)
class Call:
    macro: str
    case: str

    def __str__(self):
        return f"{self.macro} of {self.case}"

    @property
    def arguments(self):
        """None if the case lacks a required one."""
        parameters = PUBLIC[self.macro]
        required = {name for name, default in parameters.items() if default is ...}
        known = {name: RELATIONS.get(name) for name in required & {*RELATIONS}} | CASES[self.case]
        if self.macro == "point_in_time":
            known.setdefault("events", "the_events")
        return {name: known[name] for name in parameters if name in known} if required <= {*known} else None

    @property
    def text(self):
        if self.macro == "outputs":
            # Each host prints a list in its own way.
            listed = f"dbt_encoders.outputs({jinja(self.arguments['spec'])})"
            return f"{{% for each in {listed} %}}{{{{ each.values() | join(', ') }}}}\n{{% endfor %}}"
        if self.macro == "features":
            return f"{{{{ dbt_encoders.features({jinja(self.arguments['spec'])}) | join(', ') }}}}"
        return call(self.macro, **self.arguments)


@functools.cache
def compiled(text, dialect):
    """By `Compiler`'s host. None if it is refused."""
    try:
        return render(text, dialect, VARS)
    except SpecError:
        return None


def accepted(dialect, macros=VERBS, cases=CASES):
    """The calls of these macros with these cases, each text once."""
    calls = [Call(macro, case) for case in cases for macro in macros]
    texts = {each.text: each for each in reversed(calls) if each.arguments is not None}
    return [each for text, each in reversed(texts.items()) if compiled(text, dialect) is not None]
