"""`compare` and the test `stable_values`."""

import itertools
import math
from collections import Counter
from fractions import Fraction

from reference.judging import LEAST_SHARE, divergence
from reference.levels import is_missing
from reference.outputs import outputs


def compare(rows, spec, reference):
    found = []
    for output in outputs(spec):
        now, before = _values(rows, output), _values(reference, output)
        figures = {"encoding": output["name"], "psi": _psi(now, [before], [before], _shares_of_size(output, False))}
        for prefix, values in {"": now, "reference_": before}.items():
            figures[f"{prefix}null_share"] = _null_share(values) if values else None
            figures[f"{prefix}mean"] = float(_mean(values)) if _known(values) else None
        found.append(figures)
    return found


def unstable(rows, spec, reference, max_psi, period):
    """The psi of each output that fails `stable_values`, by its name."""
    tables = [[row for row in reference if row[period] == each] for each in {row[period] for row in reference}]
    found = {}
    for output in outputs(spec):
        now, sizes = _values(rows, output), _shares_of_size(output, True)
        periods = [values for table in tables if _known(values := _values(table, output))]
        psi = _psi(now, periods, periods, sizes, True)
        by_chance = min(1, 40 / len(rows) + 40 / len(reference))
        if psi is not None and psi > max(max_psi + 1e-12, by_chance) and not _is_usual(now, psi, periods, sizes):
            found[output["name"]] = psi
    return found


def _is_usual(now, psi, periods, sizes):
    if len(periods) < 2 or not _known(now):
        return False
    margin = 2 + Fraction(30, (len(periods) - 1) ** 2)
    moves = [_psi(own, periods[:at] + periods[at + 1 :], periods, sizes, True) for at, own in enumerate(periods)]

    def is_near(figure, more):
        low, high = min(map(figure, periods)), max(map(figure, periods))
        return low - margin * (high - low) - more <= figure(now) <= high + margin * (high - low) + more

    return psi <= margin * max(moves) and is_near(_mean, abs(_mean(now)) / 10**9) and is_near(_null_share, 0.1)


def _shares_of_size(output, has_periods):
    """The slack of a new value: against one period, and against several that hold one value."""
    is_fixed = output["method"] in ("label", "labelcount", "number") or "rank" in output
    is_fixed |= output["method"] == "history" and output["statistic"] in ("min", "max", "first", "last")
    return (0, 0) if is_fixed else (Fraction(1, 4 if has_periods else 20), Fraction(1, 20))


def _psi(now, against, periods, sizes, has_periods=False):
    """Of `now` from the periods `against`, in the groups of all the `periods`."""
    if not (now and _joined(against)):
        return None
    known = _known(_joined(periods))
    usual = [value for value, count in Counter(known).items() if count > Fraction(2, 3) * len(known)]

    def others(values):
        return [value for value in _known(values) if value not in usual and values.count(value) <= len(values) / 2]

    whole = _psi_in_deciles(now, _joined(against), periods, sizes, has_periods)
    few, before = others(now), _joined(map(others, against))
    if not (few and before) or len(before) >= len(_joined(against)) / 3:
        return whole
    apart = _psi_in_deciles(few, before, list(map(others, periods)), sizes, has_periods)
    low, high = min(pooled := _joined(map(others, periods))), max(pooled)
    wild = {value for value in few if has_periods and not 2 * low - high <= value <= 2 * high - low}
    is_sure = apart > 100 / min(len(few), len(before)) or (len(wild) >= 3 and len(before) >= 3 * len(few))
    return max(whole, apart) if is_sure else whole


def _psi_in_deciles(now, before, periods, sizes, has_periods):
    pooled, known, new = sorted(_known(_joined(periods))), _known(before), _known(now)
    distinct, counts = sorted(set(pooled)), Counter(new)
    # Halfway to the next value, or for the largest to the one below it.
    halves = [(low + high) / 2 for low, high in itertools.pairwise(distinct)] or distinct
    at = [distinct.index(pooled[math.ceil(Fraction(tenth * len(pooled), 10)) - 1]) for tenth in range(1, 10) if pooled]
    edges = [halves[min(position, len(halves) - 1)] for position in at]
    tests = [lambda value, edge=edge: value <= edge for edge in edges]
    if has_periods or len(distinct) == 1:
        width = pooled[-1] - pooled[0]
        tests = [lambda value: value < pooled[0] - width, *tests, lambda value: value <= pooled[-1] + width]
    of_size = sizes[0] if sum(bool(_known(each)) for each in periods) == 1 else sizes[1] * (len(distinct) == 1)

    def slack(value):
        if counts[value] < max(5, len(now) / 100):
            return 0
        return max((edges[-1] - edges[0]) / 20, 0 if value in distinct else abs(value) * of_size)

    old_cuts, new_cuts = [0], [0]
    for is_below in tests:
        old_cuts.append(sum(map(is_below, known)))
        least, most = (sum(is_below(value + way * slack(value)) for value in new) for way in (1, -1))
        new_cuts.append(sorted([least, Fraction(old_cuts[-1] * len(new), len(known)), most])[1])

    def shares(cuts, rows):
        return [max(Fraction(high - low) / rows, LEAST_SHARE) for low, high in itertools.pairwise([*cuts, rows])]

    now_shares, old_shares = shares([*new_cuts, len(new)], len(now)), shares([*old_cuts, len(known)], len(before))
    return divergence(zip(now_shares, old_shares, strict=True))


def _values(rows, output):
    return [None if is_missing(row[output["name"]]) else Fraction(row[output["name"]]) for row in rows]


def _known(values):
    return [value for value in values if value is not None]


def _joined(lists):
    return [value for values in lists for value in values]


def _mean(values):
    return sum(_known(values)) / len(_known(values))


def _null_share(values):
    return values.count(None) / len(values)
