"""Other tables of events, under the names that the rows use."""

from reference.clock import instant, known_time, seen_from
from reference.levels import as_list, key_of, text_order


def events_of(output, spec, events):
    return _renamed(spec, output["events"], events, output["time"])


def _renamed(spec, name, events, time):
    table = spec["events"][name] or {}
    names = table.get("keys", {}) | {time: table.get("time", time)}
    return [row | {ours: row[theirs] for ours, theirs in names.items()} for row in events[name]]


def with_latest(rows, spec, events):
    """The rows, with a column for each `latest` of the spec."""
    for name, rule in spec.get("derive", {}).items():
        if "latest" in rule and events:
            table, time = _renamed(spec, rule["latest"]["events"], events, spec["time"]), spec["time"]
            columns = as_list(spec.get("partition_by")) + as_list(rule["latest"]["columns"])
            timing = (spec["events"][rule["latest"]["events"]] or {}) | {"time": time}
            rows = [row | {name: _latest(row, table, columns, timing, rule["from"])} for row in rows]
    return rows


def _latest(row, table, columns, timing, source):
    time = timing["time"]
    now = seen_from(row[time], table, time, timing.get("known_at", time))
    own = [each for each in table if key_of(each, columns) == key_of(row, columns)]
    earlier = [each for each in own if (known := known_time(timing, each)) is not None and known < now]
    ranked = sorted(earlier, key=lambda each: (-instant(each[time]), text_order([each[source]])))
    return ranked[0][source] if ranked else None
