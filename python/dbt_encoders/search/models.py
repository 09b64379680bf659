"""The model that judges a search."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.utils import get_tags

from dbt_encoders.search.sample import Sample, floats
from dbt_encoders.search.trees import boosted_trees


def is_wanted(given: Any) -> bool:
    """Whether `FrameEncoder`'s argument `search` asks for one."""
    if isinstance(given, bool | np.bool_ | None):
        return bool(given)
    if (
        isinstance(given, type)
        or not hasattr(given, "__sklearn_tags__")
        or not (is_classifier(given) or is_regressor(given))
    ):
        raise ValueError(f"search must be True, False, or a scikit-learn classifier or regressor, and is {given!r}.")
    return True


def judge_for(given: Any, sample: Sample, spec: Mapping[str, Any]) -> tuple[Any, Sample]:
    """The model, and the sample with the target as that model takes it. The user's own is never changed."""
    if isinstance(given, bool | np.bool_):
        return boosted_trees(sample.classes), sample
    if is_classifier(given) and not sample.classes:
        raise ValueError(
            f"search is a classifier, {given!r}, but y holds numbers. Give a regressor, or a y of classes."
        )
    if is_regressor(given) and sample.classes > 2:
        try:
            sample = dataclasses.replace(sample, target=floats(sample.rows[spec["target"]]), classes=0)
        except pa.ArrowInvalid:
            raise ValueError(f"search is a regressor, {given!r}, but y holds classes. Give a classifier.") from None
    unseeded = [name for name, value in given.get_params().items() if name.endswith("random_state") and value is None]
    return clone(given).set_params(**dict.fromkeys(unseeded, 0)), sample


def takes_gaps(model: Any) -> bool:
    return bool(get_tags(model).input_tags.allow_nan)
