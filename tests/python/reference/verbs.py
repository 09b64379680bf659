"""The public macros that encode rows, as functions of lists of dicts."""

import json

from reference.derived import aggregated
from reference.hashing import fold, normal
from reference.levels import key_of
from reference.outputs import outputs
from reference.partition import Partition, partition_name, partitions, stays_null, typed
from reference.seen import seen_by_fit, seen_in_training

# Equal to no key of a row, since level texts are strings.
UNSEEN_KEY = (object(),)


def fit_transform(rows, spec):
    return _with_columns(rows, spec, lambda output: training_column(output, rows))


def transform(rows, spec, train, as_of=None):
    """`transform` of `rows` with the table that `fit(train, spec, as_of)` gives."""
    return _with_columns(rows, spec, lambda output: _served_column(output, rows, train, as_of))


def point_in_time(rows, spec, events):
    return _with_columns(rows, spec, lambda output: _timed_column(output, rows, events))


def mapping(train, spec, as_of=None):
    """Every column but `level`, whose wording is free. Not for `parent`, whose parents' rows have no set form."""
    found = []
    for output in outputs(spec):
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
        for row, value in zip(encoded, column_of(output), strict=True):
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
        if partition is empty and output["method"] != "history":
            yield aggregated(output, [None if stays_null(output, key) else output.get("unseen") for key in keys])
        else:
            sight = seen_by_fit(output, partition.rows, as_of)
            yield aggregated(output, [partition.served(key, sight) for key in keys])


def _timed_column(output, rows, events):
    """A row of the events is never unseen, so `unseen` plays no part."""
    learned, empty = partitions(output, events), Partition(output, [])
    for row in rows:
        partition = learned.get(partition_name(output, row), empty)
        sight = seen_by_fit(output, partition.rows, row[output["time"]])
        yield aggregated(output, [partition.value(key, sight) for key in partition.keys_of(row)])
