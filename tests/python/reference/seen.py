"""Which training rows a row may see. A sight is {a training row's position: its age}, with None for no age."""

from reference.clock import asking_time, duration, known_time
from reference.hashing import fold
from reference.levels import key_of
from reference.outputs import looks_back


def seen_in_training(output, rows):
    """Each row's sight."""
    everyone = range(len(rows))
    if output["method"] == "leave_one_out":
        return [dict.fromkeys(other for other in everyone if other != own) for own in everyone]
    if output["method"] == "out_of_fold":
        folds = [_fold(output, row) for row in rows]
        return [dict.fromkeys(other for other in everyone if folds[other] != folds[own]) for own in everyone]
    if looks_back(output):
        known = [known_time(output, row) for row in rows]
        return [_past(output, known, asking_time(output, row[output["time"]], rows)) for row in rows]
    return [dict.fromkeys(everyone) for _ in everyone]


def seen_by_fit(output, rows, as_of):
    if not looks_back(output):
        return dict.fromkeys(range(len(rows)))
    return _past(output, [known_time(output, row) for row in rows], asking_time(output, as_of, rows))


def _fold(output, row):
    if "fold_column" in output:
        return key_of(row, output["fold_column"])
    key = key_of(row, output.get("group_by") or output["row_id"])
    return fold(key, output.get("folds", 5), output["seed"], stream="out_of_fold")


def _past(output, known_times, t):
    known = {position: k for position, k in enumerate(known_times) if k is not None}
    if t is None:
        return {position: -k for position, k in known.items()}
    start = t - duration(output["window"]) if "window" in output else None
    return {position: t - k for position, k in known.items() if k < t and (start is None or start <= k)}
