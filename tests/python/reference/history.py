"""The statistics of `history`. Each row seen is a (row, age), and all are of one level."""

import statistics
from fractions import Fraction
from operator import mul

from reference.clock import decay
from reference.levels import is_missing, level_text


def history_value(output, seen):
    column = output["of"]
    if "rows" in output:
        oldest = sorted(age for _, age in seen)[: output["rows"]]
        seen = [(row, age) for row, age in seen if age <= oldest[-1]]
    match output["statistic"]:
        case "count":
            return sum(decay(output, age) for _, age in seen)
        case "distinct":
            return len({level_text(row[column]) for row, _ in seen} - {None})
        case "since_last":
            return min((age for _, age in seen), default=None)
        case "since_first":
            return max((age for _, age in seen), default=None)
    values = [(Fraction(row[column]), age) for row, age in seen if not is_missing(row[column])]
    if output["statistic"] == "sum":
        return sum(value * decay(output, age) for value, age in values)
    if not values:
        return None
    numbers, youngest = [value for value, _ in values], min(age for _, age in values)
    match output["statistic"]:
        case "mean":
            weights = [decay(output, age - youngest) for _, age in values]
            return sum(map(mul, numbers, weights)) / sum(weights)
        case "last":
            return statistics.mean(value for value, age in values if age == youngest)
        case "first":
            oldest = max(age for _, age in values)
            return statistics.mean(value for value, age in values if age == oldest)
    return {"min": min, "max": max, "std": statistics.pstdev}[output["statistic"]](numbers)
