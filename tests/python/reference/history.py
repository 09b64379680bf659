"""The statistics of `history`. Each row seen is a (row, age), and all are of one level."""

from fractions import Fraction

from reference.clock import decay
from reference.levels import is_missing, level_text


def history_value(output, seen):
    column = output["of"]
    match output["statistic"]:
        case "count":
            return sum(decay(output, age) for _, age in seen)
        case "distinct":
            return len({level_text(row[column]) for row, _ in seen} - {None})
        case "since_last":
            return min((age for _, age in seen), default=None)
        case "since_first":
            return max((age for _, age in seen), default=None)
    numbers = [Fraction(row[column]) * decay(output, age) for row, age in seen if not is_missing(row[column])]
    if output["statistic"] == "sum":
        return sum(numbers)
    return sum(numbers) / len(numbers) if numbers else None
