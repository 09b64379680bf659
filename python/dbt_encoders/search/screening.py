"""Picks a kind's few best candidates, from a part's taught rows alone."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from dbt_encoders.frames.copies import Positions
from dbt_encoders.search.candidates import Candidate, MeanTarget, values_of
from dbt_encoders.search.judging import fitted, predicted
from dbt_encoders.search.kinds import Columns
from dbt_encoders.search.part import Level, Part
from dbt_encoders.search.sample import SPLITS, Floats
from dbt_encoders.search.start import FOLDS
from dbt_encoders.search.trees import boosted_trees, usage

SHORTLIST, PICKED = 30, 12
COARSE, FINE = 8, 32
SMOOTHING = 10
# A mean target that stands out by chance fits the rows' noise, and a model trusts it. So it must explain as much as
# this many rows' squared misses.
BEYOND_CHANCE = 6
# Each is noisy, so several that tell the same are better than one: a pick takes only a `STEP` of what it explains.
MEANS_SHORTLIST, MEANS_PICKED, STEP = 300, 24, 0.2
ROUNDS = 60


class Screen:
    """Knows what trees on the proposal's features use, and what they miss."""

    def __init__(self, part: Part) -> None:
        self.part, sample = part, part.sample
        turns = sample.units[part.taught] // SPLITS % SPLITS
        if sample.times is not None and not sample.has_groups:
            turns = np.arange(part.size) * SPLITS // part.size  # the rows are in the order of time
        self.used, missed = np.zeros(part.values.shape[1]), np.zeros_like(part.outcomes)
        for turn in np.unique(turns) if np.ptp(turns) else []:
            seen, own = np.flatnonzero(turns != turn), np.flatnonzero(turns == turn)
            trees = fitted(boosted_trees(sample.classes, ROUNDS), part, part.values, seen)
            missed[own] = part.outcomes[own] - predicted(trees, part, part.values[own])
            self.used += usage(trees)
        # A few large misses would decide every score.
        missed = np.clip(missed, -4 * missed.std(axis=0), 4 * missed.std(axis=0))
        missed *= 1 if part.weights is None else part.weights[:, None] / part.weights.mean()
        self.missed = np.ascontiguousarray((missed - missed.mean(axis=0)).T)
        self.by_fold = sample.has_groups
        self.columns = self._columns()

    def picked(self, candidates: Iterable[Candidate]) -> dict[Candidate, Floats]:
        """A few of those that best predict what the trees miss, each with its values."""
        scores = {each: self._explained(each.codes(self.part), self.missed)[0] for each in candidates}
        best = sorted((each for each in scores if scores[each] > 0), key=lambda each: -scores[each])
        if best and isinstance(best[0], MeanTarget):
            best = self._one_by_one(best[:MEANS_SHORTLIST])
            return dict(zip(best, values_of(best, self.part), strict=True)) if best else {}
        return self._most_used(best[:SHORTLIST]) if best else {}

    def _most_used(self, candidates: list[Candidate]) -> dict[Candidate, Floats]:
        blocks = [self.part.values, *values_of(candidates, self.part)]
        trees = fitted(boosted_trees(self.part.sample.classes, ROUNDS), self.part, np.hstack(blocks))
        used = np.add.reduceat(usage(trees), np.cumsum([block.shape[1] for block in blocks[:-1]]))
        places = np.argsort(-used, kind="stable")[:PICKED]
        return {candidates[place]: blocks[place + 1] for place in places if used[place] > 0.1 * used.max()}

    def _one_by_one(self, candidates: list[Candidate]) -> list[Candidate]:
        """Each must explain what those before it have left. Trees are no guide to mean targets: they use most those
        whose differences between folds tell of a fold's own targets."""
        codes, missed, picks = {each: each.codes(self.part) for each in candidates}, self.missed, list[Candidate]()
        least = BEYOND_CHANCE * missed.var(axis=1).sum()
        while codes and len(picks) < MEANS_PICKED:
            found = {each: self._explained(own, missed) for each, own in codes.items()}
            best = max(found, key=lambda each: found[each][0])
            if found[best][0] < least:
                break
            picks.append(best)
            missed = missed - STEP * found[best][1]
            del codes[best]
        return picks

    def _explained(self, codes: Positions, missed: Floats) -> tuple[float, Floats]:
        """How much of the misses' squares the mean miss of a level's other rows, or other groups, explains. And that
        guess itself."""
        cells = codes * FOLDS + self.part.folds if self.by_fold else None

        def of_others(amounts: Floats) -> Floats:
            own = amounts if cells is None else np.bincount(cells, amounts)[cells]
            return np.asarray(np.bincount(codes, amounts)[codes] - own)

        rows, score, guesses = of_others(np.ones(len(codes))) + SMOOTHING, 0.0, np.zeros_like(missed)
        for place, own in enumerate(missed):
            guess = of_others(own) / rows
            if (shared := guess @ own) > 0:
                guesses[place] = guess * (shared / (guess @ guess))
                score += guesses[place] @ own
        return float(f"{score:.9g}"), guesses  # so that rounding never decides between equals

    def _columns(self) -> Columns:
        part, start = self.part, self.part.start
        used = defaultdict[str, float](float)
        for name, amount in zip(start.features, self.used, strict=True):
            for each in {name, *start.origins[name]["columns"]}:
                used[each] += amount
        operands = [name for name in start.operands() if len(np.unique(part.number(name)[: part.size])) > 2]
        operands.sort(key=lambda name: -used[name])
        numbers = [name for name in operands if name in start.spec["keep"]]
        repeating, large, coarse, fine = (list[Level]() for _ in range(4))
        for name in sorted(start.key_columns(), key=lambda name: -used[name]):
            rows = np.bincount(part.level(Level(name))[0][: part.size])
            distinct = np.count_nonzero(rows)
            repeats = 1 < distinct < 0.7 * part.size
            repeating += [Level(name)] if repeats else []
            # A row is part of its level's mean, and a new row is not. In a small level that shows.
            large += [Level(name)] if repeats and rows[rows < 3].sum() < 0.05 * part.size else []
            for levels, bins in ((coarse, COARSE), (fine, FINE)):
                if name not in numbers or start.kinds[name] != "number" or distinct <= 1.5 * bins:
                    levels += [Level(name)] if repeats else []
                elif not start.looks_back:  # which takes no quantiles
                    levels.append(Level(name, bins))
        return Columns(operands, numbers, repeating, large, coarse, fine)
