"""`report` and `drift`.

A level here is a partition's name and a key, and a row counts once for each of its tokens.
"""

import hashlib
import math
from collections import Counter
from fractions import Fraction

from reference.events import with_latest
from reference.formulas import size, squares, total
from reference.levels import Bin, text_order
from reference.outputs import has_levels, has_tokens, learns_from_target, looks_back, outputs
from reference.partition import Partition, partition_name, partitions, stays_null, target_of, weight_of
from reference.verbs import fit_transform, training_column

PSI_LEVELS = 20
LEAST_SHARE = Fraction(1, 10_000)


def report(rows, spec):
    found, encoded = [], fit_transform(rows, spec)
    for output in outputs(spec):
        values = [row[output["name"]] for row in encoded]
        r2 = _holdout_r2(output, rows) if learns_from_target(output) else binned_r2(values, rows, spec)
        if not has_levels(output):
            figures = dict.fromkeys(["levels", "singleton_share", "information_value"]) | {"holdout_r2": r2}
            found.append(figures | {"encoding": output["name"], "null_share": values.count(None) / len(rows)})
            continue
        keys = _keys(output, rows, partitions(output, rows))
        counts = Counter((name, key) for name, key in keys if not stays_null(output, key))
        found.append(
            {
                "encoding": output["name"],
                "levels": len(counts),
                "singleton_share": sum(n == 1 for n in counts.values()) / len(keys),
                "null_share": sum(None in key for _, key in keys) / len(keys),
                "holdout_r2": r2,
                "information_value": information_value(output, rows),
            }
        )
    return found


def drift(rows, spec, train, events=None):
    """`drift` of `rows` from the table that `fit(train, spec)` gives."""
    rows, train = with_latest(rows, spec, events), with_latest(train, spec, events)
    return [_drift(output, rows, train) for output in outputs(spec)]


def _keys(output, rows, learned):
    empty = Partition(output, [])
    named = [(partition_name(output, row), row) for row in rows]
    return [(name, key) for name, row in named for key in learned.get(name, empty).keys_of(row)]


def _holdout_r2(output, rows):
    is_own = output["method"] in ("out_of_fold", "past_only")
    dropped = {"noise", "statistic"} | (set() if is_own else {"smoothing", "prior"})
    dropped |= {"smoothing"} if output.get("smoothing") == "laplace" else set()
    holdout = {key: value for key, value in output.items() if key not in dropped}
    holdout |= {"aggregate": "mean"} | ({} if is_own else {"method": "out_of_fold"})
    scored = [
        (value, target_of(output, row), weight_of(output, row))
        for row, value in zip(rows, training_column(holdout, rows), strict=True)
        if value is not None and target_of(output, row) is not None
    ]
    error = sum(weight * (target - Fraction(value)) ** 2 for value, target, weight in scored)
    return float(1 - error / squares(scored)) if squares(scored) else None


def binned_r2(values, rows, spec):
    """Each row's target is predicted from the other rows in the same tenth of `values`."""
    if "target" not in spec:
        return None
    judged = spec | ({"positive": _first_class(spec["classes"])} if "classes" in spec else {})
    scored = [(x, target_of(judged, row), weight_of(judged, row)) for x, row in zip(values, rows, strict=True)]
    scored = [(x, target, weight) for x, target, weight in scored if target is not None and weight]
    if not squares(scored):
        return None
    known, mean = [x for x, _, _ in scored if x is not None], total(scored) / size(scored)
    tenths = [
        x if x is None else 5 * sum((each < x) + (each <= x) for each in known) // len(known) for x, _, _ in scored
    ]
    error = 0
    for place, (_, target, weight) in enumerate(scored):
        others = [each for at, each in enumerate(scored) if at != place and tenths[at] == tenths[place]]
        error += weight * (target - (total(others) + 10 * mean) / (size(others) + 10)) ** 2
    return float(1 - error / squares(scored))


def _first_class(classes):
    return next(iter(classes.values())) if isinstance(classes, dict) else classes[0]


def information_value(output, rows):
    if not learns_from_target(output) or looks_back(output) or has_tokens(output):
        return None
    known, by_level = [], {}
    for name, partition in partitions(output, rows).items():
        for key, lesson in zip(partition.keys, partition.lessons, strict=True):
            if lesson[1] is not None:
                known.append(lesson)
                if not stays_null(output, key):
                    by_level.setdefault((name, lesson[0]), []).append(lesson)
    positives, negatives = total(known), size(known) - total(known)
    if any(target not in (0, 1) for _, target, _ in known) or not (positives and negatives):
        return None
    counts = [(total(own), size(own) - total(own)) for own in by_level.values() if size(own)]
    counts = [(s, f) if s and f else (s + Fraction(1, 2), f + Fraction(1, 2)) for s, f in counts]
    return divergence((s / positives, f / negatives) for s, f in counts)


def _drift(output, rows, train):
    if not rows or not has_levels(output):
        return {"encoding": output["name"], "unseen_share": None, "psi": None}
    if "events" in output:
        return {"encoding": output["name"], "unseen_share": 0, "psi": None}
    learned = partitions(output, train)
    before, now = Counter(_keys(output, train, learned)), Counter(_keys(output, rows, learned))

    def rank(level):
        name, key = level
        return -before[level], text_order(name + learned[name].values[key])

    ranked = sorted((level for level in before if not stays_null(output, level[1])), key=rank)
    is_bins = any(len(key) == 1 and isinstance(learned[name].values[key][0], Bin) for name, key in before)

    def group(level):
        name, key = level
        if is_bins:
            return level if len(before) <= 120 else key
        if level in ranked[:PSI_LEVELS]:
            return level
        if None in key[: len(output["columns"])]:
            return "null"
        if before[level] >= 20:
            return "common", 10 * sum(before[other] for other in ranked[: ranked.index(level)]) // before.total()
        return ("rare", _hashed(name + key) % 10) if len(before) > PSI_LEVELS else "unseen"

    unseen = sum(n for level, n in now.items() if level not in before and not stays_null(output, level[1]))
    psi = _psi(*([group(level) for level in counts.elements()] for counts in (now, before)))
    is_history = output["method"] == "history"
    return {"encoding": output["name"], "unseen_share": unseen / now.total(), "psi": None if is_history else psi}


def _hashed(texts):
    packed = "".join(("~n" if text is None else text.replace("~", "~t").replace("|", "~p")) + "|" for text in texts)
    return int(hashlib.md5(packed.encode()).hexdigest()[:8], 16)


def _psi(now, before):
    """Of two lists of groups."""
    if not (now and before):
        return None

    def shares(side):
        counts = Counter(side)
        return [max(Fraction(counts[group], len(side)), LEAST_SHARE) for group in dict.fromkeys(now + before)]

    return divergence(zip(shares(now), shares(before), strict=True))


def divergence(pairs):
    return math.fsum((a - e) * math.log(a / e) for a, e in pairs)
