"""The steps of a search.

Each split picks its own candidates, and encodes them from its own taught rows. Features that were chosen or encoded
once for all splits would hold the held-out targets, and then crosses would seem to help everywhere.
"""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from dbt_encoders.frames.database import steps
from dbt_encoders.frames.targets import MOST_OUTPUTS
from dbt_encoders.search.draft import Draft, Rules
from dbt_encoders.search.judging import Gain, Judge, fitted, gain
from dbt_encoders.search.kinds import COUNTS, KINDS, Addition, Removal
from dbt_encoders.search.models import judge_for, takes_gaps
from dbt_encoders.search.part import Part
from dbt_encoders.search.sample import Floats, Sample
from dbt_encoders.search.screening import ROUNDS, Screen
from dbt_encoders.search.start import Start
from dbt_encoders.search.trees import boosted_trees, usage
from dbt_encoders.search.writing import written

# In standard errors: what a change must gain, and how far the model must then be ahead of the mean. Asking more of a
# change loses more real gains than it spares false ones.
EVIDENCE, KNOWS_SOMETHING = 0.75, 1.5
FEWEST_ROWS = 100
WIDEST, ROWS_TO_NARROW = 40, 5_000
NOTHING = "found nothing that helps, so this is the proposal as it was"


@dataclasses.dataclass(frozen=True)
class Options:
    model: Any = True
    weights: Floats | None = None
    max_outputs: int | None = None
    resampled: bool = False  # counts of copied rows would give their class away
    has_amounts: bool = False  # the classes are integers, whose own mean is an output too


def searched(
    found: Mapping[str, Any], rows: pa.Table, events: Mapping[str, pa.Table], options: Options
) -> dict[str, Any]:
    """`found` is what the macro `_propose` gave for `rows`, in which no row is a copy. Returns the same, with another
    `spec` and `yaml`, and a `note` for the user if the spec is as it was."""
    start = Start(found["spec"], found["kinds"], found["mean"], events)
    model, sample = judge_for(options.model, Sample.of(rows, start.spec, start.groups, options.weights), start.spec)
    splits = sample.splits()
    if not splits or any(len(taught) < FEWEST_ROWS or not np.ptp(sample.target[taught]) for taught, _ in splits):
        return _unchanged(found, ["Search has too few rows to judge by, so this is the proposal as it was."])
    kinds = [kind for kind in KINDS if not (options.resampled and kind is COUNTS)]
    # On so few rows more threads only wait for each other, and their sums would depend on their number.
    with steps(len(kinds) + 2) as step, threadpool_limits(1):
        step("search: finding what the proposal misses")
        rules, narrow = _rules(start, options, model), _narrowed(start, sample)
        drafts = [_draft(rules, Part(narrow, sample, *split)) for split in splits]
        judge = Judge(model, [draft.part for draft in drafts])
        first = errors = judge.errors([draft.values() for draft in drafts])
        tried, taken = dict[Addition | Removal, Gain](), list[Addition | Removal]()
        for kind in kinds:
            step(f"search: trying {kind.title}")
            changed = [draft.changed(kind) for draft in drafts]
            if any(new is not old for new, old in zip(changed, drafts, strict=True)):
                after = judge.errors([draft.values() for draft in changed])
                tried[kind] = gain(errors, after)
                # Where the model knows no more than the mean does, every difference is chance.
                if tried[kind].exceeds(EVIDENCE) and gain(judge.unaided, after).exceeds(KNOWS_SOMETHING):
                    drafts, errors, taken = changed, after, [*taken, kind]
        step("search: choosing on all the rows")
        everyone, added = np.arange(len(sample.target)), []
        draft = _draft(rules, Part(narrow, sample, everyone, everyone[:0])) if taken else drafts[0]
        for kind in list(taken):
            before, draft = draft, draft.changed(kind)
            added.append((f"Search: {kind.title}", [each for each in draft.added if each not in before.added]))
            if draft is before:
                taken.remove(kind)

    notes = [f"  {'yes' if kind in taken else 'no'}: {kind.title}, {_in_words(each)}" for kind, each in tried.items()]
    notes += [] if rules.room > 0 else ["  The proposal fills max_outputs. Raise that to give search room."]
    judged = f"{type(model).__name__} on {len(judge.weights):,} rows that took no part in choosing"
    if not taken:
        return _unchanged(found, [f"Search {NOTHING}.", f"It judged {judged}.", *notes])
    spec, yaml = written(start, found["yaml"], draft.removed, added)
    notes = [f"Search: {_in_words(gain(first, errors))} than the proposal,", f"for {judged}.", *notes]
    return {**found, "spec": spec, "yaml": _commented(notes, yaml), "note": None}


def _draft(rules: Rules, part: Part) -> Draft:
    return Draft(rules, part, Screen(part))


def _rules(start: Start, options: Options, model: Any) -> Rules:
    classes = len(start.spec.get("classes", [None]))
    means = sum(origin["method"] == start.mean["method"] for origin in start.origins.values()) // classes
    room = (options.max_outputs or MOST_OUTPUTS) - len(start.runner.outputs) - means * options.has_amounts
    return Rules(start, room, classes + options.has_amounts, takes_gaps(model))


def _narrowed(start: Start, sample: Sample) -> Start:
    """Of a wide table, the columns that trees use most. Each later step then costs the same at any width."""
    sources = [set(start.sources(start.origins[name]["columns"])) & start.kinds.keys() for name in start.features]
    if len(set().union(*sources)) <= WIDEST:
        return start
    rows = np.arange(min(len(sample.target), ROWS_TO_NARROW))
    part, used = Part(start, sample, rows, rows[:0]), Counter[str]()
    trees = fitted(boosted_trees(sample.classes, ROUNDS), part, part.values)
    for names, amount in zip(sources, usage(trees), strict=True):
        used.update(dict.fromkeys(sorted(names), amount))
    return start.only([name for name, _ in used.most_common(WIDEST)])


def _unchanged(found: Mapping[str, Any], notes: list[str]) -> dict[str, Any]:
    return {**found, "yaml": _commented(notes, found["yaml"]), "note": notes[0]}


def _commented(notes: list[str], yaml: str) -> str:
    return "\n".join([*(f"# {note}" for note in notes), yaml])


def _in_words(found: Gain) -> str:
    return f"{abs(found.share):.1%} ± {found.error:.1%} {'less' if found.share >= 0 else 'more'} squared error"
