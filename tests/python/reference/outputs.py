"""A spec as a list of outputs: one flat dict of settings for each column that the transforms add."""

import re
from itertools import combinations

from reference.derived import is_tokens
from reference.levels import as_list, level_text, texts

DEFAULT_SMOOTHING = {"target_mean": 0, "leave_one_out": 0, "out_of_fold": "auto", "past_only": 10}
UNITS = {"weeks": "w", "days": "d", "hours": "h", "minutes": "m", "seconds": "s"}


def learns_from_target(output):
    return output["method"] in DEFAULT_SMOOTHING


def has_levels(output):
    return output["method"] not in ("number", "combine")


def looks_back(output):
    return output["method"] in ("past_only", "history")


def has_tokens(output):
    return any(is_tokens(output, column) for column in output["columns"])


def is_spread(output):
    """The statistic is a quantile or the standard deviation."""
    return output.get("statistic", "mean") not in ("mean", "woe")


def smoothing_of(output):
    if output.get("statistic") == "woe":
        return output.get("smoothing", "auto" if output["method"] in ("out_of_fold", "target_mean") else 10)
    default = 10 if "parent" in output or is_spread(output) else DEFAULT_SMOOTHING[output["method"]]
    return output.get("smoothing", default)


def data_type(output):
    """Codes and counts are integers, all else floats."""
    if not has_levels(output):
        return "double"
    if output["method"] in ("history", "group"):
        is_whole = output["statistic"] in ("count", "distinct") and "half_life" not in output
    else:
        is_whole = not (learns_from_target(output) or "scale" in output or output["aggregate"])
    return "bigint" if is_whole else "double"


def outputs(spec):
    """Each has the spec's keys, its entry's options, `name`, `columns`, one `aggregate` or None, and what sets it
    apart in its entry: `positive`, `level` or `rank`, or a history's `statistic`, `of` and `window`."""
    found = []
    for entry in spec.get("encoders", []):
        settings = {"seed": 0, **_inherited(spec, entry), **entry}
        own = entry.get("events", entry["method"])
        is_short = entry["method"] in ("history", "group", "number")
        suffix = entry.get("suffix", own if is_short else f"{entry['method']}_encoded")
        for columns in _crosses(settings):
            for ending, variant in _variants(settings):
                for aggregate in _aggregates(settings | {"columns": columns}):
                    name = f"{'__'.join(columns)}_{suffix}{ending}" + (f"_{aggregate}" if aggregate else "")
                    found.append({**settings, **variant, "columns": columns, "aggregate": aggregate, "name": name})
    rules = spec.get("combine", {})
    names = sorted(rules, key=lambda name: (_depth(name, rules), name))
    return found + [{"method": "combine", "name": name, "rule": rules[name]} for name in names]


def _depth(name, rules):
    return 1 + max(_depth(each, rules) for pair in rules[name].values() for each in pair) if name in rules else 0


def output_names(spec):
    return [output["name"] for output in outputs(spec)]


def output_types(spec):
    return [(output["name"], data_type(output)) for output in outputs(spec)]


def _inherited(spec, entry):
    """`positive` and `classes` describe one target, so an entry that says anything of its target drops them."""
    dropped = {"positive", "classes"} if entry.keys() & {"target", "positive", "classes"} else set()
    dropped |= {"encoders", "events"} | ({"weight"} if "events" in entry else set())
    table, timing = spec.get("events", {}).get(entry.get("events")) or {}, {"delay", "known_at"}
    known = {} if entry.keys() & timing else {key: table[key] for key in table.keys() & timing}
    return {key: value for key, value in spec.items() if key not in dropped} | known


def _crosses(settings):
    listed = as_list(settings["columns"])
    plain = [column for column in listed if isinstance(column, str)]
    added = [cross for size in range(2, settings.get("max_cross", 1) + 1) for cross in combinations(plain, size)]
    added = [cross for cross in added if sum(is_tokens(settings, column) for column in cross) <= 1]
    return [as_list(columns) for columns in listed + added]


def _aggregates(output):
    if has_tokens(output) and output["method"] != "one_hot":
        return as_list(output.get("aggregate", "mean"))
    return [None]


def _variants(settings):
    if settings["method"] in ("history", "group"):
        return list(_histories(settings))
    if "top" in settings:
        return [(f"_{rank}", {"rank": rank}) for rank in range(settings["top"])]
    if settings["method"] == "one_hot":
        return [(ending, {"level": listed_key(level)}) for ending, level in _endings(settings["levels"])]
    if "classes" in settings and learns_from_target(settings):
        return [(ending, {"positive": value}) for ending, value in _endings(settings["classes"])]
    return [("", {})]


def listed_key(level):
    """A level as a spec names it: a value, or a list of them for a cross."""
    return texts(level if isinstance(level, list) else [level])


def _endings(values):
    if isinstance(values, dict):
        return [(f"_{name}", value) for name, value in values.items()]
    endings = [_ending(value) for value in values]
    folded = [ending.lower() for ending in endings]
    return [
        (f"{ending}_{position}" if folded.count(ending.lower()) > 1 else ending, values[position])
        for position, ending in enumerate(endings)
    ]


def _ending(value):
    return "_null" if value is None else "_" + _plain(value)


def _plain(value):
    return re.sub("[^A-Za-z0-9_]", "_", level_text(value))


def _histories(settings):
    for statistic in settings.get("statistics", ["count"]):
        [(name, column)] = statistic.items() if isinstance(statistic, dict) else [(statistic, None)]
        ending = f"_{name}_{column}" if column else f"_{name}"
        variant = {"statistic": name, "of": column}
        if "half_life" in settings:
            yield f"{ending}_hl{_duration_text(settings['half_life'])}", variant
            continue
        for window in ["all"] if name.startswith(("since_", "last", "first")) else settings.get("windows", ["all"]):
            if window == "all":
                yield ending, variant
            elif isinstance(window, dict) and "rows" in window:
                yield f"{ending}_{window['rows']}r", variant | window
            else:
                yield f"{ending}_{_duration_text(window)}", variant | {"window": window}


def _duration_text(duration):
    if isinstance(duration, dict):
        return "".join(_plain(duration[unit]) + letter for unit, letter in UNITS.items() if unit in duration)
    return _plain(duration)
