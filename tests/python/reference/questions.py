"""The rows and targets of a question, by looking at every event for every cut-off and entity."""

from itertools import count, takewhile
from statistics import fmean

from reference.clock import duration, instant, is_picked, seen_from
from reference.levels import as_list

OF_COUNT = {"any_event": lambda n: int(n > 0), "no_event": lambda n: int(n == 0), "count": lambda n: n}
OF_VALUES = {"sum": sum, "mean": fmean, "min": min, "max": max}


def labels(events, question):
    """`cut_off` and `known_at` are as `clock.instant` gives them."""
    names, time, horizon = as_list(question["entity"]), question["time"], duration(question["horizon"])
    until = instant(question["until"]) if "until" in question else max(instant(each[time]) for each in events)
    is_daily = seen_from("1970-01-01 12:00", events, time) == 0
    rows = []
    for cut_off in _cut_offs(question["cut_offs"], until):
        start = cut_off // 86400 * 86400 if is_daily else cut_off
        since = start - duration(question["active"]) if "active" in question else float("-inf")
        for entity in {tuple(each[name] for name in names) for each in events}:
            own = [each for each in events if tuple(each[name] for name in names) == entity]
            if None in entity or not any(since <= instant(each[time]) < start for each in own):
                continue
            ahead = [each for each in own if start <= instant(each[time]) < start + horizon]
            ahead = [each for each in ahead if is_picked(question.get("where", {}), each)]
            row = dict(zip(names, entity, strict=True), cut_off=cut_off, known_at=cut_off + horizon)
            for name, target in question["targets"].items():
                row[name] = _target(target, ahead) if cut_off + horizon <= until else None
            rows.append(row)
    return rows


def _cut_offs(given, until):
    if isinstance(given, list):
        return set(map(instant, given))
    return takewhile(lambda each: each <= until, count(instant(given["first"]), duration(given["every"])))


def _target(target, events):
    if isinstance(target, str):
        return OF_COUNT[target](len(events))
    [(statistic, column)] = target.items()
    values = [each[column] for each in events if each[column] is not None]
    return OF_VALUES[statistic](values) if values or statistic == "sum" else None
