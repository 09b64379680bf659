"""Other tables of events, under the names that the rows use."""

from reference.clock import instant, seen_from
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
            rows = [row | {name: _latest(row, table, columns, time, rule["from"])} for row in rows]
    return rows


def _latest(row, table, columns, time, source):
    now = seen_from(row[time], table, time)
    earlier = [each for each in table if key_of(each, columns) == key_of(row, columns) and instant(each[time]) < now]
    ranked = sorted(earlier, key=lambda each: (-instant(each[time]), text_order([each[source]])))
    return ranked[0][source] if ranked else None
