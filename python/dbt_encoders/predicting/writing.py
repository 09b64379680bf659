"""The function that users call."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from dbt_encoders.frames.encoder import FrameEncoder
from dbt_encoders.predicting import encoding, folder, jinja, templates, terms, trial
from dbt_encoders.predicting.folding import fold
from dbt_encoders.predicting.libraries import model_of
from dbt_encoders.predicting.model import Model, Slope
from dbt_encoders.runner.runner import macros


def write_dbt(
    pipeline: Any,
    project: str | os.PathLike[str],
    *,
    name: str,
    train: str,
    score: str,
    target: str | None = None,
    row_id: str | Sequence[str] | None = None,
    events: Mapping[str, str] | None = None,
    period: str | None = None,
) -> list[Path]:
    """Write a fitted pipeline into a dbt project, whose model `<name>_predictions` then needs no Python.

    >>> write_dbt(pipeline, "my_project", name="churn", train="ref('train')", score="ref('new_rows')",
    ...           target="churned", row_id="order_id")

    Parameters
    ----------
    pipeline : sklearn.pipeline.Pipeline
        `FrameEncoder`, then any `SimpleImputer` and `StandardScaler`, and then LightGBM, XGBoost, scikit-learn's
        histogram gradient boosting, or a linear or logistic model.
    project : path
        The folder of dbt_project.yml. No file that someone else wrote or edited is overwritten.
    name : str
        How the names of the models and macros begin.
    train, score : str
        The rows that the pipeline was fitted on and the rows to score, each as a `ref` or a `source`.
    target : str, default=None
        The column of `train` that holds `y`. By default, the spec's.
    row_id : str or list of str, default=None
        The columns that identify a row, which stand beside its prediction. By default, the spec's.
    events : dict, default=None
        A `ref` or a `source` for each table of the spec's `events`.
    period : str, default=None
        The column of `score` that says which night it is. With it, fits and features are logged, and a night that
        differs from the last ones publishes nothing.

    Returns the paths of the files.
    """
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,39}", name):
        raise ValueError(f"name must be a letter and then up to 39 letters, digits or _, and is {name!r}.")
    macro_folder, model_folder = folder.folders_of(project)
    encoder, steps = _steps(pipeline)
    ids, codes = _row_id(encoder, row_id), encoding.codes_of(encoder)
    spec = encoding.spec_of(encoder, target, ids, bool(codes))
    train, score = _relation("train", train), _relation("score", score)
    fields = _fields(encoder, spec, bool(codes), name, train, score, events or {}, period)

    features = [str(each) for each in encoder.get_feature_names_out()]
    model = model_of(steps[-1])
    fold(steps[:-1], len(features), model)
    trial.check(model, steps, len(features))
    aliases = [terms.alias(*each) for each in enumerate(features)]
    estimator, says = _outputs(steps[-1], model, spec)
    estimator |= {"row_id": ids, "inputs": _inputs(model, spec, features, aliases), "units": encoding.units_of(encoder)}

    texts = {"fit.sql": templates.FIT, "features.sql": templates.FEATURES} | (templates.NIGHTLY if period else {})
    models = {ending: Template(text).substitute(fields) for ending, text in texts.items()}
    models |= _predictions(name, terms.in_parts(model.scores, aliases), says, period is not None)
    values: dict[str, tuple[str, Any]] = {
        "spec": ("The encodings. You may add outputs, but those that the model reads must stay as they are.", spec),
        "estimator": ("What the model gives, and what each of its inputs meant when it was trained.", estimator),
    }
    if codes:
        values["codes"] = (f"The codes and edges that the model knows: {', '.join(encoding.CODE_COLUMNS)}.", codes)
    files = {model_folder / name / f"{name}_{ending}": text for ending, text in models.items()} | {
        macro_folder / name / f"{name}_{ending}.sql": jinja.macro(f"{name}_{ending}", *each)
        for ending, each in values.items()
    }
    if period is not None:
        key = ", ".join(f"tonight.{jinja.column(each, spec)}" for each in dict.fromkeys([*ids, period]))
        test = Template(templates.EACH_ROW_ONCE).substitute(name=name, ids=key)
        files[macro_folder / name / f"{name}_has_each_row_once.sql"] = test
    earlier = [path for each in (macro_folder, model_folder) for path in (each / name).glob(f"{name}_*.*")]
    folder.write(files, filter(Path.is_file, earlier))
    return list(files)


def _steps(pipeline: Any) -> tuple[FrameEncoder, list[Any]]:
    if type(pipeline) is not Pipeline:
        raise ValueError(f"write_dbt takes a Pipeline, and was given {type(pipeline).__name__}.")
    first, *others = [step for _, step in pipeline.steps if step not in (None, "passthrough")] or [None]
    if type(first) is not FrameEncoder or not others:
        kinds = ", ".join(type(step).__name__ for step in [first, *others])
        raise ValueError(f"The pipeline must start with FrameEncoder and end with a model. It holds {kinds}.")
    for step in (first, others[-1]):
        check_is_fitted(step)
    return first, others


def _row_id(encoder: FrameEncoder, given: str | Sequence[str] | None) -> list[str]:
    named = given or (None if encoder._fitted.position_id else encoder.spec_.get("row_id"))
    if not named:
        raise ValueError("Pass row_id, the column that identifies a row. In the warehouse, rows have no position.")
    return [named] if isinstance(named, str) else list(named)


def _relation(argument: str, given: Any) -> str:
    if not isinstance(given, str) or not re.fullmatch(r"\w+\(.*\)", call := given.strip("{} ")):
        raise ValueError(f"""{argument} must be a call such as "ref('orders')", and is {given!r}.""")
    return call


def _fields(
    encoder: FrameEncoder,
    spec: dict[str, Any],
    has_codes: bool,
    name: str,
    train: str,
    score: str,
    events: Mapping[str, str],
    period: str | None,
) -> dict[str, str]:
    """What the templates are filled with."""
    if not isinstance(events, Mapping) or set(events) != set(spec.get("events", [])):
        raise ValueError(f"events must map each table of the spec to a ref or a source: {[*spec.get('events', [])]}.")
    tables = ", ".join(f"{jinja.literal(table)}: {_relation('events', each)}" for table, each in events.items())
    passed = f",\n    events={{{tables}}}" if events else ""
    as_of = encoding.as_of(encoder, spec, train, score, period is not None)
    previous = f", previous={f'{name}_codes()' if has_codes else 'false'}"
    fields = {"name": name, "train": train, "score": score, "events": passed}
    fields["as_of"] = f"{{% set as_of -%}}\n{as_of}\n{{%- endset %}}\n" if as_of else ""
    fields["fit_arguments"] = ", as_of=as_of" * bool(as_of) + previous * (spec.get("codes") == "kept") + passed
    if period is not None:
        fields["period"] = jinja.literal(period)
        fields["period_in_yaml"] = json.dumps(period if period.isidentifier() else f"{{{{ {fields['period']} }}}}")
    return fields


def _outputs(last: Any, model: Model, spec: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """What the estimator gives, and the same in words. The spec's `positive` may name the first of two classes."""
    classes, link = list(map(_plain, getattr(last, "classes_", []))), model.link
    names: list[str | None] = ["prediction"]
    gives = "probability of the positive class" if classes else "prediction"
    if len(classes) > 2:
        names, gives = [f"prediction_{each}" for each in classes], "probability of each class"
    elif classes and link == "softmax":
        names = [*names, None] if spec.get("positive") == classes[0] else [None, *names]
    elif classes and spec.get("positive") == classes[0]:
        link = "one_minus_logistic"
    return {"outputs": names, "link": link, "bits": model.bits}, f"{type(last).__name__}'s {gives}"


def _plain(label: Any) -> Any:
    label = label.item() if hasattr(label, "item") else label
    return int(label) if isinstance(label, float) and label.is_integer() else label


def _inputs(model: Model, spec: dict[str, Any], features: list[str], aliases: list[str]) -> list[dict[str, Any]]:
    meanings, parts = macros()._meanings(macros()._read_spec(spec)), list(model.parts())
    needed = {part.column for part in parts if isinstance(part, Slope) and part.if_null is None}
    return [
        {"alias": aliases[at], "name": features[at], "meaning": meanings.get(features[at].lower())}
        | ({"not_null": True} if at in needed else {})
        for at in sorted({part.column for part in parts})
    ]


def _predictions(name: str, parts: list[list[list[str]]], says: str, is_nightly: bool) -> dict[str, str]:
    """A long model is several, each of which goes on from the sums of the one before."""
    models, relation = {}, f"{name}_features"
    for number, scores in enumerate(parts, 1):
        ending = "predictions" if number == len(parts) else f"part_{number}"
        models[f"{ending}.sql"] = Template(templates.PREDICTIONS).substitute(
            name=name,
            says=says
            + ("." if len(parts) == 1 else f", part {number} of {len(parts)}.")
            + " Each list adds up to a score.",
            depends_on=f"-- depends_on: {{{{ ref('{name}_recent') }}}}\n" * is_nightly,
            relation=relation,
            part=f"part={number}, parts={len(parts)}, " * (len(parts) > 1) + "terms=",
            terms="\n".join("[\n" + "".join(f"'{sql}',\n" for sql in own) + "]," for own in scores),
        )
        relation = f"{name}_{ending}"
    return models
