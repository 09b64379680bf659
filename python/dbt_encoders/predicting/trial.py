"""Tries a translation beside its library, so that no setting or version that we do not know gives a wrong number."""

import warnings
from typing import Any

import numpy as np

from dbt_encoders.predicting.model import Floats, Model, Slope, Term, refuse

ROWS = 64


def check(model: Model, steps: list[Any], count: int) -> None:
    """`steps` are those after the encoder, which gives `count` columns."""
    rows = _rows(model, count)
    with warnings.catch_warnings(action="ignore"):  # that the columns have no names
        given = rows.copy()
        for step in steps[:-1]:
            given = step.transform(given)
        last = steps[-1]
        theirs = last.predict_proba(given) if hasattr(last, "classes_") else last.predict(given)
        ours = _predictions(model, rows)
    theirs = np.reshape(theirs, (ROWS, -1))[:, -ours.shape[1] :]
    if not np.allclose(ours, theirs, rtol=1e-6, atol=1e-6):
        refuse(last, "these settings", "Its own predictions differ from those of its trees or slopes")


def _rows(model: Model, count: int) -> Floats:
    """Values on thresholds and just above them, and NULLs where they are allowed."""
    choices: list[list[float]] = [[0.0] for _ in range(count)]
    takes_null = [model.takes_nulls] * count
    for part in model.parts():
        if isinstance(part, Slope):
            choices[part.column] += [part.centre + way * 0.1 / part.slope for way in (-1, 1)]
            takes_null[part.column] = part.if_null is not None
        elif abs(part.threshold) < 1e38:
            choices[part.column] += [part.threshold, np.nextafter(part.threshold, np.inf)]
    draw = np.random.default_rng(0)
    rows = np.column_stack([draw.choice(own, ROWS) for own in choices])
    return np.where((draw.random(rows.shape) < 0.1) & takes_null, np.nan, rows)


def _predictions(model: Model, rows: Floats) -> Floats:
    def score(terms: list[Term], row: list[float]) -> float:
        return float(np.array([_value(term, row) for term in terms], f"float{model.bits}").cumsum()[-1])

    scores = np.array([[score(terms, row) for terms in model.scores] for row in rows.tolist()])
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    links = {
        "identity": scores,
        "exp": np.exp(scores),
        "logistic": 1 / (1 + np.exp(-scores)),
        "softmax": powers / powers.sum(axis=1, keepdims=True),
    }
    predictions: Floats = links[model.link]
    return predictions


def _value(term: Term, row: list[float]) -> float:
    while not isinstance(term, float):
        value = row[term.column]
        if isinstance(term, Slope):
            return term.slope * (value - term.centre) if value == value else term.if_null or 0.0
        term = term.left if (value <= term.threshold if value == value else term.null_goes_left) else term.right
    return term
