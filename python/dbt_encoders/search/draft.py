"""The proposal with some changes, as one part sees it."""

import dataclasses
from collections.abc import Iterable, Iterator

import numpy as np

from dbt_encoders.search.candidates import Candidate
from dbt_encoders.search.kinds import Addition, Removal
from dbt_encoders.search.part import Part
from dbt_encoders.search.sample import Floats
from dbt_encoders.search.screening import Screen
from dbt_encoders.search.start import Start


@dataclasses.dataclass(frozen=True)
class Rules:
    """What the finished spec must keep to."""

    proposal: Start  # whole, though a part may see only its most used columns
    room: int  # for more outputs
    mean_width: int  # the outputs of one key's mean target
    takes_gaps: bool  # whether the model takes NaN

    def width(self, method: str | None) -> int:
        return self.mean_width if method == self.proposal.mean["method"] else 1


@dataclasses.dataclass(frozen=True)
class Draft:
    rules: Rules
    part: Part
    screen: Screen
    removed: frozenset[str] = frozenset()
    added: dict[Candidate, Floats] = dataclasses.field(default_factory=dict)

    def values(self) -> Floats:
        stays = [name not in self.removed for name in self.part.start.features]
        return np.hstack([self.part.values[:, stays], *self.added.values()])

    def changed(self, kind: Addition | Removal) -> "Draft":
        """The draft itself, where the kind has nothing to offer."""
        if isinstance(kind, Removal):
            removed = self.removed.union(kind.listed(self.rules.proposal, self.removed))
            return dataclasses.replace(self, removed=removed) if removed != self.removed else self
        added = dict(self.added)
        if self._room(added) > 0:
            for each, values in self.screen.picked(self._new(kind.listed(self.screen.columns))).items():
                is_usable = self.rules.takes_gaps or not np.isnan(values).any()
                if is_usable and self._room([*added, each]) >= 0 and _are_distinct([*added, each], self.rules.proposal):
                    added[each] = values
        return dataclasses.replace(self, added=added) if len(added) > len(self.added) else self

    def _new(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """Without those that the proposal has, or that would take a name from it or from the table."""
        proposal = self.rules.proposal
        names = {name.lower() for name in [*self.part.sample.rows.column_names, *proposal.features]}
        names |= {name.lower() for name in proposal.spec.get("derive", {})}
        if self.rules.mean_width > 1:  # a class's name follows that of the mean
            names |= {name[:end] for name in names for end, letter in enumerate(name) if letter == "_"} - {""}
        keys = {(origin["method"], frozenset(origin["columns"])) for origin in proposal.origins.values()}
        for each in candidates:
            for name, rule, key in each.pieces(proposal):
                if names & {name.lower(), *(level.name.lower() for level in key if level.bins)}:
                    break
                if (rule.get("method"), frozenset(level.name for level in key)) in keys:
                    break
            else:
                yield each

    def _room(self, added: Iterable[Candidate]) -> int:
        pieces = {piece.name: piece for each in added for piece in each.pieces(self.rules.proposal)}
        used = sum(self.rules.width(piece.rule.get("method")) for piece in pieces.values())
        return self.rules.room + len(self.removed) - used


def _are_distinct(candidates: list[Candidate], start: Start) -> bool:
    """Two may share an output, but two outputs may not share a name."""
    pieces = {repr(piece): piece.name.lower() for each in candidates for piece in each.pieces(start)}
    return len(set(pieces.values())) == len(pieces)
