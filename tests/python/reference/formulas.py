"""A level's value from the rows seen. Each row seen is a (level, target, weight), with a known target."""

import math
from fractions import Fraction

from reference.isotonic import isotonic
from reference.levels import as_list
from reference.outputs import is_spread, smoothing_of


def target_value(output, level, seen, decayed):
    """`decayed` is the rows seen, each weighed down by its age where there is a half-life."""
    weights = [weight for _, _, weight in seen if weight]
    if sum(weights) < len(weights):
        scale = Fraction(len(weights)) / sum(weights)
        seen, decayed = ([(key, target, weight * scale) for key, target, weight in rows] for rows in (seen, decayed))
    if is_spread(output):
        return _spread(output, level, seen)
    is_woe = output.get("statistic") == "woe"
    if output.get("smoothing") == "laplace":
        own = _of(level, seen)
        n, s = size(own), total(own)
        positives, negatives = total(seen), size(seen) - total(seen)
        return math.log(((s + 1) / (positives + 2)) / ((n - s + 1) / (negatives + 2))) if n else 0

    p = Fraction(output["prior"]) if "prior" in output else mean(seen)
    if p is None:
        return 0 if is_woe else None
    if "monotonic" in output:
        value = _monotonic(output, level, seen, p)
    else:
        value = _smoothed(output, _of(level, decayed), seen, _parent_value(output, level, decayed, p))
    return _logit(value) - _logit(p) if is_woe else value


def _of(level, rows):
    return [row for row in rows if row[0] == level]


def _smoothed(output, own, seen, p):
    n, s = size(own), total(own)
    if n == 0:
        return p
    smoothing = smoothing_of(output)
    if isinstance(smoothing, dict):
        trust = _logistic((n - Fraction(smoothing["inflection"])) / Fraction(smoothing["steepness"]))
        return trust * s / n + (1 - trust) * p
    m = _prior_weight(smoothing, own, seen)
    return p if m is None else (s + m * p) / (n + m)


def _prior_weight(smoothing, own, seen):
    """m, or None where the prior alone counts."""
    if smoothing == "auto":
        return _variance_ratio(seen)
    if smoothing == "per_level":
        return (squares(own) / size(own)) / (squares(seen) / size(seen)) if squares(seen) else None
    return Fraction(smoothing)


def _parent_value(output, level, seen, p):
    """Parents end a level's key, the widest last. Each is pulled to the value of the next wider one."""
    for depth in range(1, len(as_list(output.get("parent"))) + 1):
        p = _smoothed(output, [row for row in seen if row[0][-depth:] == level[-depth:]], seen, p)
    return p


def _monotonic(output, level, seen, p):
    bins = sorted({row[0] for row in seen if row[2] and _is_in_order(output, *row[0])}, key=lambda key: int(key[0]))
    m = _prior_weight(smoothing_of(output), None, seen)
    if level not in bins or m is None:
        return _smoothed(output, _of(level, seen), seen, p)
    groups = [_of(each, seen) for each in bins]
    weights = [size(own) + m for own in groups]
    means = [(total(own) + m * p) / (size(own) + m) for own in groups]
    return isotonic(means, weights, output["monotonic"])[bins.index(level)]


def _is_in_order(output, text):
    """NULL and the special values, whose numbers follow the bins', are not."""
    bins = output["derive"][output["columns"][0]]["bins"]
    return text is not None and int(text) < (bins["quantiles"] if isinstance(bins, dict) else len(bins) + 1)


def _spread(output, level, seen):
    def statistic(rows):
        if output["statistic"] == "std":
            return Fraction(math.sqrt(squares(rows) / size(rows)))
        return _quantile(sorted(target for _, target, _ in rows), Fraction(output["statistic"]["quantile"]))

    own, m = _of(level, seen), Fraction(smoothing_of(output))
    overall = Fraction(output["prior"]) if "prior" in output else statistic(seen) if size(seen) else None
    return (size(own) * statistic(own) + m * overall) / (size(own) + m) if size(own) else overall


def _quantile(ordered, q):
    position = q * (len(ordered) - 1)
    below, above = ordered[math.floor(position)], ordered[math.ceil(position)]
    return below + (position % 1) * (above - below)


def _logit(share):
    share = min(max(share, Fraction(1e-12)), Fraction(1 - 1e-12))
    return math.log(share / (1 - share))


def size(rows):
    return Fraction(sum(weight for _, _, weight in rows))


def total(rows):
    return Fraction(sum(weight * target for _, target, weight in rows))


def mean(rows):
    return total(rows) / size(rows) if size(rows) else None


def squares(rows):
    """The weighted sum of squares about the rows' own mean."""
    centre = mean(rows)
    return sum(weight * (target - centre) ** 2 for _, target, weight in rows if weight)


def _logistic(x):
    return Fraction((1 + math.tanh(x / 2)) / 2)


def _variance_ratio(seen):
    """Within-level over between-level variance by one-way analysis of variance; None if the column says nothing."""
    by_level = {}
    for row in seen:
        by_level.setdefault(row[0], []).append(row)
    groups = [group for group in by_level.values() if size(group)]
    rows, levels, centre = size(seen), len(groups), mean(seen)
    if rows <= levels or levels <= 1:
        return None
    within = sum(squares(group) for group in groups) / (rows - levels)
    between = sum(size(group) * (mean(group) - centre) ** 2 for group in groups) / (levels - 1)
    typical_size = (rows - sum(size(group) ** 2 for group in groups) / rows) / (levels - 1)
    return within * typical_size / (between - within) if between > within else None
