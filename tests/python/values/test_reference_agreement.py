"""Every method with every option gives the reference's values, on random tables."""

from functools import cache

import pytest
import reference
from harness import ENGINE, macro
from harness.agreement import assert_same_rows
from harness.cases import CASES, CROSS, KEEP, POOL, each, spec_of, unsupervised
from harness.plans import JOIN_PLANS
from harness.random_tables import GRADES, training_table

VALIDATIONS = {
    "by_row": (
        spec_of(
            *unsupervised(["alike"], **POOL),
            *each("leave_one_out", ["head"], **KEEP),
            {"method": "out_of_fold", "columns": ["alike", CROSS], "noise": 0.1},
            seed=3,
        ),
        {"folds": 3},
    ),
    "by_group": (
        spec_of(
            {"method": "count", "columns": ["alike"], "scale": "max", "unseen": -1},
            {"method": "target_mean", "columns": ["head"], "smoothing": "auto"},
            {"method": "out_of_fold", "columns": ["head"], "group_by": "household", "folds": 3},
            weight="copies",
            partition_by="tenant",
        ),
        {"group_by": "household"},
    ),
    "by_fold_column": (
        spec_of(
            {"method": "label", "columns": ["script"]},
            {"method": "out_of_fold", "columns": ["alike"], "fold_column": "own_fold", "smoothing": "per_level"},
            target="grade",
            classes=GRADES,
        ),
        {"fold_column": "own_fold"},
    ),
}


VALIDATED = training_table(11)
QUICK_ENGINES = ["duckdb", "postgres"]
# The slow engines run the cases whose SQL differs between engines: types, names, sort orders, windows and wide plans.
# "weights_and_partitions" holds every method.
ON_CLUSTERS = {
    "fit_transform": [name for name in CASES if name not in ("means", "classes")],
    "transform": ["level_types", "counts_and_ranks", "weights_and_partitions", "odd_names", "likely_names"],
    "cross_validation": ["by_fold_column"],
    "report": ["classes"],
}
ON_BIGQUERY = [
    "level_types",
    "counts_and_ranks",
    "out_of_fold",
    "past_only",
    "weights_and_partitions",
    "odd_names",
    "by_group",
    "by_fold_column",
]


def engines_for(verb, name):
    clusters = ["spark", "trino"] if name in ON_CLUSTERS[verb] else []
    return pytest.mark.engines(*QUICK_ENGINES, *clusters, *(["bigquery"] if name in ON_BIGQUERY else []))


def under_each_plan(verb, names, model_of):
    return pytest.mark.parametrize(
        ("name", "model"),
        [
            pytest.param(name, model_of(name).with_vars(**vars), id=f"{name}-{plan}", marks=engines_for(verb, name))
            for name in names
            for plan, vars in JOIN_PLANS.items()
        ],
    )


def transform_model(name):
    case = CASES[name]
    as_of = f"timestamp '{case.as_of}'" if isinstance(case.as_of, str) else case.as_of
    return macro("transform", case.test, case.spec, fitted=macro("fit", case.train, case.spec, as_of=as_of))


def validation_model(name):
    spec, options = VALIDATIONS[name]
    return macro("cross_validation", VALIDATED, spec, **options)


@cache
def expected(verb, name):
    if verb == "cross_validation":
        spec, options = VALIDATIONS[name]
        return reference.cross_validation(VALIDATED.rows, spec, **options)
    case = CASES[name]
    if verb == "transform":
        return reference.transform(case.test.rows, case.spec, case.train.rows, case.as_of)
    return getattr(reference, verb)(case.train.rows, case.spec)


def types_read(table):
    """BigQuery has one type of integer."""
    wider = {"integer": "bigint"} if ENGINE == "bigquery" else {}
    return [(name, wider.get(kind, kind)) for name, kind in table.types.items()]


@under_each_plan("fit_transform", CASES, lambda name: macro("fit_transform", CASES[name].train, CASES[name].spec))
def test_fit_transform(built, name, model):
    case = CASES[name]
    assert list(built[model].types.items()) == [*types_read(case.train), *reference.output_types(case.spec)]
    assert_same_rows(built[model].rows, expected("fit_transform", name))


@under_each_plan("transform", CASES, transform_model)
def test_transform(built, name, model):
    case = CASES[name]
    assert list(built[model].types.items()) == [*types_read(case.test), *reference.output_types(case.spec)]
    assert_same_rows(built[model].rows, expected("transform", name))


@under_each_plan("cross_validation", VALIDATIONS, validation_model)
def test_cross_validation(built, name, model):
    spec, _ = VALIDATIONS[name]
    assert built[model].columns == [*VALIDATED.types, "cv_fold", "is_validation", *reference.output_names(spec)]
    assert_same_rows(built[model].rows, expected("cross_validation", name), by=("id", "cv_fold"))


@under_each_plan(
    "report",
    ["out_of_fold", "weights_and_partitions", "classes"],
    lambda name: macro("report", CASES[name].train, CASES[name].spec),
)
def test_report(built, name, model):
    assert built[model].columns == [
        "encoding",
        "levels",
        "singleton_share",
        "null_share",
        "holdout_r2",
        "information_value",
    ]
    assert_same_rows(built[model].rows, expected("report", name), by=("encoding",))
