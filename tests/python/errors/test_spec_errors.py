"""A wrong spec stops `dbt parse`, naming the model, the entry, what was received and what is allowed."""

import pytest
from harness import ENGINE, Jinja, Model, Table, call, macro

from dbt_encoders import Compiler

TRAIN = Table({"id": "integer", "city": "text", "y": "integer"}, [(1, "Oslo", 1)])
METHODS = ["count", "labelcount", "label", "one_hot", "target_mean", "leave_one_out", "out_of_fold", "past_only"]


def spec(method="count", top_level=None, without=None, **options):
    """A good entry, then the entry under test."""
    encoders = [{"method": "label", "columns": ["shop"]}, {"method": method, "columns": ["city"], **options}]
    whole = {"target": "y", "row_id": "id", "encoders": encoders, **(top_level or {})}
    return {key: value for key, value in whole.items() if key != without}


def past(**options):
    return spec("past_only", time="day", **({} if "known_at" in options else {"delay": 0}) | options)


def columns(count):
    return [f"c{number}" for number in range(count)]


# The spec, and what its message must hold beside the model's name.
WRONG_ENTRIES = {
    "unknown method": (spec("hashing"), ["'hashing'", *METHODS]),
    "unknown option": (spec("target_mean", smothing=1), ["'smothing'", "Allowed", "smoothing"]),
    "no columns": (
        spec(top_level={"encoders": [{"method": "label", "columns": ["a"]}, {"method": "count"}]}),
        ["`columns`"],
    ),
    "empty columns": (spec(columns=[]), ["`columns`", "[]", "Allowed"]),
    "column twice in a cross": (spec(columns=[["city", "city"]]), ["['city', 'city']", "different"]),
    "smoothing on count": (spec(smoothing=1), ["'smoothing'", "Allowed", "scale"]),
    "folds on target_mean": (spec("target_mean", folds=3), ["'folds'", "Allowed", "prior"]),
    "min_count on past_only": (past(min_count=2), ["'min_count'", "Allowed", "window"]),
    "auto on leave_one_out": (spec("leave_one_out", smoothing="auto"), ["auto", "out_of_fold", "a number"]),
    "per_level on past_only": (past(smoothing="per_level"), ["per_level", "out_of_fold", "a number"]),
    "fold_column and folds": (spec("out_of_fold", fold_column="f", folds=3), ["`fold_column`", "`folds`"]),
    "fold_column and group_by": (spec("out_of_fold", fold_column="f", group_by="g"), ["`fold_column`", "`group_by`"]),
    "levels and top": (spec("one_hot", levels=["a"], top=2), ["`levels`", "`top`"]),
    "delay and known_at": (past(delay={"days": 1}, known_at="k"), ["`delay`", "`known_at`"]),
    "positive and classes": (spec("target_mean", positive=1, classes=[1, 2]), ["`positive`", "`classes`"]),
    "woe and prior": (spec("target_mean", statistic="woe", smoothing="laplace", prior=0.5), ["woe", "`prior`"]),
    "laplace of a mean": (spec("target_mean", smoothing="laplace"), ["laplace", "woe"]),
    "woe and per_level": (spec("target_mean", statistic="woe", smoothing="per_level"), ["per_level", "auto"]),
    "two kinds of duration": (past(delay=3, window={"days": 7}), ["`delay` is 3", "{'days': 7}", "Allowed"]),
    "no target": (spec("leave_one_out", without="target"), ["`target` is missing"]),
    "folds without row_id": (spec("out_of_fold", without="row_id"), ["`row_id`", "`group_by`"]),
    "noise without row_id": (spec("target_mean", noise=0.1, without="row_id"), ["`noise`", "`row_id`"]),
    "noise_type without noise": (spec("target_mean", noise_type="additive"), ["`noise_type`", "`noise`"]),
    "no time": (spec("past_only"), ["`time` is missing", "timestamp"]),
    "no levels": (spec("one_hot"), ["levels", "top"]),
    "one fold": (spec("out_of_fold", folds=1), ["`folds` is 1", "from 2"]),
    "half a fold": (spec("out_of_fold", folds=2.5), ["`folds` is 2.5", "whole"]),
    "max_cross 4": (spec(max_cross=4), ["`max_cross` is 4", "2 to 3"]),
    "min_count 0": (spec(min_count=0), ["`min_count` is 0", "1 or more"]),
    "top 0": (spec("one_hot", top=0), ["`top` is 0", "1 or more"]),
    "negative smoothing": (spec("target_mean", smoothing=-1), ["`smoothing` is -1", "0 or more"]),
    "flat sigmoid": (spec("target_mean", smoothing={"inflection": 1, "steepness": 0}), ["'steepness': 0", "above 0"]),
    "half a sigmoid": (spec("target_mean", smoothing={"inflection": 1}), ["{'inflection': 1}", "steepness"]),
    "negative noise": (spec("target_mean", noise=-0.1), ["`noise` is -0.1", "0 or more"]),
    "infinite prior": (spec("target_mean", prior=float("inf")), ["`prior` is inf", "a number"]),
    "nan smoothing": (spec("target_mean", smoothing=float("nan")), ["`smoothing` is nan", "a number"]),
    "text unseen": (spec(unseen="zero"), ["'zero'", "a number", "null"]),
    "fractional code": (spec("labelcount", unseen=0.5), ["`unseen` is 0.5", "whole"]),
    "unknown scale": (spec(scale="min"), ["'min'", "max, total, log"]),
    "unknown order": (spec("labelcount", order="up"), ["'up'", "ascending"]),
    "unknown ties": (spec("labelcount", ties="first"), ["'first'", "share"]),
    "unknown nulls": (spec(nulls="drop"), ["'drop'", "level, keep"]),
    "unknown statistic": (spec("target_mean", statistic="median"), ["'median'", "woe"]),
    "unknown noise_type": (spec("target_mean", noise=0.1, noise_type="pink"), ["'pink'", "additive"]),
    "unknown unit": (past(delay={"months": 1}), ["months", "weeks", "seconds"]),
    "negative delay": (past(delay={"days": -1}), ["{'days': -1}", "0 or more"]),
    "empty window": (past(window=0), ["`window` is 0", "above 0"]),
    "no classes": (spec("target_mean", classes=[]), ["`classes` is []", "a list of values"]),
    "one name twice": (spec("label", columns=["shop"]), ["shop_label_encoded", "entry 1", "`suffix`"]),
    "one name in two cases": (spec("label", columns=["SHOP"]), ["SHOP_label_encoded", "entry 1", "letter case"]),
    "target as a feature": (spec(columns=["Y"]), ["target `Y`", "feature"]),
    "target in a cross": (spec("target_mean", columns=[["city", "y"]]), ["target `y`", "feature"]),
    "own target as a feature": (spec("target_mean", target="city"), ["target `city`", "feature"]),
    "501 outputs": (spec(columns=columns(500)), ["501", "at most 500"]),
    "classes past the limit": (
        spec("target_mean", columns=columns(50), classes=list(range(10))),
        ["501", "at most 500"],
    ),
    # 400 + 79,800 + 10,586,800 and the good entry's one: making them first would take hours.
    "millions of crosses": (spec(columns=columns(400), max_cross=3), ["10667001", "at most 500", "`max_cross`"]),
    "YAML's on": (spec(columns=Jinja("fromyaml('[on]')")), ["True", "YAML", "quotes"]),
    "YAML's 1e-3": (spec("target_mean", noise=Jinja("fromyaml('1e-3')")), ["'1e-3'", "YAML", "0.001"]),
}
WRONG_SPECS = {
    "not a dict": ("churn", ["'churn'", "a dict"]),
    "missing var": (None, ["null", "var()"]),
    "unknown key": (spec(top_level={"taget": "y"}), ["'taget'", "Allowed", "target", "partition_by"]),
    "no encoders": (spec(without="encoders"), ["`encoders`", "a list"]),
    "empty encoders": (spec(top_level={"encoders": []}), ["`encoders` is []", "a list"]),
    "entry as text": (spec(top_level={"encoders": ["count"]}), ["entry 1", "'count'", "method, columns"]),
    "fractional seed": (spec(top_level={"seed": 1.5}), ["`seed` is 1.5", "whole"]),
    "quote as text": (spec(top_level={"quote": "yes"}), ["`quote` is 'yes'", "true or false"]),
    "two targets": (spec(top_level={"target": ["y", "z"]}), ["['y', 'z']", "a column name"]),
    "positive and classes in the spec": (spec(top_level={"positive": 1, "classes": [1]}), ["`positive`", "`classes`"]),
    "target as a partition": (spec(top_level={"partition_by": "y"}), ["`partition_by`", "target `y`"]),
    "all problems at once": (spec(scale="min", nulls="drop", top_level={"seed": "a"}), ["'min'", "'drop'", "'a'"]),
}
WRONG_CALLS = {
    **{
        name: (call("fit_transform", TRAIN, wrong), ["entry 2", *parts])
        for name, (wrong, parts) in WRONG_ENTRIES.items()
    },
    **{name: (call("fit", TRAIN, wrong), parts) for name, (wrong, parts) in WRONG_SPECS.items()},
    "window without as_of": (call("fit", TRAIN, past(window={"days": 7})), ["entry 2", "window", "as_of"]),
    "no fitted table": (call("transform", TRAIN, spec()), ["`fitted`", "ref()"]),
    "arguments swapped": (call("fit", spec(), TRAIN), ["Allowed"]),
    "validating past_only": (call("cross_validation", TRAIN, past()), ["entry 2", "past_only"]),
    "validating groups by row": (
        call("cross_validation", TRAIN, spec("out_of_fold", group_by="g")),
        ["entry 2", "group_by"],
    ),
    "validating without row_id": (call("cross_validation", TRAIN, spec(without="row_id")), ["row_id", "group_by"]),
    "validating one fold": (call("cross_validation", TRAIN, spec(), folds=1), ["`folds` is 1", "from 2"]),
    "fractions short of 1": (call("split", "id", {"a": 0.5, "b": 0.4}), ["0.4", "sum to 1"]),
    "negative fraction": (call("split", "id", {"a": 1.5, "b": -0.5}), ["-0.5", "above 0"]),
    "fold into one": (call("fold", "id", folds=1), ["`folds` is 1", "from 2"]),
    "seed as text": (call("fold", "id", seed="x"), ["`seed` is 'x'", "whole"]),
}
# A parse stops at its first error, so each of these costs a dbt call: one for each macro and each round of checks.
PARSED = {
    "fit": (call("fit", TRAIN, spec("hashing")), "'hashing'"),
    "fit_transform": (call("fit_transform", TRAIN, spec("out_of_fold", without="row_id")), "`row_id`"),
    "transform": (call("transform", TRAIN, spec(columns=["y"]), fitted=TRAIN), "target `y`"),
    "mapping": (call("mapping", TRAIN, spec("label", columns=["shop"])), "shop_label_encoded"),
    "summarize": (call("summarize", TRAIN, spec(columns=columns(400), max_cross=3), "day"), "at most 500"),
    "fit_from_summary": (call("fit_from_summary", TRAIN, past(window=7) | {"codes": "fresh"}), "as_of"),
    "report": (call("report", TRAIN, Jinja("var('misspelt')")), "var()"),
    "cross_validation": (call("cross_validation", TRAIN, past()), "past_only"),
    "split": (call("split", "id", {"a": 0.5}), "sum to 1"),
    "fold": (call("fold", "id", folds=0), "`folds` is 0"),
}


def when_run(sql):
    """Hides the call from the parser, so that one dbt call meets the errors of all models."""
    return Model("{% if execute %}" + sql + "{% endif %}" + f" -- {TRAIN}")


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("model", "parts"), [pytest.param(when_run(sql), parts, id=name) for name, (sql, parts) in WRONG_CALLS.items()]
)
def test_message_says_where_what_and_what_is_allowed(built, model, parts):
    message = built[model].error
    assert f"dbt_encoders in `{model.name}`" in message
    assert [part for part in parts if part not in message] == [], message


@pytest.mark.duckdb_only
@pytest.mark.parametrize(("sql", "cause"), PARSED.values(), ids=PARSED)
def test_wrong_spec_stops_parse(module_project, sql, cause):
    # Once a parse has succeeded, dbt reads only the file that changed.
    if not module_project.sources:
        module_project.load(TRAIN)
        module_project.dbt("parse")
    module_project.write({"models/features.sql": sql})
    run = module_project.dbt("parse", check=False)
    assert not run.success
    assert "dbt_encoders in `features`" in run.error
    assert cause in run.error


@pytest.mark.duckdb_only
def test_500_outputs_are_allowed():
    assert len(Compiler().outputs(spec("one_hot", top=499))) == 500


@pytest.mark.engines("duckdb", "postgres")
@pytest.mark.parametrize(
    ("size", "model"),
    [
        pytest.param(size, macro("fit_transform", TRAIN, {"encoders": [entry]}), id=f"{size} bytes")
        for size, suffix in [(63, "é" * 29), (64, "é" * 29 + "x")]
        for entry in [{"method": "count", "columns": ["city"], "suffix": suffix}]
    ],
)
def test_name_is_refused_where_the_engine_would_cut_it(built, size, model):
    if ENGINE == "postgres" and size > 63:
        assert all(part in built[model].error for part in ["entry 1", "too long", "64 bytes", "63", "`suffix`"])
    else:
        assert len(built[model].columns[-1].encode()) == size
