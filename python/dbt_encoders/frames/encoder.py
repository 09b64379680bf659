"""The class that users call."""

import copy
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from dbt_encoders.frames import pickling
from dbt_encoders.frames.database import connection, result, steps
from dbt_encoders.frames.dates import date_styles, with_styles
from dbt_encoders.frames.fitted import HELPERS, Fitted
from dbt_encoders.frames.frame import Frame, as_kind, as_output
from dbt_encoders.frames.plotting import plot
from dbt_encoders.frames.proposed import proposed
from dbt_encoders.frames.texts import warn_of_unread
from dbt_encoders.frames.training import Training, event_tables, name_for
from dbt_encoders.frames.values import is_number, is_text
from dbt_encoders.runner.roles import TARGETS
from dbt_encoders.runner.runner import TRAIN
from dbt_encoders.search.models import is_wanted
from dbt_encoders.serving.dates import with_dates

KEEP = ("numbers", "all", "none")


class FrameEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Encodes a data frame with the SQL that dbt would run for the same spec, on an embedded DuckDB.

    >>> spec = {"encoders": [{"method": "out_of_fold", "columns": ["city", "device"]}]}
    >>> model = make_pipeline(FrameEncoder(spec), LGBMClassifier()).fit(X, y)

    X is a pandas or Polars frame, an Arrow table or a 2-D array, and the result is of the same kind. No training row
    sees its own target, so `fit_transform` differs from what new rows get. `transform` knows training rows by
    their contents, and gives them `fit_transform`'s values.

    Parameters
    ----------
    spec : dict, default=None
        The encodings, as in dbt. By default the macro `propose` chooses them. A spec needs no `target` if `y` is
        passed, and no `row_id`: a row's position from 1 is then its id, which its copies share.
    keep : {"numbers", "all", "none"}, default="numbers"
        The columns that come before the outputs. "numbers" are those of the spec's `keep`. Where it has none, they are
        the numeric and boolean ones that are not encoded, and are no target, weight, id, fold or time. "all" is every
        column but the targets.
    as_of : date, datetime, str or number, default=None
        The time at which the fit stands. By default, just after the latest training time.
    events : dict of frames, default=None
        The tables that the spec's `events` name. Without a spec, features are proposed from them.
    propose : dict, default=None
        Without a spec, arguments for the macro `propose`, such as {"group_by": "patient"}.
    search : bool or estimator, default=False
        Without a spec, go on from the proposal to ratios, group means, crosses and counts, where they help a model on
        held-out rows. That model is scikit-learn's gradient boosting, or the classifier or regressor given here.
    allow_leak : bool, default=False
        Every row gets what a new row would, even a training row or one from before the fit.

    Attributes
    ----------
    spec_ : dict
        The spec in force, ready for dbt.
    proposal_ : str or None
        A spec that was proposed, as YAML with the reason for each choice.
    as_of_ : date, datetime, number or None
        The time at which the fit stands.
    """

    __module__ = "dbt_encoders"  # pickles name the class by its public path

    def __init__(
        self,
        spec: Mapping[str, Any] | None = None,
        *,
        keep: str = "numbers",
        as_of: Any = None,
        events: Mapping[str, Any] | None = None,
        propose: Mapping[str, Any] | None = None,
        search: Any = False,
        allow_leak: bool = False,
    ) -> None:
        self.spec = spec
        self.keep = keep
        self.as_of = as_of
        self.events = events
        self.propose = propose
        self.search = search
        self.allow_leak = allow_leak

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn what new rows get. Of two labels in `y` the later counts as 1. More, or a few integers, are classes."""
        self._fit(Frame(X), y, sample_weight, encode=False)
        return self

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """Fit, and give the training rows encodings that never saw their own targets."""
        frame = Frame(X)
        return self._output(frame, self._fit(frame, y, sample_weight, encode=True), warns=self.spec is not None)

    def transform(self, X: Any) -> Any:
        """Encode rows. Their columns are found by name, in any order."""
        frame = self._frame(X)
        return self._output(frame, self._fitted.transform(frame, self.events, self.allow_leak))

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """The kept columns, and then the outputs in the spec's order."""
        check_is_fitted(self)
        names = self._fitted.names
        given = names if input_features is None else [str(name) for name in input_features]
        if len(given) != len(names):
            raise ValueError(f"input_features should have length equal to the {len(names)} features, not {len(given)}.")
        if given != names and hasattr(self, "feature_names_in_"):
            raise ValueError("input_features is not equal to feature_names_in_.")
        kept = [given[names.index(name)] for name in self._kept["kept"]]
        return np.array(kept + self._fitted.runner.outputs, dtype=object)

    def mapping(self) -> Any:
        """The look-up that `transform` applies, with a row for each output and level."""
        check_is_fitted(self)
        table = self._fitted.select("mapping")
        order = [("encoding", "ascending"), ("train_rows", "descending"), ("lookup_key", "ascending")]
        return as_kind(table.sort_by(order), self._fitted.kind)

    def report(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """One row for each output, to judge it by. It learns from X, and leaves the fit as it is."""
        frame = Frame(X)
        spec = getattr(self, "_proposal", None) if self.spec is None else self.spec
        if spec is None:
            spec = proposed(frame, y, self.propose, self.events, self.search, sample_weight)["spec"]
        else:
            spec = _with_own_id(spec, frame)
        training = Training(spec, frame, y, sample_weight, is_judged=True)
        judged = [training.spec[option] for option in ("target", "weight") if option in training.spec]
        tables = {TRAIN: training.table(*judged)} | event_tables(training.runner, self.events)
        with connection(**tables) as db, steps(1) as step:
            step("report")
            return as_kind(result(db, training.runner.sql("report")), frame.kind)

    def drift(self, X: Any) -> Any:
        """One row for each output, with how far X has moved from the training rows."""
        frame = self._frame(X)
        return as_kind(self._fitted.select("drift", frame), frame.kind)

    def explain(self, row: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
        """For one new row, as a dict or a pandas row: each output's value, and where it comes from."""
        check_is_fitted(self)
        values = with_dates(row, date_styles(self._fitted.styles, self._fitted.types.schema))
        encoder = self._fitted.leaking_encoder if self.allow_leak else self._fitted.encoder
        return encoder.explain({str(name): value for name, value in values.items()})

    def plot(self, output: str, ax: Any = None) -> Any:
        """Draw each level's training rows and value for one output. Returns matplotlib's axes."""
        check_is_fitted(self)
        if output not in self._fitted.runner.outputs:
            raise ValueError(f"There is no output {output!r}. The outputs are {self._fitted.runner.outputs}.")
        return plot(self._fitted.select("mapping"), output, ax)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the JSON Lines that `Encoder.load` reads."""
        check_is_fitted(self)
        with connection() as db:
            styles = date_styles(self._fitted.styles, self._fitted.types.schema)
            db.register("export", with_styles(self._fitted.select("export"), styles))
            db.execute("copy export to ? (format json, compression none)", [str(Path(path).expanduser().absolute())])

    def _fit(self, frame: Frame, y: Any, sample_weight: Any, encode: bool) -> pa.Table:
        if self.keep not in KEEP:
            raise ValueError(f"keep must be one of {KEEP}, and is {self.keep!r}.")
        if not len(frame):
            raise ValueError("X has 0 samples, so there is nothing to learn from.")
        for name, is_given in {"propose": self.propose, "search": is_wanted(self.search)}.items():
            if self.spec is not None and is_given:
                raise ValueError(
                    f"`{name}` says how to choose a spec, and there is one already. Give only one of the two."
                )
        found = (
            proposed(frame, y, self.propose, self.events, self.search, sample_weight)
            if self.spec is None
            else {"spec": _with_own_id(self.spec, frame)}
        )
        self._proposal, self.proposal_ = found["spec"], found.get("yaml")
        dropped = [name for name, kind in found.get("kinds", {}).items() if kind in ("leak", "id", "excluded")]
        training = Training(self._proposal, frame, y, sample_weight, is_judged=False)
        kept = [name for name in _kept_columns(training, self.keep) if name not in dropped]
        self._fitted, outputs = Fitted.learn(training, self.as_of, self.events, encode, kept)
        self._kept: dict[str, Any] = {"kept": kept, "as_numbers": self.keep == "numbers"}
        self.spec_, self.as_of_ = copy.deepcopy(training.spec), self._fitted.as_of
        self.n_features_in_ = len(frame.names)
        self.__dict__.pop("feature_names_in_", None)
        if frame.has_names:
            self.feature_names_in_ = np.array(frame.names, dtype=object)
        return outputs

    def _output(self, frame: Frame, outputs: pa.Table, warns: bool = True) -> Any:
        for output, name in self._fitted.runner.described["numbers"].items():
            if warns and is_text(frame.column(name).type):  # a proposal has warned of the training rows
                warn_of_unread(name, frame.column(name), outputs[output])
        wanted = getattr(self, "_sklearn_output_config", {}).get("transform", get_config()["transform_output"])
        return as_output(frame.beside(outputs=outputs, **self._kept), wanted)

    def _frame(self, X: Any) -> Frame:
        check_is_fitted(self)
        return Frame(X, self._fitted.names)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"_format": pickling.FORMAT}
        if "feature_names_in_" in state:
            state["feature_names_in_"] = list(self.feature_names_in_)
        if "_fitted" in state:
            state |= {
                "_fitted": pickling.packed(self._fitted),
                "events": pickling.read_events(self._fitted, self.events),
            }
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update({"propose": None, "search": False, "allow_leak": False} | state)  # format 1 lacks them
        pickling.check_format(self.__dict__.pop("_format"))
        if "feature_names_in_" in state:
            self.feature_names_in_ = np.array(state["feature_names_in_"], dtype=object)
        if "_fitted" in state:
            self._fitted, self.events = pickling.unpacked(state["_fitted"]), pickling.with_tables(self.events)


def _with_own_id(spec: Any, frame: Frame) -> Any:
    """A `spec_` names the id that a fit made for its rows. Where X lacks that column, this fit makes it again."""
    is_made = isinstance(spec, Mapping) and spec.get("row_id") == name_for(frame, None, "row_id")
    return {key: value for key, value in spec.items() if key != "row_id"} if is_made else spec


def _kept_columns(training: Training, keep: str) -> list[str]:
    frame, runner = training.frame, training.runner
    if keep == "numbers" and "keep" in runner.spec:
        names = list(map(frame.need, runner.rows.where(option="keep").named()))
        if copies := [name for name in names if name in training.copies_of_y]:
            raise ValueError(f"`keep` lists {copies[0]!r}, which is the target y.")
        return names
    left_out = [*runner.rows.named(*TARGETS), *training.copies_of_y]
    left_out += runner.described["keys"] + runner.rows.named("weight", *HELPERS) if keep == "numbers" else []
    dropped = set(map(frame.find, left_out))
    kept = [name for name in frame.names if name not in dropped and keep != "none"]
    if keep == "numbers":
        kept = [name for name, column in frame.readable(kept).items() if is_number(column.type)]
    if clash := [name for name in kept if name in runner.outputs]:
        raise ValueError(f"The output {clash[0]!r} is already a column of X. Drop it, or give its entry a `suffix`.")
    return kept
