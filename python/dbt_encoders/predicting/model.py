"""What every library's model comes down to: for each score, terms that are added up, and then a link."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

Floats = np.ndarray[Any, np.dtype[np.float64]]


@dataclass
class Split:
    """As a library has it, `column` and `threshold` are of the last step's input. `folding.py` makes them the
    encoder's: a number then goes left if it is at most the threshold, which may be infinite."""

    column: int
    threshold: float
    null_goes_left: bool
    left: "Split | float"
    right: "Split | float"


@dataclass
class Slope:
    """`slope` times the column's distance from `centre`, and `if_null` for NULL, where that is allowed."""

    column: int
    slope: float
    centre: float = 0.0
    if_null: float | None = None


Term = Split | Slope | float


@dataclass
class Model:
    scores: list[list[Term]]
    link: str  # identity, exp, logistic or softmax
    # Of values and thresholds, neither of them NaN.
    goes_left: Callable[[Floats, Floats], Any] = np.less_equal
    bits: int = 64  # of the floats that the library adds up
    takes_nulls: bool = True

    def parts(self) -> Iterator[Split | Slope]:
        """Every split and slope."""
        waiting = [term for terms in self.scores for term in terms]
        while waiting:
            if not isinstance(part := waiting.pop(), float):
                yield part
                waiting += [part.left, part.right] if isinstance(part, Split) else []


def kind_of(step: Any) -> str:
    """The package and the class. A subclass is another kind, since it may predict in its own way."""
    return f"{type(step).__module__.partition('.')[0]}.{type(step).__name__}"


def refuse(step: Any, what: str, remedy: str) -> NoReturn:
    raise ValueError(f"write_dbt does not translate {type(step).__name__}{what and ' with ' + what}. {remedy}.")


def link_of(step: Any, objective: str, links: dict[str, str]) -> str:
    """`links` has each link's objectives, between spaces."""
    found = {name: link for link, names in links.items() for name in names.split()}
    if objective not in found:
        refuse(step, f"the objective {objective}", f"Allowed: {', '.join(found)}")
    return found[objective]
