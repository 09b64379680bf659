"""What a change of features does for a model, on rows that took no part in choosing it."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.utils.validation import has_fit_parameter

from dbt_encoders.frames.copies import Positions
from dbt_encoders.search.part import Part, outcomes
from dbt_encoders.search.sample import Floats


class Gain(NamedTuple):
    """The share by which the squared error falls, and the standard error of that."""

    share: float
    error: float

    def exceeds(self, errors: float) -> bool:
        return self.share > errors * self.error


def fitted(model: Any, part: Part, values: Floats, rows: Positions | None = None) -> Any:
    """A copy of `model`, fitted on the part's taught rows, or on some of them."""
    rows = np.arange(part.size) if rows is None else rows
    model, target, weights = clone(model), part.target[rows], {}
    if part.weights is not None and has_fit_parameter(model, "sample_weight"):
        weights = {"sample_weight": part.weights[rows] / part.weights.mean()}
    values = np.where(np.isnan(values[rows]).all(axis=0), 0, values[rows])  # some models refuse an empty column
    return model.fit(values, target.astype(int) if is_classifier(model) else target, **weights)


def predicted(model: Any, part: Part, values: Floats) -> Floats:
    """In the shape of the part's `outcomes`."""
    classes = part.sample.classes
    if not hasattr(model, "predict_proba"):
        return outcomes(np.ravel(model.predict(values)).astype(float), classes)
    shares = np.zeros((len(values), classes))
    shares[:, model.classes_] = model.predict_proba(values)[:, : len(model.classes_)]
    return shares[:, 1:] if classes == 2 else shares


class Judge:
    def __init__(self, model: Any, parts: list[Part]) -> None:
        self.model, self.parts, sample = model, parts, parts[0].sample
        held = np.concatenate([part.held for part in parts])
        self.units = sample.units[held]
        self.weights = np.ones(len(held)) if sample.weights is None else sample.weights[held]
        self.truth = self._centred(outcomes(sample.target[held], sample.classes))
        self.unaided = self._summed(self.truth)

    def errors(self, features: list[Floats]) -> Floats:
        """Each group's or row's squared error, with each part's `features`. Predictions are first scaled to fit best:
        a change must put rows in a better order, and not just temper a model that is too sure."""
        guesses = self._centred(
            np.vstack(
                [
                    predicted(fitted(self.model, part, values), part, values[part.size :])
                    for part, values in zip(self.parts, features, strict=True)
                ]
            )
        )
        shared, spread = (self.weights @ (guesses * other).sum(axis=1) for other in (self.truth, guesses))
        return self._summed(self.truth - guesses * (shared / spread if shared > 0 else 0))

    def _centred(self, values: Floats) -> Floats:
        return np.asarray(values - np.average(values, axis=0, weights=self.weights))

    def _summed(self, misses: Floats) -> Floats:
        sums = np.bincount(self.units, self.weights * (misses**2).sum(axis=1))
        return np.asarray(sums[np.unique(self.units)], float)


def gain(before: Floats, after: Floats) -> Gain:
    total = before.sum() or 1.0
    return Gain((before - after).sum() / total, (before - after).std() * np.sqrt(len(before)) / total)
