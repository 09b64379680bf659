"""What a `y` of classes adds to a spec."""

from typing import Any

import narwhals.stable.v2 as nw
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.values import is_text

MOST_CLASSES = 20
MOST_OUTPUTS = 500


def is_categorical(y: Any) -> bool:
    if isinstance(y, pa.Array | pa.ChunkedArray):
        return bool(pa.types.is_dictionary(y.type))
    series = nw.from_native(y, series_only=True, pass_through=True)
    kind = series.dtype if isinstance(series, nw.Series) else getattr(y, "dtype", None)
    return isinstance(kind, nw.Categorical | nw.Enum) or str(kind) == "category"


def labels_of(target: pa.ChunkedArray, categorical: bool, may_be_codes: bool) -> list[Any]:
    """The commonest first, or none for a target of numbers. A few integers `may_be_codes`, as scikit-learn makes."""
    is_coded = may_be_codes and pa.types.is_integer(target.type)
    if not (is_text(target.type) or categorical or is_coded):
        return []
    counts = pc.value_counts(target.drop_null())
    if not (is_text(target.type) or categorical or 3 <= len(counts) <= MOST_CLASSES):
        return []
    labels = [each["values"] for each in sorted(counts.to_pylist(), key=lambda each: (-each["counts"], each["values"]))]
    return [] if set(labels) <= {0, 1} else labels


def with_labels(
    spec: dict[str, Any], labels: list[Any], has_mean: bool, entries: list[dict[str, Any]]
) -> dict[str, Any]:
    """`entries` has each entry's number of `outputs`, and whether it `takes` the spec's target. With `has_mean` the
    labels may be amounts too, so each such entry stands twice: an entry that names its target takes no classes."""
    if len(labels) <= 2:
        return spec | {"positive": max(labels)}
    encoders, plain, each_class = [], 0, 0
    for entry, found in zip(spec["encoders"], entries, strict=True):
        statistic = entry.get("statistic", "mean")
        is_of_amounts = statistic not in ("mean", "woe") or "prior" in entry or "monotonic" in entry
        if found["takes"] and has_mean and statistic != "woe":
            encoders.append(entry | {"target": spec["target"]})
            plain += found["outputs"]
        if not found["takes"]:
            encoders.append(entry)
            plain += found["outputs"]
        elif not (has_mean and is_of_amounts):
            encoders.append(entry)
            each_class += found["outputs"]
    room = (MOST_OUTPUTS - plain) // max(each_class, 1)
    if not each_class or room < 1:
        return spec
    return spec | {
        "encoders": encoders,
        "classes": sorted(labels if len(labels) <= room else labels[: min(room, MOST_CLASSES)]),
    }
