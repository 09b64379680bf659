"""The public macros that encode rows, as functions of lists of dicts."""

import json

from reference.clock import instant, seen_from
from reference.derived import aggregated
from reference.events import events_of, with_latest
from reference.hashing import fold, normal
from reference.levels import key_of
from reference.numbers import computed
from reference.outputs import has_levels, outputs
from reference.partition import Partition, is_own_number, partition_name, partitions, stays_null, typed
from reference.seen import seen_by_fit, seen_in_training

# Equal to no key of a row, since level texts are strings.
UNSEEN_KEY = (object(),)


def fit_transform(rows, spec, events=None):
    known = with_latest(rows, spec, events)

    def column(output):
        if "events" in output:
            return _timed_column(output, known, events_of(output, spec, events))
        return training_column(output, known)

    return _with_columns(rows, spec, column)


def transform(rows, spec, train, as_of=None, events=None):
    """`transform` of `rows` with the table that `fit(train, spec, as_of, events)` gives."""
    train = before(with_latest(train, spec, events), spec, as_of)

    def column(output):
        return _served_column(output, rows, events_of(output, spec, events) if "events" in output else train, as_of)

    return _with_columns(rows, spec, column)


def point_in_time(rows, spec, events):
    if isinstance(events, dict):
        return fit_transform(rows, spec, events)
    return _with_columns(rows, spec, lambda output: _timed_column(output, rows, events))


def time_of(spec):
    """The spec's, or else the one that its entries share."""
    times = {each["time"] for each in spec.get("encoders", []) if "time" in each}
    return spec.get("time", times.pop() if len(times) == 1 else None)


def before(rows, spec, as_of):
    """The rows that a fit learns from."""
    if as_of is None or (time := time_of(spec)) is None:
        return rows
    now = seen_from(as_of, rows, time)
    return [row for row in rows if instant(row[time]) < now]


def mapping(train, spec, as_of=None):
    """Without `level`, `n` and `mean`. Not for `parent`, whose parents' rows have no set form."""
    train = before(train, spec, as_of)
    found = []
    for output in filter(has_levels, outputs(spec)):
        for name, partition in partitions(output, train).items():
            sight = seen_by_fit(output, partition.rows, as_of)
            for key in dict.fromkeys([*partition.own_rows, *partition.listed, UNSEEN_KEY]):
                if stays_null(output, key):
                    continue
                texts = name if key is UNSEEN_KEY else name + key
                value = partition.served(key, sight)
                found.append(
                    {
                        "encoding": output["name"],
                        "lookup_key": json.dumps(texts, separators=(",", ":"), ensure_ascii=False),
                        "is_unseen": key is UNSEEN_KEY,
                        "train_rows": partition.own_rows[key],
                        "value": None if value is None else float(value),
                    }
                )
    return found


def cross_validation(rows, spec, folds=5, group_by=None, fold_column=None):
    if fold_column:
        row_folds = [row[fold_column] for row in rows]
    else:
        row_folds = [fold(key_of(row, group_by or spec["row_id"]), folds, spec.get("seed", 0)) for row in rows]
    found = []
    for held_out in sorted(set(row_folds)) if fold_column else range(folds):
        marked = [
            {**row, "cv_fold": held_out, "is_validation": own == held_out}
            for row, own in zip(rows, row_folds, strict=True)
        ]
        train = [row for row in marked if not row["is_validation"]]
        validation = [row for row in marked if row["is_validation"]]
        found += fit_transform(train, spec) + transform(validation, spec, train)
    return found


def _with_columns(rows, spec, column_of):
    encoded = [dict(row) for row in rows]
    for output in outputs(spec):
        values = column_of(output) if has_levels(output) else [computed(output, row) for row in encoded]
        for row, value in zip(encoded, values, strict=True):
            row[output["name"]] = typed(output, value)
    return encoded


def training_column(output, rows):
    values = {}
    for name, partition in partitions(output, rows).items():
        by_row = {}
        sights = seen_in_training(output, partition.rows)
        for owner, key, sight in zip(partition.owners, partition.keys, sights, strict=True):
            by_row.setdefault(owner, []).append(partition.trained(key, sight))
        values[name] = iter([aggregated(output, own) for own in by_row.values()])
    return [_with_noise(output, row, next(values[partition_name(output, row)])) for row in rows]


def _with_noise(output, row, value):
    if value is None or not output.get("noise"):
        return value
    noise = output["noise"] * normal(key_of(row, output["row_id"]), output["name"], output["seed"])
    return value + noise if output.get("noise_type") == "additive" else value * (1 + noise)


def _served_column(output, rows, train, as_of):
    learned, empty = partitions(output, train), Partition(output, [])
    for row in rows:
        partition = learned.get(partition_name(output, row), empty)
        keys = partition.keys_of(row)
        if partition is empty and output["method"] != "history" and not is_own_number(output):
            yield aggregated(output, [None if stays_null(output, key) else output.get("unseen") for key in keys])
        else:
            sight = seen_by_fit(output, partition.rows, as_of)
            yield aggregated(output, [partition.served(key, sight) for key in keys])


def _timed_column(output, rows, events):
    learned, empty = partitions(output, events), Partition(output, [])
    for row in rows:
        partition = learned.get(partition_name(output, row), empty)
        sight = seen_by_fit(output, partition.rows, row[output["time"]])
        yield aggregated(output, [partition.value(key, sight) for key in partition.keys_of(row)])
